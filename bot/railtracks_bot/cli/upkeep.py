"""Commands that look after an installation."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from railtracks_engine.errors import RailTracksError

from .settings import with_config

if TYPE_CHECKING:
    from railtracks_bot.config import Config

commands = typer.Typer()

_NO_JOURNAL = (
    "I found no privacy journal for this backup, so any later use of forget, Hide me or remove is "
    "not applied. If you have its privacy-*.journal file, put it in the backup folder before you "
    "start the bot."
)


@commands.command()
def backup(
    to: Annotated[
        str, typer.Argument(metavar="FILE|FOLDER", help="A new file, or a folder for a dated one.")
    ],
) -> None:
    """Copy the database to a SQLite file. The bot can keep running."""
    from railtracks_bot.play.schedule.days import system_clock
    from railtracks_bot.service.backups import copying, folder
    from railtracks_bot.store.database import Database

    path = Path(to).expanduser()
    is_folder = path.is_dir() or to.endswith(("/", os.sep))

    async def work(config: Config) -> None:
        async with Database.existing(config.database) as database:
            file = path / folder.dated_name(database, system_clock()) if is_folder else path
            await copying.back_up(database, file, make_folder=is_folder)
        print(f"Backed up {database} to {file}.")

    with_config(work)


@commands.command()
def restore(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A backup or SQLite database, or a .gz.")
    ],
) -> None:
    """Fill an unused database from FILE. This also moves SQLite to PostgreSQL."""
    from railtracks_bot.play.schedule.days import system_clock
    from railtracks_bot.service.backups import restoring

    async def work(config: Config) -> None:
        applied = await restoring.restore(file, config, system_clock())
        print(f"Restored {file}.")
        if applied is None:
            print(_NO_JOURNAL)
        elif applied:
            print(f"Later uses of forget, Hide me and remove, applied again: {applied}.")

    with_config(work)


@commands.command()
def start_afresh() -> None:
    """Make an empty database, even though there are backups of an earlier one. They are kept."""
    from railtracks_bot.play.keys import Keys
    from railtracks_bot.service.backups.starting import has_begun
    from railtracks_bot.store.database import Database

    async def work(config: Config) -> None:
        if await has_begun(config):
            raise RailTracksError("There is a database already, and it has not been touched.")
        async with Database.open(config.database) as database:
            await Keys.load(database)
        print(f"Made an empty database at {database}.")

    with_config(work)


@commands.command()
def doctor(
    live: Annotated[
        str | None,
        typer.Option(
            metavar="CHANNEL_ID", help="Also post a test in that channel, DM you, and clean up."
        ),
    ] = None,
) -> None:
    """Check the settings, database, backups, token and public address. Give the invite link."""
    from railtracks_bot.service.doctor import findings
    from railtracks_bot.service.live_check import live_findings, read_channel_id

    channel_ids = [] if live is None else [read_channel_id(live)]

    async def work(config: Config) -> None:
        faults = []
        for checks in [findings(config), *(live_findings(config, id) for id in channel_ids)]:
            async for finding in checks:
                print(finding, flush=True)
                faults += [finding.text] if finding.good is False else []
        if faults:
            raise RailTracksError(faults[0])

    with_config(work)


@commands.command()
def health() -> None:
    """Exit with 0 if the bot is running, is connected and has no alert. If not, say why."""
    from railtracks_bot.service.health import check

    try:
        with_config(check)
    except RailTracksError as fault:
        sys.exit(str(fault))  # status 1: Docker reserves 2
    print("The bot is well.")
