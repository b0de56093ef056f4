"""Runs a command's coroutine with the host's settings."""

from __future__ import annotations

from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

from railtracks_engine.errors import RailTracksError

if TYPE_CHECKING:
    from railtracks_bot.config import Config


def with_config(work: Callable[[Config], Coroutine[Any, Any, None]]) -> None:
    import asyncio

    from railtracks_bot.config import load_config
    from railtracks_bot.service.logs import start_logging
    from railtracks_bot.store.errors import StoreError

    config = load_config()
    start_logging(config)
    try:
        asyncio.run(work(config))
    except StoreError as fault:
        raise RailTracksError(str(fault)) from None
