"""Work that is too long for the event loop and too urgent to wait behind a puzzle being made.

Hints and animations are such jobs. A thread starts one soonest, but it shares the interpreter with
the event loop and so slows everyone else. While others are playing, they go to a second worker.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TypeVar, TypeVarTuple

from railtracks_bot.play.fairness import Fairness

from .worker import PuzzleWorker

MAX_WAITING = 200
IDLE = 300
"""Seconds without a job after which the worker's process ends."""

_Given = TypeVarTuple("_Given")
_Made = TypeVar("_Made")

_worker = PuzzleWorker(name="worker for hints and pictures", most_waiting=MAX_WAITING, idle=IDLE)
_fairness: Fairness | None = None


async def run(function: Callable[[*_Given], _Made], *args: *_Given) -> _Made:
    """The function and its arguments must suit `PuzzleWorker.run`."""
    if _fairness and _fairness.is_crowded():
        return await _worker.run(function, *args, charge=_fairness.charge_served)
    return await asyncio.to_thread(function, *args)


@contextmanager
def shared_by(fairness: Fairness) -> Iterator[None]:
    """Outside this, as in the demo, every job runs in a thread."""
    global _fairness
    _fairness = fairness
    try:
        with closing(_worker):
            yield
    finally:
        _fairness = None
