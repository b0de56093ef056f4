"""A daily reminder, for those who ask: who is owed one now. Sending is a front end's job."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from railtracks_bot.store import reminders
from railtracks_bot.store.database import Database
from railtracks_bot.store.reminders import Reminder

from .dailies import LEVELS
from .games.service import Games
from .players import Players, Visitor
from .schedule.days import DAY, Clock, Schedule

TOO_LATE = timedelta(hours=2)
"""After downtime, a reminder that is older than this is dropped, not sent in the night."""

_AT_ONCE = 50


def _next_after(now: datetime, at: time, zone: str) -> datetime:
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

    async def ask_for(self, user_id: int, at: time, zone: str, language: str) -> None:
        reminder = Reminder(user_id, at, zone, language, _next_after(self.clock(), at, zone))
        async with self.database.write_once() as db:
            await reminders.put_reminder(db, reminder)

    async def stop(self, user_id: int) -> None:
        async with self.database.write_once() as db:
            await reminders.drop_reminder(db, user_id)

    async def take_due(self) -> list[tuple[Reminder, date]]:
        """With the date that each has yet to play. Each is handed out once, sent or not."""
        while True:
            now = self.clock()
            async with self.database.read() as db:
                due = await reminders.due_reminders(db, now, _AT_ONCE)
            owed = [(each, day) for each in due if (day := await self._take(each, now))]
            if owed or not due:
                return owed

    async def _take(self, reminder: Reminder, now: datetime) -> date | None:
        async with self.database.write_once() as db:
            next_at = _next_after(now, reminder.at, reminder.zone)
            if not await reminders.move_reminder(db, reminder, next_at):
                return None
        today = await self.players.today(Visitor(reminder.user_id))
        games = (await self.games.played(reminder.user_id, today, today)).get(today, {})
        has_played = any(level in games and games[level].outcome for level in LEVELS)
        return None if has_played or now - reminder.next_at > TOO_LATE else today
