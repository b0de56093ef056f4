"""What a game will come to, or came to: where it counts and why not, and what to play next."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta

from cachetools import LRUCache

from railtracks_bot.play.dailies import DAILIES, EXPRESS, LEVELS
from railtracks_bot.play.players import Players, Visitor
from railtracks_bot.play.schedule.days import DAY, OUTSIDE, Clock
from railtracks_bot.play.scoring.earned import earned_line
from railtracks_bot.play.scoring.league.service import League
from railtracks_bot.play.scoring.ranking import last_moment, schedules_of, servers_open_to
from railtracks_bot.play.scoring.standings import Period, Standings
from railtracks_bot.play.scoring.streaks import Streak, Streaks
from railtracks_bot.store import history, scores
from railtracks_bot.store.database import Database
from railtracks_bot.store.games import Mode, Outcome
from railtracks_bot.store.puzzles import Series
from railtracks_bot.store.scores import Standing
from railtracks_engine.messages import Text, tr

from .interface import AnyGame
from .service import Games
from .tracks import TracksGame, points_for

_SECOND_TRY = tr("Unranked: you have had your try at this puzzle.")
_RECHECK = timedelta(minutes=10)
"""After which the store is asked again whether a daily counts, in case a schedule has changed."""


@dataclass(frozen=True)
class Result:
    note: Text | None = None
    """Why it does not count, or does not show, where the visitor is."""
    counted_in: tuple[int, ...] = ()
    """The servers whose leaderboards have it."""
    standing: Standing | None = None
    """The place of a Railz! score in this server. A level has none, since most solvers tie."""
    streak: Streak | None = None
    saved_by_freeze: bool = False
    earned: Text | None = None
    """The best thing to say of the solve, such as that it is a personal best."""
    league: Text | None = None
    """Where the player stands in their division."""
    next_daily: tuple[date, str] | None = None
    next_at: datetime | None = None
    """When the next day's puzzles come. Only a game of today's says so."""


@dataclass(frozen=True)
class Results:
    database: Database
    clock: Clock
    players: Players
    games: Games
    standings: Standings
    streaks: Streaks
    league: League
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
        if game.puzzle.series is Series.EXPRESS:
            return await self._why_not_named(visitor, game)
        if game.puzzle.series is not Series.DAILY or day is None:
            return None
        async with self.database.read() as db:
            schedules = await schedules_of(db, visitor.user_id, row)
        counts_in = servers_open_to(row, day, schedules, self.clock())
        return await self._note(visitor, game, counts_in, bool(counts_in))

    async def of(self, visitor: Visitor, game: AnyGame) -> Result:
        """The result of a game that is over."""
        puzzle = game.puzzle
        if puzzle.series in (Series.LESSON, Series.RACE, Series.SPRINT, Series.SHARED):
            return Result()
        if puzzle.series is Series.EXPRESS and game.row.outcome == Outcome.FINISHED:
            named = tr("Monday's post will name those who finished it.")
            return Result(await self._why_not_named(visitor, game) or named)
        if puzzle.series is not Series.DAILY or puzzle.day is None:
            note = tr("Unranked: only daily puzzles score.")
            return Result(note, earned=await self._earned(visitor, game))
        schedule = await self.players.schedule(visitor)
        today = schedule.date_at(self.clock())
        in_archive = game.row.started_at >= schedule.end_of(puzzle.day)
        result = Result(
            earned=await self._earned(visitor, game),
            next_daily=await self._next_daily(visitor, game, puzzle.day if in_archive else today),
            next_at=schedule.start_of(today + DAY) if puzzle.day >= today else None,
        )
        if game.row.ranked:
            return await self._with_ranking(result, visitor, game, puzzle.day)
        if game.row.outcome == Outcome.GAVE_UP and game.row.mode == Mode.SOLO and not in_archive:
            return replace(result, note=tr("No points for this one."))
        return replace(result, note=await self._note(visitor, game, [], False))

    async def _why_not_named(self, visitor: Visitor, game: AnyGame) -> Text | None:
        """Says why Monday's post will leave out this game of the Express, if it will."""
        if game.row.mode == Mode.REPLAY or game.row.second_try:
            return _SECOND_TRY
        schedule = await self.players.schedule(visitor)
        played_on = schedule.date_at(game.row.finished_at or self.clock())
        if EXPRESS.cadence.first_day(played_on) != game.puzzle.day:
            return tr("Its week is over. This week's is /railtracks express.")
        return await self.players.why_unlisted(visitor)

    async def _with_ranking(
        self, result: Result, visitor: Visitor, game: AnyGame, day: date
    ) -> Result:
        user_id, table = visitor.user_id, DAILIES[game.puzzle.name].scale_of(game.row.state).table
        async with self.database.read() as db:
            counted_in = await scores.servers_with(db, user_id, Period.TODAY.key(day), table)
        note = await self._note(visitor, game, counted_in, True)
        result = replace(result, note=note, counted_in=tuple(counted_in))
        if game.puzzle.name in LEVELS:
            if (server_id := await self.players.server_of(visitor)) in counted_in:
                line = await self.league.result_line(server_id, user_id, day)
                result = replace(result, league=line)
            days = await self.streaks.attendance(user_id)
            return replace(result, streak=days.streak, saved_by_freeze=days.saved_before(day))
        board = await self.standings.leaderboard(
            visitor.server_id, Period.TODAY, day, table, user_id=user_id
        )
        return replace(result, standing=board.own)

    async def _earned(self, visitor: Visitor, game: AnyGame) -> Text | None:
        row, level, day = game.row, game.puzzle.name, game.puzzle.day
        first_try = row.mode == Mode.SOLO and not row.second_try
        if not (first_try and row.outcome == Outcome.FINISHED and level in LEVELS):
            return None
        assert row.finished_at
        user_id, others = visitor.user_id, (0, 0)
        async with self.database.read() as db:
            before = await history.own_records(db, user_id, LEVELS, row.finished_at)
            if row.ranked and day:
                table = scores.Table(visitor.server_id, Period.TODAY.key(day), level)
                others = await history.field_of(db, table, user_id, row.seconds)
        return earned_line(level, row.seconds, row.hints, before, others)

    async def _note(
        self, visitor: Visitor, game: AnyGame, counts_in: list[int], ranked: bool
    ) -> Text | None:
        if game.row.mode == Mode.REPLAY or game.row.second_try:
            return _SECOND_TRY
        if not ranked:
            return tr("Unranked: its day is over.")
        if visitor.server_id not in (OUTSIDE, *counts_in):
            return tr("Its day is over in this server, but it counts elsewhere.")
        return await self.players.why_unlisted(visitor)

    async def _next_daily(
        self, visitor: Visitor, game: AnyGame, day: date
    ) -> tuple[date, str] | None:
        """The next level of that date that the visitor has not ended."""
        played = (await self.games.played(visitor.user_id, day, day)).get(day, {})
        goes_on = day == game.puzzle.day and game.puzzle.name in LEVELS
        first = LEVELS.index(game.puzzle.name) if goes_on else 0
        in_turn = LEVELS[first:] + LEVELS[:first]
        left = [level for level in in_turn if level not in played or not played[level].outcome]
        return (day, left[0]) if left else None
