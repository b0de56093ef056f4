"""Commands that start something, and the one that shows an installation's puzzles."""

from __future__ import annotations

import json
import sys
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated

import typer

from railtracks_bot.extras import needs_extra
from railtracks_engine.errors import RailTracksError
from railtracks_engine.formats import puzzle_to_json
from railtracks_engine.puzzle import Level

from .settings import at_terminal, set_up_token, with_config

if TYPE_CHECKING:
    from railtracks_bot.config import Config

Port = Annotated[int | None, typer.Option(min=0, max=65535, metavar="N", help="Where to listen.")]

commands = typer.Typer()


@commands.command()
def init() -> None:
    """Ask for the bot's token, check it, save it, and give the invite link."""
    from railtracks_bot.config import load_config
    from railtracks_bot.service.advice import drag_board_advice

    set_up_token()
    print("Start it with railtracks-bot run, then type /railtracks-admin setup in your server.")
    if advice := drag_board_advice(load_config()):
        print(advice)


@commands.command()
def run() -> None:
    """Run the bot. It needs a token, from init or DISCORD_TOKEN."""
    from railtracks_bot.config import load_config
    from railtracks_bot.service import run

    offer = "There is no token yet. Set one up now?"
    if at_terminal() and not load_config().token and typer.confirm(offer, default=True):
        set_up_token()
    with_config(run.run)


@commands.command()
def demo(port: Port = None) -> None:
    """Play in a simulated Discord, in the browser. It needs no token and keeps nothing."""
    if find_spec("simcord") is None:
        raise RailTracksError(needs_extra("That", "demo"))
    from railtracks_bot.service import demo

    with_config(lambda _: demo.demo(port or None, open_browser=sys.stdout.isatty()))


@commands.command()
def web(port: Port = None) -> None:
    """Serve the browser game to guests. It needs no token."""
    from railtracks_bot.service.guests import serve_guests

    chosen = {} if port is None else {"web_port": port}
    with_config(lambda config: serve_guests(config.model_copy(update=chosen)))


@commands.command()
def daily(
    date: Annotated[str, typer.Option(metavar="YYYY-MM-DD", help="Today, in UTC.")] = "today",
) -> None:
    """Print this installation's four puzzles for a date, one JSON line each."""
    from railtracks_bot.play.installation import Play
    from railtracks_bot.play.parsing.dates import read_dates
    from railtracks_bot.play.puzzles.bodies import puzzle_of
    from railtracks_bot.play.schedule.days import check_is_out, latest_date, system_clock
    from railtracks_bot.service.backups.starting import prepare_database
    from railtracks_bot.store.database import Database
    from railtracks_bot.store.errors import NoDatabaseError

    now = system_clock()
    day, *others = read_dates(date, now.date())
    if others:
        raise RailTracksError(f"That could be {day} or {others[0]}. Write it as YYYY-MM-DD.")
    # East of UTC it may be tomorrow already.
    check_is_out(day, day if day == latest_date(now) else now.date())

    async def show(config: Config) -> None:
        try:
            async with Database.existing(config.database):
                pass
        except NoDatabaseError as absent:  # most likely, this is the wrong folder
            print(f"{absent} I am making one.", file=sys.stderr)
        await prepare_database(config)
        async with Play.open(config.database) as play:
            for level in Level:
                puzzle, _ = puzzle_of(await play.pool.dated(day, level))
                print(json.dumps({"date": str(day), "level": level} | puzzle_to_json(puzzle)))

    with_config(show)
