import asyncio

from railtracks_bot import alerts
from railtracks_bot.service.chores import Chore, doing
from railtracks_bot.store.errors import StoreError
from tests.hosting.waiting import until


async def test_a_chore_that_keeps_failing_is_a_trouble_until_it_works():
    faults, seen = [StoreError("the disk is full")] * 4, []

    async def work():
        seen.append(alerts.current().get("Sweeping"))
        if faults:
            raise faults.pop()

    async with doing(Chore("Sweeping", work, 0.001)):
        await until(lambda: len(seen) > 5)
    told = "Sweeping keeps failing: the disk is full."
    assert seen[:6] == [None, None, None, told, told, None]


async def test_a_hung_chore_is_a_trouble_until_it_ends():
    gate = asyncio.Event()
    async with doing(Chore("Sweeping", gate.wait, 600, patience=0.01)):
        assert "stuck" in await until(lambda: alerts.current().get("Sweeping"))
        gate.set()
        await until(lambda: "Sweeping" not in alerts.current())


async def test_stopping_at_any_moment_leaves_no_task_and_logs_nothing(caplog):
    before = asyncio.all_tasks()
    for turns in range(20):
        async with doing(Chore("Sweeping", lambda: asyncio.sleep(0), 1e-6)):
            for _ in range(turns):
                await asyncio.sleep(0)
        assert asyncio.all_tasks() == before
    await asyncio.sleep(0.01)
    assert caplog.messages == []


async def test_a_chore_runs_at_once_and_again_when_it_is_woken():
    runs = []

    async def work():
        runs.append(len(runs))

    chore = Chore("Sweeping", work, 600)
    async with doing(chore):
        await until(lambda: runs == [0])
        chore.wake.set()
        await until(lambda: runs == [0, 1])
