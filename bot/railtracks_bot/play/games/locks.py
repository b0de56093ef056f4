"""One player's changes apply one at a time, in the order that they arrived."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from railtracks_bot.play.errors import BusyError
from railtracks_engine.messages import tr

MAX_WAITING = 30


@dataclass
class _Queue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0


class PlayerLocks:
    def __init__(self) -> None:
        self._queues: dict[int, _Queue] = {}

    @asynccontextmanager
    async def of(self, user_id: int) -> AsyncIterator[None]:
        """Hold it around a change, and never while waiting for Discord."""
        queue = self._queues.setdefault(user_id, _Queue())
        if queue.length >= MAX_WAITING:
            raise BusyError(tr("That is faster than I can lay track. Give me a second."))
        queue.length += 1
        try:
            async with queue.lock:
                yield
        finally:
            queue.length -= 1
            if not queue.length:
                del self._queues[user_id]
