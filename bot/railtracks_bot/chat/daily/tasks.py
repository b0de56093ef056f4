"""Requests to Discord that run side by side, so that one server's trouble delays no other."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable

from railtracks_bot.store.errors import StoreError

log = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        self._running: dict[Hashable, asyncio.Task[None]] = {}

    def __contains__(self, key: object) -> bool:
        return key in self._running

    async def fewer_than(self, count: int) -> None:
        while len(self._running) >= count:
            await asyncio.wait(self._running.values(), return_when=asyncio.FIRST_COMPLETED)

    def begin(self, key: Hashable, work: Callable[[], Awaitable[object]]) -> None:
        """Only one may run for each key, so that an older edit cannot land on a newer."""
        task = self._running[key] = asyncio.create_task(self._run(work))
        task.add_done_callback(lambda _: self._running.pop(key))

    async def settle(self, seconds: float | None = None) -> None:
        """Waits for what has been begun. What takes longer is left to the next start."""
        if tasks := list(self._running.values()):
            for late in (await asyncio.wait(tasks, timeout=seconds))[1]:
                late.cancel()
            await asyncio.wait(tasks)

    async def _run(self, work: Callable[[], Awaitable[object]]) -> None:
        try:
            await work()
        except Exception as fault:
            trace = None if isinstance(fault, StoreError) else fault
            log.error("A message broke: %s", fault, exc_info=trace)
