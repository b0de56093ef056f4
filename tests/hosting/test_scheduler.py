import asyncio
from datetime import datetime, timedelta

import pytest

from railtracks_bot import alerts, scheduler
from railtracks_bot.scheduler import RecurringJob, scheduled
from railtracks_bot.store.errors import StoreError
from tests.hosting.waiting import until


async def test_a_job_that_keeps_failing_is_an_alert_until_it_works(monkeypatch):
    monkeypatch.setattr(scheduler, "RETRY", 0.01)
    faults, seen = [StoreError("the disk is full")] * 4, []

    async def work():
        seen.append(alerts.current().get("Sweeping"))
        if faults:
            raise faults.pop()

    async with scheduled(RecurringJob("Sweeping", work, 600)):
        await until(lambda: len(seen) > 4 and "Sweeping" not in alerts.current())
    told = "Sweeping keeps failing: the disk is full."
    assert seen == [None, None, None, told, told]


async def test_a_hung_job_is_an_alert_until_it_ends():
    gate = asyncio.Event()
    async with scheduled(RecurringJob("Sweeping", gate.wait, 600, stuck_after=0.01)):
        assert "stuck" in await until(lambda: alerts.current().get("Sweeping"))
        gate.set()
        await until(lambda: "Sweeping" not in alerts.current())


async def test_stopping_at_any_moment_leaves_no_task_and_logs_nothing(caplog):
    before = asyncio.all_tasks()
    for turns in range(20):
        async with scheduled(RecurringJob("Sweeping", lambda: asyncio.sleep(0), 1e-6)):
            for _ in range(turns):
                await asyncio.sleep(0)
        assert asyncio.all_tasks() == before
    await asyncio.sleep(0.01)
    assert caplog.messages == []


async def test_a_job_runs_at_once_and_again_when_it_is_woken():
    runs = []

    async def work():
        runs.append(len(runs))

    job = RecurringJob("Sweeping", work, 600, asyncio.Event())
    async with scheduled(job):
        await until(lambda: runs == [0])
        job.wake.set()
        await until(lambda: runs == [0, 1])


async def test_a_job_woken_while_it_runs_runs_again():
    gate, runs = asyncio.Event(), []

    async def work():
        runs.append(len(runs))
        await gate.wait()

    job = RecurringJob("Sweeping", work, 600, asyncio.Event())
    async with scheduled(job):
        await until(lambda: runs)
        job.wake.set()
        await until(lambda: not job.wake.is_set())
        gate.set()
        await until(lambda: runs == [0, 1], 10)


async def test_a_stop_lets_a_short_run_finish_and_cancels_a_long_one(caplog):
    began, ended = [], []

    def sleeping(seconds):
        async def work():
            began.append(seconds)
            await asyncio.sleep(seconds)
            ended.append(seconds)

        return RecurringJob(f"Sleeping {seconds}", work, 600)

    before = asyncio.all_tasks()
    async with scheduled(sleeping(0.1), sleeping(600)):
        await until(lambda: len(began) == 2)
    assert (ended, caplog.messages, asyncio.all_tasks()) == ([0.1], [], before)


@pytest.mark.parametrize("days", [-365, 365])
async def test_jobs_go_on_after_the_wall_clock_jumps(monkeypatch, days):
    class Jumped(datetime):
        @classmethod
        def now(cls, tz=None):
            return super().now(tz) + timedelta(days)

    runs = []

    async def work():
        runs.append(len(runs))

    async with scheduled(RecurringJob("Sweeping", work, 0.05)):
        await until(lambda: runs)
        for module in ("apscheduler.schedulers.base", scheduler.__name__):
            monkeypatch.setattr(f"{module}.datetime", Jumped)
        before = len(runs)
        await until(lambda: len(runs) > before + 3, 10)
