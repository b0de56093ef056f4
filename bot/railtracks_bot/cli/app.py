"""Gathers the commands, and turns a refusal into one line and exit status 2.

Each command imports its heavy parts itself, so `solve` never waits for discord.py to load.
"""

import os
import sys
from typing import Annotated, NoReturn

import typer

from railtracks_engine.errors import RailTracksError

from . import host, play, puzzles, railz, upkeep

BAD_INPUT = 2
INTERRUPTED = 130

app = typer.Typer(
    help="A daily Rail Tracks puzzle for Discord.",
    no_args_is_help=True,
    add_completion=False,
    # Rich's tracebacks can print local variables, the token among them.
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module in (host, upkeep, puzzles, play):
    app.add_typer(module.commands)
app.add_typer(railz.commands, name="railz", help="Railz!, the tile game.", no_args_is_help=True)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"railtracks-bot {version('railtracks-bot')}")
        raise typer.Exit


_VERSION = typer.Option("--version", callback=_show_version, help="Show the version and exit.")


@app.callback()
def _options(version: Annotated[bool, _VERSION] = False) -> None:
    """The options that stand before any command."""


def _refuse(cause: str) -> NoReturn:
    print(" ".join(cause.splitlines()), file=sys.stderr)
    sys.exit(BAD_INPUT)


def run_app() -> None:
    try:
        sys.exit(app(prog_name="railtracks-bot", standalone_mode=False))
    except RailTracksError as refusal:
        _refuse(str(refusal))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except typer.Abort:  # Ctrl+C or Ctrl+D, at a question
        _refuse("Stopped. Nothing was saved.")
    except typer.TyperException as misuse:
        if len(sys.argv) == 1 or sys.argv[1:] == ["railz"]:  # its message is the help
            sys.exit(misuse.format_message())
        _refuse(f"{misuse.format_message().rstrip('.')}. See --help.")
    except BrokenPipeError:
        # The reader has gone, as `head` does. Without this, the last flush would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
