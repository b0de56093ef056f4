"""Work that repeats. The scheduler only ticks, in UTC; each chore asks the database what is due."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from railtracks_bot.play.errors import BusyError
from railtracks_bot.play.installation import Play
from railtracks_bot.store.errors import StoreError
from railtracks_bot.store.puzzles import Series

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Chore:
    name: str
    work: Callable[[], Awaitable[object]]
    every: float
    """Seconds."""
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    """Set it to have the work done sooner."""

    async def tick(self) -> None:
        self.wake.set()

    async def repeat(self) -> None:
        while True:
            self.wake.clear()
            try:
                await self.work()
            except (StoreError, BusyError) as fault:
                log.error("%s must wait: %s", self.name, fault)
            except Exception:
                log.exception("%s failed, and will be tried again", self.name)
            await self.wake.wait()


@asynccontextmanager
async def doing(*chores: Chore) -> AsyncIterator[None]:
    """Each runs at once, and then at its interval, never overlapping itself."""
    scheduler = AsyncIOScheduler(timezone=UTC)
    for chore in chores:
        scheduler.add_job(chore.tick, "interval", seconds=chore.every, misfire_grace_time=None)
    tasks = [asyncio.create_task(chore.repeat(), name=chore.name) for chore in chores]
    scheduler.start()
    try:
        yield
    finally:
        scheduler.shutdown(wait=False)
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


def stocking(play: Play, series: Series = Series.DAILY) -> Chore:
    return Chore("Making puzzles", lambda: play.pool.restock(series), 600, play.pool.drawn_on)
