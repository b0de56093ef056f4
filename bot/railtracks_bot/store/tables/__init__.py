"""The tables as they are today. Each change here needs a migration; a test compares the two."""

from . import games, installation, members, messages, players, races, scores, servers
from .base import metadata

__all__ = [
    "games",
    "installation",
    "members",
    "messages",
    "metadata",
    "players",
    "races",
    "scores",
    "servers",
]
