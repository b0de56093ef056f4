"""How a feature declares its slash commands and controls."""

from collections.abc import Iterable
from typing import Any

from discord import app_commands

from railtracks_engine.puzzle import Level

Command = app_commands.Command[Any, ..., None]


def described(english: str) -> app_commands.locale_str:
    """A command's description, or a choice's name. The call marks it for translation."""
    return app_commands.locale_str(english)


def choices(names: Iterable[tuple[str, app_commands.locale_str]]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=str(value)) for value, name in names]


LEVEL_NAMES = (
    (Level.EASY, described("easy")),
    (Level.MEDIUM, described("medium")),
    (Level.HARD, described("hard")),
    (Level.EXPERT, described("expert")),
)
LEVEL_CHOICES = choices(LEVEL_NAMES)
