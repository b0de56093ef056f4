"""What the host's commands share: loading the settings, and asking for a token."""

from __future__ import annotations

import logging
import sys
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

import typer

from railtracks_engine.errors import RailTracksError

if TYPE_CHECKING:
    from railtracks_bot.config import Config

_TRIES = 3

log = logging.getLogger(__name__)


def with_config(work: Callable[[Config], Coroutine[Any, Any, None]]) -> None:
    import asyncio

    from railtracks_bot.config import load_config, near_misses
    from railtracks_bot.service.logs import start_logging
    from railtracks_bot.store.errors import StoreError

    config = load_config()
    start_logging(config)
    for warning in near_misses(config):
        log.warning(warning)
    try:
        asyncio.run(work(config))
    except StoreError as fault:
        raise RailTracksError(str(fault)) from None


def at_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def set_up_token() -> None:
    """Asks for the token, and saves it once Discord has accepted it."""
    import asyncio

    from railtracks_bot.config import load_config, save_token
    from railtracks_bot.service import login
    from railtracks_bot.service.logs import start_logging

    config, asking = load_config(before_init=True), bool(sys.stdin and sys.stdin.isatty())
    if asking:
        print(f"Open {login.PORTAL}, choose your application, then Bot and Reset Token.")
    for tries_left in reversed(range(_TRIES if asking else 1)):
        tried = config.with_token(_ask() if asking else _piped() or config.token)
        start_logging(tried)
        try:
            account = asyncio.run(login.identify(tried))
            break
        except login.BadTokenError as refusal:
            if not tries_left:
                raise RailTracksError(f"{refusal.cause} Nothing was saved.") from None
            print(f"{refusal.cause} Copy it again.", file=sys.stderr)
    print(f"The token is {account.name}'s. It is saved in {save_token(tried.token)}.")
    if load_config().token != tried.token:
        print("Another token overrides it. Remove DISCORD_TOKEN from the environment, or .env.")
    print(f"Add the bot to a server: {account.invite_link}", flush=True)


def _ask() -> str:
    return str(typer.prompt("Paste the token (it stays hidden)", hide_input=True))


def _piped() -> str:
    from railtracks_bot.saved_text import decode

    return decode(sys.stdin.buffer.readline(4096)).strip() if sys.stdin else ""
