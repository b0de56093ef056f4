"""One player's requests run one at a time, in the order they came, and within their share."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from railtracks_bot.play.errors import BusyError
from railtracks_bot.play.fairness import Fairness
from railtracks_engine.messages import tr

MAX_WAITING = 30


@dataclass
class _Queue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0
    holder: object = None


class PlayerLocks:
    def __init__(self, fairness: Fairness) -> None:
        self._fairness = fairness
        self._queues: dict[int, _Queue] = {}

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
            async with queue.lock:
                await self._fairness.wait(user_id)
                queue.holder = asyncio.current_task()
                try:
                    yield
                finally:
                    queue.holder = None
        finally:
            queue.length -= 1
            if not queue.length:
                del self._queues[user_id]
