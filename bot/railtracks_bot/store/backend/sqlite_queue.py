"""SQLite has one writer, and would make the others sleep and retry in no order."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager

from railtracks_bot.store.errors import StoreError

from .engines import PATIENCE


class WriterQueue:
    def __init__(self) -> None:
        self._lock, self._gap = asyncio.Lock(), asyncio.Event()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        await _patiently(self._lock.acquire())
        try:
            yield
        finally:
            self._gap.set()  # first, so that those who wait for it run before the next in line
            self._gap.clear()
            self._lock.release()

    async def next_gap(self) -> None:
        """For writes that take no time, which all go together when the present turn ends.

        The queue moves one place in each pass of the event loop, so under load it would only grow.
        """
        if self._lock.locked():
            await _patiently(self._gap.wait())


async def _patiently(wait: Awaitable[object]) -> None:
    try:
        async with asyncio.timeout(PATIENCE):
            await wait
    except TimeoutError:
        raise StoreError("database is locked") from None
