"""Every slash command, and every route that a control's id can name."""

from discord import app_commands

from . import activity
from .account import privacy, reminders, settings
from .admin import commands as admin
from .admin import events, members, record, welcome
from .core.commands import Command, described
from .core.context import Route
from .games import archive, opening, unfinished
from .railz import commands as railz
from .scores import card, leaderboard, stats
from .together import boards, races
from .tracks import controls, custom, learn, review, typed, walkthrough

_SUBCOMMANDS: tuple[Command, ...] = (
    opening.today,
    opening.games,
    opening.express,
    races.race,
    boards.together,
    archive.archive,
    opening.practice,
    custom.custom,
    learn.learn,
    stats.stats,
    settings.settings,
    learn.help_,
    privacy.export,
    privacy.forget,
)
_railtracks = app_commands.Group(
    name="railtracks", description=described("The daily Rail Tracks puzzle")
)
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
    **activity.ROUTES,
    **admin.ROUTES,
    **archive.ROUTES,
    **boards.ROUTES,
    **card.ROUTES,
    **controls.ROUTES,
    **custom.ROUTES,
    **events.ROUTES,
    **leaderboard.ROUTES,
    **learn.ROUTES,
    **members.ROUTES,
    **opening.ROUTES,
    **privacy.ROUTES,
    **races.ROUTES,
    **railz.ROUTES,
    **record.ROUTES,
    **reminders.ROUTES,
    **review.ROUTES,
    **settings.ROUTES,
    **typed.ROUTES,
    **unfinished.ROUTES,
    **walkthrough.ROUTES,
    **welcome.ROUTES,
}
