"""Work that would hold up the event loop, done in worker processes.

There are two workers, so that a hint or a picture never waits behind a puzzle being made. Each
runs one job at a time, in the order asked. A job is a function at the top level of a module, and
both its arguments and its result must pickle.

A worker process imports this module, so it must not import the store or a front end.
"""

import asyncio
import multiprocessing
import os
import pickle
import signal
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any, TypeVar, TypeVarTuple, cast

from cachetools import TTLCache
from pebble import ProcessExpired, ProcessPool

from railtracks_bot import alerts
from railtracks_engine.errors import RailTracksError
from railtracks_engine.messages import tr

from .errors import BusyError, RefusedError
from .queues import counted, still_working

DEADLINE = 60
"""Seconds that a job may run."""
MOST_WAITING = 16
"""Players who may be waiting for a long job."""
REFUSAL_REMEMBERED = 600
"""Seconds for which a long job that was refused is refused again without being run."""
FAILURES_TO_ALERT = 3

_Given = TypeVarTuple("_Given")
_Made = TypeVar("_Made")


class Worker:
    """One process, which starts at the first job and is replaced if it dies or overruns."""

    def __init__(self, name: str, deadline: float = DEADLINE) -> None:
        self._name, self._deadline = name, deadline
        self._pool: ProcessPool | None = None
        self._turn = asyncio.Lock()
        self._failures = 0

    async def run(self, function: Callable[[*_Given], _Made], *args: *_Given) -> _Made:
        async with self._turn:
            try:
                try:
                    result = await self._attempt(function, args)
                except BrokenProcessPool:  # The process had died before it took the job.
                    result = await self._attempt(function, args)
            except RailTracksError:
                raise
            except Exception as fault:
                self._count_failure(fault)
                if isinstance(fault, TimeoutError):
                    raise RefusedError(
                        tr("That took me too long to work out, so I gave up.")
                    ) from None
                if isinstance(fault, ProcessExpired | BrokenProcessPool):
                    raise BusyError(
                        tr("I could not work that out just now. Try again in a minute.")
                    ) from None
                raise
        self._failures = 0
        alerts.clear(self._name)
        return cast(_Made, result)

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool is not None:
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()

    async def _attempt(self, function: Callable[..., Any], args: Any) -> Any:
        if self._pool is None or not self._pool.active:
            # Pebble's type for a context does not fit the pipes of Windows.
            spawn: Any = multiprocessing.get_context("spawn")
            self._pool = ProcessPool(1, initializer=_prepare_process, context=spawn)
        try:
            # Pebble's own timeout begins only when the process takes the job, which it may never.
            async with asyncio.timeout(self._deadline):
                return await _result_of(self._pool, function, args)
        except (TimeoutError, BrokenProcessPool):
            await asyncio.to_thread(self.close)
            raise

    def _count_failure(self, fault: Exception) -> None:
        self._failures += 1
        if self._failures >= FAILURES_TO_ALERT:
            alerts.report(self._name, f"The {self._name} keeps failing: {type(fault).__name__}.")


class Jobs:
    """Without workers, jobs run in threads, which start at once but slow the event loop."""

    def __init__(self, short: Worker | None = None, long: Worker | None = None) -> None:
        self._run_short = short.run if short else asyncio.to_thread
        self._run_long = long.run if long else asyncio.to_thread
        self._waiting: Counter[int | None] = Counter()
        self._refused: TTLCache[bytes, RailTracksError] = TTLCache(256, REFUSAL_REMEMBERED)

    @classmethod
    @contextmanager
    def in_processes(cls) -> Iterator["Jobs"]:
        short, long = Worker("worker for hints and pictures"), Worker("puzzle worker")
        try:
            yield cls(short, long)
        finally:
            short.close()
            long.close()

    async def run(self, function: Callable[[*_Given], _Made], *args: *_Given) -> _Made:
        """Runs a job that takes well under a second, such as a hint or an animation."""
        return await self._run_short(function, *args)

    async def run_long(
        self, function: Callable[[*_Given], _Made], *args: *_Given, owner: int | None = None
    ) -> _Made:
        """Runs a job that may take seconds. The player who waits for it, `owner`, gets one.

        A job without an owner, such as restocking, is always let in, so that none can starve.
        """
        call = pickle.dumps((function, args))
        if refusal := self._refused.get(call):
            raise refusal.with_traceback(None)
        if owner is not None and owner in self._waiting:
            raise still_working()
        if owner is not None and len(self._waiting.keys() - {None}) >= MOST_WAITING:
            raise BusyError(
                tr("I am making a lot of puzzles just now. Try again in a few seconds.")
            )
        with counted(self._waiting, owner):
            try:
                return await self._run_long(function, *args)
            except RailTracksError as refusal:
                if not isinstance(refusal, BusyError):
                    self._refused[call] = refusal
                raise


async def _result_of(pool: ProcessPool, function: Callable[..., Any], args: Any) -> Any:
    """Watches the pool too, since Pebble never answers a job that arrives just as it breaks."""
    job = asyncio.wrap_future(pool.schedule(function, args))
    try:
        while not job.done():
            if not pool.active:
                raise BrokenProcessPool
            await asyncio.wait([job], timeout=1)
        return job.result()
    finally:
        job.cancel()


def _prepare_process() -> None:
    # Ctrl+C reaches every process in the group, and it is for the bot to decide when to stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
