"""A worker process for making and solving puzzles, so that the event loop never waits on them.

The worker imports this module, so it imports only the engine.
"""

import asyncio
import multiprocessing
import os
import random
import secrets
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from railtracks_bot.play.errors import BusyError
from railtracks_engine.generator import generate
from railtracks_engine.puzzle import Level, Puzzle
from railtracks_engine.solver import Solution, only_solution

MAX_JOBS = 8
IDLE = 20
"""Seconds without a job after which the worker ends, and gives its memory back."""

_Given = TypeVar("_Given")
_Made = TypeVar("_Made")


class PuzzleWorker:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._jobs = 0
        self._rest: asyncio.TimerHandle | None = None

    async def make(self, level: Level) -> tuple[Puzzle, Solution]:
        return await self._run(_make, level)

    async def solve(self, puzzle: Puzzle) -> Solution:
        return await self._run(only_solution, puzzle)

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    async def _await(self, job: Future[_Made]) -> _Made:
        return await asyncio.wrap_future(job)

    async def _run(self, job: Callable[[_Given], _Made], given: _Given) -> _Made:
        if self._jobs >= MAX_JOBS:
            raise BusyError("I am making a lot of puzzles just now. Try again in a few seconds.")
        if self._pool is None:
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, spawn, initializer=_settle_in)
        self._jobs += 1
        if self._rest is not None:
            self._rest.cancel()
        try:
            return await self._await(self._pool.submit(job, given))
        except BrokenProcessPool:
            self.close()  # the next job starts a new worker
            raise
        finally:
            self._jobs -= 1
            if not self._jobs:
                self._rest = asyncio.get_running_loop().call_later(IDLE, self.close)


def _make(level: Level) -> tuple[Puzzle, Solution]:
    return generate(level, random.Random(secrets.randbits(256)))


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the whole group; the bot decides
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
