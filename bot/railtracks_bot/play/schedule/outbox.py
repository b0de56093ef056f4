"""Hands out what the bot owes Discord, again and again until it is done."""

from collections.abc import Container
from datetime import timedelta

from railtracks_bot.store import outbox
from railtracks_bot.store.database import Database
from railtracks_bot.store.outbox import Attempt, Item
from railtracks_bot.store.servers import Shards

from .days import Clock, system_clock

BATCH = 50
FIRST_RETRY = timedelta(seconds=5)
LONGEST_RETRY = timedelta(minutes=15)


def wait_after(attempts: int) -> timedelta:
    return min(FIRST_RETRY * (1 << min(attempts - 1, 10)), LONGEST_RETRY)


class Outbox:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock

    async def add(self, item: Item) -> None:
        """For work that follows no change. A change calls `store.outbox.add` as it is saved."""
        async with self._database.write_once() as db:
            await outbox.add(db, [item], self._clock())

    async def take(self, shards: Shards, running: Container[Item]) -> list[Attempt]:
        """The retry is booked before the attempt, so a fault and a crash need nothing more."""
        now = self._clock()
        async with self._database.read() as db:
            due = await outbox.due(db, shards, now, BATCH)
        if taken := [each for each in due if each.item not in running]:
            async with self._database.write() as db:
                for each in sorted(taken):  # Locks taken in one order cannot deadlock.
                    # This is real time, because it is compared with the ids of Discord's messages.
                    since = each.unsure_since or system_clock()
                    await outbox.begin(db, each, since, now + wait_after(each.number))
        return taken

    async def finish(self, attempt: Attempt) -> None:
        async with self._database.write_once() as db:
            await outbox.finish(db, attempt)
