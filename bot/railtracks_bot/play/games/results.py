"""What a game will come to, or came to: where it counts and why not, and what to play next."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from cachetools import LRUCache

from railtracks_bot.play.dailies import DAILIES, LEVELS
from railtracks_bot.play.players import Players, Visitor
from railtracks_bot.play.schedule.days import OUTSIDE, Clock
from railtracks_bot.play.scoring.ranking import last_moment, schedules_of, servers_open_to
from railtracks_bot.play.scoring.standings import Period, Standings
from railtracks_bot.play.scoring.streaks import Streak, Streaks
from railtracks_bot.store import scores
from railtracks_bot.store.database import Database
from railtracks_bot.store.games import Mode
from railtracks_bot.store.puzzles import Series
from railtracks_bot.store.scores import Standing
from railtracks_engine.messages import Text, tr

from .interface import AnyGame
from .service import Games
from .tracks import TracksGame, points_for

_RECHECK = timedelta(minutes=10)
"""After which the store is asked again whether a daily counts, in case a schedule has changed."""


@dataclass(frozen=True)
class Result:
    note: Text | None = None
    """Why it does not count, or does not show, where the visitor is."""
    counted_in: tuple[int, ...] = ()
    """The servers whose leaderboards have it."""
    standing: Standing | None = None
    """On this puzzle's leaderboard in the visitor's server."""
    streak: Streak | None = None
    next_daily: tuple[date, str] | None = None


@dataclass(frozen=True)
class Results:
    database: Database
    clock: Clock
    players: Players
    games: Games
    standings: Standings
    streaks: Streaks
    _counting: LRUCache[tuple[int, int, datetime], tuple[bool, datetime]] = field(
        default_factory=lambda: LRUCache(4096)
    )
    """Whether each game counts, and until when that holds, so that a move costs no extra query."""

    async def hint_cost(self, visitor: Visitor, game: TracksGame) -> int:
        """The points that a new hint would take. None are taken from a game that will not count."""
        row, day, now = game.row, game.puzzle.day, self.clock()
        cost = points_for(game.puzzle, row.hints) - points_for(game.puzzle, row.hints + 1)
        if not (day and cost):
            return 0
        key = (visitor.server_id, row.id, row.started_at)
        counts, until = self._counting.get(key, (False, now))
        if now >= until:
            async with self.database.read() as db:
                schedules = await schedules_of(db, visitor.user_id, row)
            end = last_moment(row, day, schedules) or now
            counts = now < end
            self._counting[key] = counts, min(end, now + _RECHECK) if counts else now + _RECHECK
        return cost if counts else 0

    async def warning(self, visitor: Visitor, game: AnyGame) -> Text | None:
        """For a daily that will not count here, a sentence to say so before any effort is spent."""
        day, row = game.puzzle.day, game.row
        if game.puzzle.series is not Series.DAILY or day is None:
            return None
        async with self.database.read() as db:
            schedules = await schedules_of(db, visitor.user_id, row)
        counts_in = servers_open_to(row, day, schedules, self.clock())
        return await self._note(visitor, game, counts_in, bool(counts_in))

    async def of(self, visitor: Visitor, game: AnyGame) -> Result:
        """For a game that is over."""
        puzzle, user_id, here = game.puzzle, visitor.user_id, visitor.server_id
        if puzzle.series in (Series.LESSON, Series.RACE, Series.SHARED):
            return Result()
        if puzzle.series is not Series.DAILY or puzzle.day is None:
            return Result(tr("Unranked: only daily puzzles score."))
        next_daily = await self._next_daily(visitor, game, puzzle.day)
        if not game.row.ranked:
            return Result(await self._note(visitor, game, [], False), next_daily=next_daily)
        table = DAILIES[puzzle.name].scale_of(game.row.state).table
        async with self.database.read() as db:
            period = Period.TODAY.key(puzzle.day)
            counted_in = await scores.servers_with(db, user_id, period, table)
        board = await self.standings.leaderboard(
            here, Period.TODAY, puzzle.day, table, user_id=user_id
        )
        streak = await self.streaks.of_player(user_id) if puzzle.name in LEVELS else None
        note = await self._note(visitor, game, counted_in, True)
        return Result(note, tuple(counted_in), board.own, streak, next_daily)

    async def _note(
        self, visitor: Visitor, game: AnyGame, counts_in: list[int], ranked: bool
    ) -> Text | None:
        if game.row.mode == Mode.REPLAY or game.row.second_try:
            return tr("Unranked: you have had your try at this puzzle.")
        if not ranked:
            return tr("Unranked: its day is over.")
        if visitor.server_id not in (OUTSIDE, *counts_in):
            return tr("Its day is over in this server, but it counts elsewhere.")
        return await self.players.why_unlisted(visitor)

    async def _next_daily(
        self, visitor: Visitor, game: AnyGame, day: date
    ) -> tuple[date, str] | None:
        """Someone in the archive stays on that date. Anyone else goes on to today's."""
        players = self.players
        schedule = await players.days.schedule(await players.server_of(visitor))
        today = schedule.date_at(self.clock())
        if game.row.started_at < schedule.end_of(day):
            day = today
        played = (await self.games.played(visitor.user_id, day, day)).get(day, {})
        goes_on = day == game.puzzle.day and game.puzzle.name in LEVELS
        first = LEVELS.index(game.puzzle.name) if goes_on else 0
        in_turn = LEVELS[first:] + LEVELS[:first]
        left = [level for level in in_turn if level not in played or not played[level].outcome]
        return (day, left[0]) if left else None
