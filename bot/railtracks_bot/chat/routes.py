"""Every slash command, and every route that a control's id can name."""

from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

from discord import app_commands

from .account import privacy, settings
from .admin import commands as admin
from .core.commands import Command, described
from .core.context import Route
from .games import archive, opening
from .railz import commands as railz
from .scores import leaderboard, stats
from .together import boards, races
from .tracks import custom, learn, typed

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
    name: route
    for found in walk_packages([str(Path(__file__).parent)], f"{__package__}.")
    if found.name.count(".") > 2 or found.name.endswith(".activity")
    for name, route in getattr(import_module(found.name), "ROUTES", {}).items()
}
