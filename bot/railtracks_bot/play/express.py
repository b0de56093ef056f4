"""Who has finished the Express. It is opened and played like any other dated puzzle."""

from dataclasses import dataclass
from datetime import date

from railtracks_bot.store import express
from railtracks_bot.store.database import Database

from .dailies import EXPRESS
from .schedule.days import DAY, Days


@dataclass(frozen=True)
class Express:
    database: Database
    days: Days

    async def finishers(self, server_id: int, monday: date) -> list[str]:
        """The listed members who solved that week's before it ended there, the earliest first."""
        sunday = monday + (EXPRESS.cadence - 1) * DAY
        end = (await self.days.schedule(server_id)).end_of(sunday)
        async with self.database.read() as db:
            return await express.finishers(db, server_id, monday, end)

    async def count(self, user_id: int) -> int:
        async with self.database.read() as db:
            return await express.count(db, user_id)
