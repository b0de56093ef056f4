"""Every slash command, and every route that a control's id can name."""

from typing import Any

from discord import app_commands

from .account import privacy, settings
from .admin import commands as admin
from .core.context import Route
from .daily import message as daily_post
from .railz import board as railz
from .scores import leaderboard, stats
from .tracks import archive, controls, learn, opening, results, typed, walkthrough

Command = app_commands.Command[Any, ..., None]

_SUBCOMMANDS: tuple[Command, ...] = (
    opening.today,
    archive.archive,
    opening.practice,
    opening.custom,
    learn.learn,
    stats.stats,
    settings.settings,
    learn.help_,
    privacy.export,
    privacy.forget,
)
_railtracks = app_commands.Group(name="railtracks", description="The daily Rail Tracks puzzle")
for _command in _SUBCOMMANDS:
    _railtracks.add_command(_command)

COMMANDS: tuple[Command | app_commands.Group, ...] = (
    _railtracks,
    typed.move,
    typed.path,
    typed.hint,
    typed.undo,
    typed.redo,
    leaderboard.leaderboard,
    railz.group,
    admin.group,
)

ROUTES: dict[str, Route] = {
    **admin.ROUTES,
    **archive.ROUTES,
    **controls.ROUTES,
    **daily_post.ROUTES,
    **leaderboard.ROUTES,
    **learn.ROUTES,
    **opening.ROUTES,
    **privacy.ROUTES,
    **railz.ROUTES,
    **results.ROUTES,
    **settings.ROUTES,
    **typed.ROUTES,
    **walkthrough.ROUTES,
}
