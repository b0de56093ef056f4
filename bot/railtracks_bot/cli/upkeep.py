"""Commands that look after an installation."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from railtracks_engine.errors import RailTracksError

from .hosting import with_config

if TYPE_CHECKING:
    from railtracks_bot.config import Config

commands = typer.Typer()


@commands.command()
def backup(file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file.")]) -> None:
    """Copy the database to a SQLite file. The bot can keep running."""
    from railtracks_bot.store import copying
    from railtracks_bot.store.database import Database

    async def work(config: Config) -> None:
        async with Database.existing(config.database) as database:
            await copying.back_up(database, file)
        print(f"Backed up {database} to {file}.")

    with_config(work)


@commands.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup, or a SQLite database.")],
) -> None:
    """Fill an unused database from FILE. This also moves SQLite to PostgreSQL."""
    from railtracks_bot.store import copying

    with_config(lambda config: copying.restore(file, config.database))
    print(f"Restored {file}.")


@commands.command()
def doctor() -> None:
    """Check the settings, the database and the token, and give the invite link."""
    from railtracks_bot.service.doctor import findings

    async def work(config: Config) -> None:
        faults = []
        async for good, text in findings(config):
            print(f"{'ok  ' if good else 'FAIL'} {text}", flush=True)
            faults += [] if good else [text]
        if faults:
            raise RailTracksError(faults[0])

    with_config(work)


@commands.command()
def health() -> None:
    """Exit with 0 if the bot is running, connected and able to save, or else with 1."""
    from railtracks_bot.service.health import check

    try:
        with_config(check)
    except RailTracksError as fault:
        sys.exit(str(fault))  # status 1: Docker reserves 2
    print("The bot is well.")
