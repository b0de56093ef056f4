"""Streaks and their freezes. Neither the bot's downtime nor a change of schedule ends one."""

from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from railtracks_bot.play.dailies import LEVELS
from railtracks_bot.play.schedule.days import Clock, Schedule, dates
from railtracks_bot.store import games, notes, players, scores
from railtracks_bot.store.database import Database
from railtracks_bot.store.servers import Setup

from .ranking import schedules_of

DAYS_TO_A_FREEZE = 7
MAX_FREEZES = 2


class Streak(NamedTuple):
    current: int
    best: int
    freezes: int


@dataclass(frozen=True)
class Attendance:
    """The dates with a ranked solve, from which streaks and freezes follow. Neither is stored."""

    solved: set[date]
    first_open: date
    """The earliest date that can still be played. It breaks nothing yet, and nor do later ones."""
    excused: set[date]
    max_freezes: int = MAX_FREEZES

    @property
    def streak(self) -> Streak:
        return self._count()[0]

    @property
    def frozen(self) -> set[date]:
        """The missed dates that a freeze carried a streak over."""
        return self._count()[1]

    def streak_on(self, day: date) -> int:
        """The streak as it stood when that date ended."""
        solved = {each for each in self.solved if each <= day}
        return replace(self, solved=solved, first_open=min(day, self.first_open)).streak.current

    def saved_before(self, day: date) -> bool:
        """Whether a freeze bridged the gap between `day` and the solve before it."""
        last = max((each for each in self.solved if each < day), default=day)
        return any(last < each < day for each in self.frozen)

    def _count(self) -> tuple[Streak, set[date]]:
        run = best = freezes = in_a_row = 0
        frozen: set[date] = set()
        gap: set[date] = set()  # The dates frozen since the last solve, which may yet be in vain.
        played = self.solved | {self.first_open}
        for day in dates(min(played), max(played)):
            if day in self.solved:
                run, in_a_row = run + 1, in_a_row + 1
                best, frozen, gap = max(best, run), frozen | gap, set()
                if in_a_row % DAYS_TO_A_FREEZE == 0:
                    freezes = min(freezes + 1, self.max_freezes)
            elif day < self.first_open and day not in self.excused:
                in_a_row = 0
                if freezes:
                    freezes, gap = freezes - 1, gap | {day}
                else:
                    run, gap = 0, set()
        return Streak(run, best, freezes), frozen | gap


class Streaks:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock

    async def of_player(self, user_id: int) -> Streak:
        return (await self.attendance(user_id)).streak

    async def attendance(self, user_id: int) -> Attendance:
        """A player's days. A date is missed only once it has ended in all of their servers."""
        async with self._database.read() as db:
            schedules = (await schedules_of(db, user_id)).values()
            solved = await games.ranked_days(db, user_id, LEVELS)
            excused, outages = await players.excused(db, user_id), await notes.all_outages(db)
        excused.update(*(schedule.lost_to(outages) for schedule in (Schedule(), *schedules)))
        first_open = min(each.first_open(self._clock()) for each in schedules)
        return Attendance(solved, first_open, excused)

    async def of_server(self, setup: Setup, day: date) -> int:
        """Days in a row, before `day`, on which someone there had a ranked solve."""
        async with self._database.read() as db:
            solved = await scores.days_solved(db, setup.server_id, day, LEVELS)
            excused = Schedule.of(setup).lost_to(await notes.all_outages(db))
        excused.update(map(date.fromisoformat, setup.excused or ()))
        return Attendance(solved, day, excused, max_freezes=0).streak.current
