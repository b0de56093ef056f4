"""One player's requests run one at a time, in the order they came."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from railtracks_bot.play.errors import BusyError
from railtracks_engine.messages import tr

MAX_WAITING = 30
PAUSE = 0.03
"""Seconds before a request that had to queue, so that one player takes only a part of the time."""
FREE_WORK = 0.25
SHARE = 0.05
LONGEST_PAUSE = 3
"""Past `FREE_WORK` seconds in one unbroken queue, a player gets this share of the processor."""


@dataclass
class _Queue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0
    holder: object = None
    work: float = -FREE_WORK
    """Processor time that no pause has made up for."""

    def pause(self) -> float:
        owed = max(self.work, 0)
        self.work -= owed
        return min(PAUSE + owed / SHARE, LONGEST_PAUSE)


class _Meter:
    """Divides the process's work equally among the requests being served at each moment."""

    def __init__(self, work_done: Callable[[], float]) -> None:
        self._work_done, self._last = work_done, work_done()
        self._serving, self._each = 0, 0.0

    def read(self, joining: int) -> float:
        now = self._work_done()
        self._each += (now - self._last) / self._serving if self._serving else 0
        self._last, self._serving = now, self._serving + joining
        return self._each


class PlayerLocks:
    def __init__(self, work_done: Callable[[], float] = time.process_time) -> None:
        self._queues: dict[int, _Queue] = {}
        self._meter = _Meter(work_done)

    @asynccontextmanager
    async def of(self, user_id: int) -> AsyncIterator[None]:
        """Re-entrant, so that a front end can keep the lock until its answer has gone out."""
        queue = self._queues.setdefault(user_id, _Queue())
        if queue.holder is asyncio.current_task():
            yield
            return
        if queue.length >= MAX_WAITING:
            raise BusyError(tr("That is faster than I can lay track. Give me a second."))
        queue.length += 1
        try:
            queued = queue.lock.locked()
            async with queue.lock:
                if queued:
                    await asyncio.sleep(queue.pause())
                queue.holder, began = asyncio.current_task(), self._meter.read(+1)
                try:
                    yield
                finally:
                    queue.holder = None
                    queue.work += self._meter.read(-1) - began
        finally:
            queue.length -= 1
            if not queue.length:
                del self._queues[user_id]
