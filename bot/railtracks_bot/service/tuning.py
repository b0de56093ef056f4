"""What a process needs to answer many people quickly."""

import asyncio
import ctypes
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from railtracks_bot.config import Config
from railtracks_bot.play.fairness import SHARE, Fairness
from railtracks_bot.play.installation import Play
from railtracks_bot.play.puzzles import short_jobs
from railtracks_bot.play.schedule.days import Clock, system_clock

from .chores import Chore, doing


@asynccontextmanager
async def tuned_play(config: Config, clock: Clock = system_clock) -> AsyncIterator[Play]:
    """Like `Play.open`, but nobody can take more than their share of the process."""
    fairness = Fairness(SHARE)
    with short_jobs.shared_by(fairness):
        async with Play.open(config.database, clock, fairness=fairness) as play:
            _tune_interpreter()
            async with doing(*_returning_memory()):
                yield play


def _returning_memory() -> list[Chore]:
    """Unless it is asked, glibc keeps what a backup, an animation or a rush has freed."""
    trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None
    return [Chore("Returning memory", partial(asyncio.to_thread, trim, 0), 10)] if trim else []


def _tune_interpreter() -> None:
    gc.collect()
    gc.freeze()  # the libraries live for ever, so no collection need pause play to walk them
    # Young objects are collected often, so that no pause is long. A full collection walks every
    # server and cache and finds little, so it is rare.
    gc.set_threshold(1000, 1, 200)
    # While a thread is at work, the event loop waits this long after each system call, and a
    # move makes dozens. The usual 5 ms would let one hint or backup hold up a move.
    sys.setswitchinterval(0.0002)
