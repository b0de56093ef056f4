"""The tables as they are today. Each change here needs a migration; a test compares the two."""

from . import (  # noqa: F401  (importing a module adds its tables to `metadata`)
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
from .base import metadata as metadata
