import asyncio
from datetime import datetime, timedelta

from railtracks_bot import troubles
from railtracks_bot.service.chores import Chore, doing
from railtracks_bot.store.errors import StoreError
from tests.hosting.waiting import until


async def test_a_chore_that_keeps_failing_is_a_trouble_until_it_works():
    faults, seen = [StoreError("the disk is full")] * 4, []

    async def work():
        seen.append(troubles.current().get("Sweeping"))
        if faults:
            raise faults.pop()

    async with doing(Chore("Sweeping", work, 0.001)):
        await until(lambda: len(seen) > 5)
    told = "Sweeping keeps failing: the disk is full."
    assert seen[:6] == [None, None, None, told, told, None]


async def test_a_hung_chore_is_a_trouble_until_it_ends():
    gate = asyncio.Event()
    async with doing(Chore("Sweeping", gate.wait, 600, patience=0.01)):
        assert "stuck" in await until(lambda: troubles.current().get("Sweeping"))
        gate.set()
        await until(lambda: "Sweeping" not in troubles.current())


async def test_chores_go_on_when_the_clock_jumps_a_year_and_back(monkeypatch):
    ahead, runs = [timedelta(0)], []

    class Clock(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) + ahead[0]

    async def work():
        runs.append(ahead[0].days)

    for module in ("apscheduler.schedulers.base", "railtracks_bot.service.chores"):
        monkeypatch.setattr(f"{module}.datetime", Clock)
    monkeypatch.setattr("railtracks_bot.service.chores.CLOCK_CHECK", 0.05)
    async with doing(Chore("Sweeping", work, 0.01)):
        for days in (365, 0):
            ahead[0] = timedelta(days)
            await until(lambda days=days: runs[-5:] == [days] * 5, 10)
