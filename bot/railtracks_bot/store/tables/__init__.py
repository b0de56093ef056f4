"""The tables as they are today. Each change here needs a migration; a test compares the two."""

from . import (
    game_events,
    games,
    installation,
    league,
    members,
    messages,
    players,
    races,
    scores,
    servers,
)
from .base import metadata

__all__ = [
    "game_events",
    "games",
    "installation",
    "league",
    "members",
    "messages",
    "metadata",
    "players",
    "races",
    "scores",
    "servers",
]
