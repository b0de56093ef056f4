"""Recurring work, which APScheduler owns.

Each job runs at the start and then at an interval, and asks the database what is due. No job has a
time of day, since cron triggers skip and repeat around clock changes, and forget what fell due
during a restart.

APScheduler plans by the wall clock, which can jump. `_Every` keeps it from making up each tick
that a jump forward has skipped, and `_Scheduler` keeps it from sleeping through a jump back.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from apscheduler.events import EVENT_JOB_ERROR, EVENT_JOB_EXECUTED, JobExecutionEvent
from apscheduler.schedulers.asyncio import AsyncIOScheduler
from apscheduler.triggers.base import BaseTrigger

from railtracks_bot import alerts
from railtracks_bot.store.errors import StoreError
from railtracks_engine.errors import RailTracksError

FAILURES_TO_ALERT = 3
RETRY = 60
"""The most seconds that a job waits after failing."""
LAST_RUNS = 1
"""Seconds that a stop waits for the jobs that are running, before it cancels them."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class RecurringJob:
    name: str
    """What the log and `health` call it, such as "Backing up"."""
    work: Callable[[], Awaitable[object]]
    every: float
    """Seconds."""
    wake: asyncio.Event | None = None
    """Whoever sets it has the job run sooner."""
    stuck_after: float = 600
    """Seconds after which a run is reported as stuck. It is left to finish, if it can."""
    _running: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)

    async def run(self) -> None:
        stuck = f"{self.name} has been stuck for over {self.stuck_after:g} s."
        loop = asyncio.get_running_loop()
        alarm = loop.call_later(self.stuck_after, alerts.report, self.name, stuck)
        try:
            async with self._running:
                await self.work()
        finally:
            alarm.cancel()

    async def idle(self) -> None:
        async with self._running:
            # APScheduler hears of the end of a run one pass of the event loop later.
            await asyncio.sleep(0)


@asynccontextmanager
async def scheduled(*jobs: RecurringJob) -> AsyncIterator[None]:
    """Runs the jobs until the block ends. None overlaps itself."""
    # Failures are logged below, and a tick that finds its job still running is no news.
    logging.getLogger("apscheduler.executors").setLevel(logging.CRITICAL)
    logging.getLogger("apscheduler.scheduler").setLevel(logging.ERROR)
    scheduler = _Scheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
    scheduler.add_listener(_Results(scheduler).note, EVENT_JOB_EXECUTED | EVENT_JOB_ERROR)
    for job in jobs:
        scheduler.add_job(job.run, _Every(job.every), id=job.name)
    scheduler.start()
    wakers = [asyncio.create_task(_wake(scheduler, job, job.wake)) for job in jobs if job.wake]
    try:
        yield
    finally:
        for waker in wakers:
            waker.cancel()
        scheduler.pause()
        with suppress(TimeoutError):
            await asyncio.wait_for(_all_idle(jobs), LAST_RUNS)
        scheduler.shutdown()
        await asyncio.gather(_all_idle(jobs), *wakers, return_exceptions=True)
        for job in jobs:
            alerts.clear(job.name)


class _Every(BaseTrigger):  # type: ignore[misc]
    def __init__(self, seconds: float) -> None:
        self.interval = timedelta(seconds=seconds)

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        return now + self.interval if previous_fire_time else now


class _Scheduler(AsyncIOScheduler):  # type: ignore[misc]
    def wakeup(self) -> None:
        """Its timer is monotonic, so this is called in time even after a jump back."""
        now = datetime.now(UTC)
        for job in self.get_jobs():
            if job.next_run_time > now + job.trigger.interval:
                job.modify(next_run_time=now)
        super().wakeup()


class _Results:
    """Turns APScheduler's events into log lines, alerts and early retries."""

    def __init__(self, scheduler: _Scheduler) -> None:
        self._scheduler = scheduler
        self._failures: Counter[str] = Counter()

    def note(self, event: JobExecutionEvent) -> None:
        name, fault = event.job_id, event.exception
        if not isinstance(fault, Exception):  # It worked, or a stop cancelled it.
            del self._failures[name]
            alerts.clear(name)
            return
        if isinstance(fault, StoreError | RailTracksError):
            log.error("%s must wait: %s", name, fault)
            cause = str(fault).rstrip(".") or type(fault).__name__
        else:
            log.error("%s failed, and will be tried again", name, exc_info=fault)
            cause = f"{type(fault).__name__}; see the log"  # Its text could hold a secret.
        self._failures[name] += 1
        if self._failures[name] >= FAILURES_TO_ALERT:
            alerts.report(name, f"{name} keeps failing: {cause}.")
        if job := self._scheduler.get_job(name):
            retry = datetime.now(UTC) + timedelta(seconds=RETRY)
            job.modify(next_run_time=min(job.next_run_time, retry))


async def _wake(scheduler: _Scheduler, job: RecurringJob, wake: asyncio.Event) -> None:
    while await wake.wait():
        wake.clear()
        await job.idle()  # A run in progress may have missed the news.
        scheduler.modify_job(job.name, next_run_time=datetime.now(UTC))


async def _all_idle(jobs: Sequence[RecurringJob]) -> None:
    await asyncio.gather(*(job.idle() for job in jobs))
