"""Work that repeats. Each chore asks the database what is due.

Intervals are kept by the monotonic clock, so a change of the time of day cannot skip or repeat one.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from railtracks_bot import alerts
from railtracks_bot.play.installation import Play
from railtracks_bot.store.errors import StoreError
from railtracks_bot.store.puzzles import Series
from railtracks_engine.errors import RailTracksError

FAILURES_TO_REPORT = 3
RETRY = 60
"""The most seconds that a chore waits after failing."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Chore:
    name: str
    work: Callable[[], Awaitable[object]]
    every: float
    """Seconds."""
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    """Set it to have the work done sooner."""
    patience: float = 600
    """Seconds after which a run is reported as hung. It is left to finish, if it can."""

    async def repeat(self) -> None:
        failures = 0
        while True:
            self.wake.clear()
            began = asyncio.get_running_loop().time()
            fault = await self._attempt()
            failures = failures + 1 if fault else 0
            if failures >= FAILURES_TO_REPORT:
                alerts.report(self.name, f"{self.name} keeps failing: {fault.rstrip('.')}.")
            else:
                alerts.clear(self.name)
            gap = min(self.every, RETRY) if fault else self.every
            with suppress(TimeoutError):
                async with asyncio.timeout_at(began + gap):
                    await self.wake.wait()

    async def _attempt(self) -> str:
        """What went wrong, if anything did."""
        hung = f"{self.name} has been stuck for over {self.patience:g} s."
        loop = asyncio.get_running_loop()
        alarm = loop.call_later(self.patience, alerts.report, self.name, hung)
        try:
            await self.work()
        except (StoreError, RailTracksError) as fault:
            log.error("%s must wait: %s", self.name, fault)
            return str(fault) or type(fault).__name__
        except Exception as bug:
            log.exception("%s failed, and will be tried again", self.name)
            return f"{type(bug).__name__}; see the log"  # its text could hold a secret
        finally:
            alarm.cancel()
        return ""


@asynccontextmanager
async def doing(*chores: Chore) -> AsyncIterator[None]:
    """Each runs at once, and then at its interval, never overlapping itself."""
    tasks = [asyncio.create_task(chore.repeat(), name=chore.name) for chore in chores]
    try:
        yield
    finally:
        for task, chore in zip(tasks, chores, strict=True):
            task.cancel()
            alerts.clear(chore.name)
        await asyncio.gather(*tasks, return_exceptions=True)


def stocking(play: Play, series: Series = Series.DAILY) -> Chore:
    return Chore("Making puzzles", lambda: play.pool.restock(series), 600, play.pool.drawn_on)
