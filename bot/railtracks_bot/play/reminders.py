"""A daily reminder, for those who ask: who is owed one now. Sending is a front end's job."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from railtracks_bot.store import outbox, reminders
from railtracks_bot.store.database import Database
from railtracks_bot.store.outbox import Item
from railtracks_bot.store.reminders import Reminder

from .dailies import LEVELS
from .games.service import Games
from .players import Players, Visitor
from .schedule.days import DAY, Clock, Schedule

REMINDER = "reminder"
"""The outbox's kind. The subject is the ordinal of the date on which it fell due."""
TOO_LATE = timedelta(hours=2)
"""A reminder that is this late is dropped, so that it does not come in the night."""

_AT_ONCE = 50


def next_after(now: datetime, at: time, zone: str) -> datetime:
    daily = Schedule(at, zone)
    return daily.start_of(daily.date_by_clock(now) + DAY)


@dataclass(frozen=True)
class Reminders:
    database: Database
    clock: Clock
    players: Players
    games: Games

    async def of(self, user_id: int) -> Reminder | None:
        async with self.database.read() as db:
            return await reminders.reminder_of(db, user_id)

    async def ask_for(
        self, user_id: int, at: time, zone: str, language: str, channel_id: int | None = None
    ) -> None:
        next_at = next_after(self.clock(), at, zone)
        reminder = Reminder(user_id, at, zone, language, next_at, channel_id)
        async with self.database.write_once() as db:
            await reminders.put_reminder(db, reminder)

    async def keep_channel(self, user_id: int, channel_id: int) -> None:
        async with self.database.write_once() as db:
            await reminders.keep_channel(db, user_id, channel_id)

    async def stop(self, user_id: int) -> None:
        async with self.database.write_once() as db:
            await reminders.drop_reminder(db, user_id)

    async def queue_due(self) -> None:
        """Puts the reminders that are due in the outbox, and moves each on to its next day."""
        while due := await self._due():
            async with self.database.write() as db:
                for each in due:
                    next_at = next_after(self.clock(), each.at, each.zone)
                    if await reminders.move_reminder(db, each, next_at):
                        # After days of downtime, only the latest is still of use.
                        daily = Schedule(each.at, each.zone)
                        day = daily.date_by_clock(self.clock())
                        item = Item(REMINDER, day.toordinal(), user_id=each.user_id)
                        await outbox.add(db, [item], daily.start_of(day), TOO_LATE)

    async def unplayed_day(self, user_id: int) -> date | None:
        """The player's date, unless they have finished one of its puzzles."""
        today = await self.players.today(Visitor(user_id))
        games = (await self.games.played(user_id, today, today)).get(today, {})
        return None if any(games[level].outcome for level in LEVELS if level in games) else today

    async def _due(self) -> list[Reminder]:
        async with self.database.read() as db:
            return await reminders.due_reminders(db, self.clock(), _AT_ONCE)
