"""How a feature declares its slash commands and controls."""

from collections.abc import Callable, Iterable
from functools import partial, wraps
from typing import Any

import discord
from discord import app_commands

from railtracks_engine.puzzle import Level

from .context import Route, answer

Command = app_commands.Command[Any, ..., None]


def described(english: str) -> app_commands.locale_str:
    """A command's description, or a choice's name. The call marks it for translation."""
    return app_commands.locale_str(english)


def slash_command(
    english: str, group: app_commands.Group | None = None
) -> Callable[[Route], Command]:
    """Makes a route into a command of the same name, described by `english`.

    The route's parameters after the `Context` are the command's options.
    """

    def declare(route: Route) -> Command:
        @wraps(route)
        async def callback(interaction: discord.Interaction, **options: object) -> None:
            await answer(interaction, partial(route, **options))

        name, description = route.__name__.removesuffix("_"), app_commands.locale_str(english)
        return (group or app_commands).command(name=name, description=description)(callback)

    return declare


def choices(names: Iterable[tuple[str, app_commands.locale_str]]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=str(value)) for value, name in names]


LEVEL_NAMES = (
    (Level.EASY, described("easy")),
    (Level.MEDIUM, described("medium")),
    (Level.HARD, described("hard")),
    (Level.EXPERT, described("expert")),
)
LEVEL_CHOICES = choices(LEVEL_NAMES)
