"""Where puzzles come from: a stock made ahead, from which each date and practice are filled."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import date

from cachetools import LRUCache

from railtracks_bot.play.dailies import EXPRESS, LEVELS, SCHEDULED
from railtracks_bot.play.errors import NoGameError
from railtracks_bot.play.jobs import Jobs
from railtracks_bot.play.schedule.days import DAY, FIRST_DAY, Clock, earliest_date
from railtracks_bot.store import puzzles
from railtracks_bot.store.database import Connection, Database
from railtracks_bot.store.puzzles import PuzzleRow, Series
from railtracks_engine.messages import tr

from .bodies import CACHED, Made, made_of, made_of_deal, with_par
from .maker import PuzzleMaker

STOCK = 6
DAYS_AHEAD = 3
_DATES_CACHED = 64
_RACES_COMPARED = 40


class PuzzlePool:
    def __init__(self, database: Database, clock: Clock, jobs: Jobs, maker: PuzzleMaker) -> None:
        self._database, self._clock, self._jobs, self._maker = database, clock, jobs, maker
        self._cache: LRUCache[int, PuzzleRow] = LRUCache(CACHED)
        self._dated: LRUCache[tuple[Series, str, date], PuzzleRow] = LRUCache(_DATES_CACHED)
        self.drawn_on = asyncio.Event()
        """Set when stock has been taken, to wake whoever calls `restock`."""

    async def get(self, puzzle_id: int) -> PuzzleRow:
        """Once out of stock a puzzle never changes, so it is read once."""
        if (puzzle := self._cache.get(puzzle_id)) is None:
            async with self._database.read() as db:
                puzzle = await puzzles.by_id(db, puzzle_id)
            if puzzle is None or puzzle.series is Series.STOCK:
                raise NoGameError(tr("That puzzle is no longer here."))
        return await self._cached(puzzle)

    async def dated(self, day: date, name: str, series: Series | None = None) -> PuzzleRow:
        """The puzzle that is open on that date, chosen now if nobody has asked before.

        Guests have a `series` of their own. See `check_is_out`.
        """
        wanted, first = series or SCHEDULED[name].series, SCHEDULED[name].cadence.first_day(day)
        if (puzzle := self._dated.get((wanted, name, first))) is None:
            puzzle = self._dated[wanted, name, first] = await self._find_or_take(
                lambda db: puzzles.by_day(db, wanted, name, first), wanted, name, first
            )
        return puzzle

    async def practice(self, user_id: int, name: str) -> PuzzleRow:
        """One that this player has not opened. Players share them, so few need making."""
        return await self._find_or_take(
            lambda db: puzzles.unplayed_practice(db, name, user_id), Series.PRACTICE, name, None
        )

    async def practice_to_order(
        self,
        user_id: int,
        kind: str,
        name: str,
        make: Callable[[], Awaitable[Made]],
        size: int | None = None,
    ) -> PuzzleRow:
        """Like `practice`, but with no stock: `make` gives one if the player has opened all."""
        while True:
            async with self._database.read() as db:
                puzzle = await puzzles.unplayed_practice(db, name, user_id, size)
            if puzzle:
                return await self._cached(puzzle)
            await self._add_if_new(kind, Series.PRACTICE, name, await make(), size)

    async def keep(
        self,
        kind: str,
        series: Series,
        name: str,
        digest: str,
        make: Callable[[], Awaitable[Made]],
    ) -> PuzzleRow:
        """The puzzle stored under `digest`, which `make` gives if there is none yet."""
        while True:
            async with self._database.read() as db:
                if puzzle := await puzzles.by_digest(db, digest):
                    return puzzle
            body, mark = await make()
            async with self._database.write_once() as db:
                await puzzles.add(db, kind, series, name, body, fingerprint=mark, digest=digest)

    async def still_to_score(
        self, kind: str, fingerprint: str, user_id: int | None
    ) -> list[PuzzleRow]:
        """The dailies and the Express that are open anywhere, and the likeliest open races."""
        earliest = earliest_date(self._clock())
        monday = EXPRESS.cadence.first_day(earliest)
        async with self._database.read() as db:
            found = await puzzles.dated_from(db, kind, Series.DAILY, earliest)
            found += await puzzles.dated_from(db, kind, EXPRESS.series, monday)
            found += await puzzles.in_open_races(db, fingerprint, user_id, _RACES_COMPARED)
        return [await self._cached(puzzle) for puzzle in found]

    async def stock_up(self, name: str) -> None:
        """Makes one now if there is none in stock."""
        async with self._database.read() as db:
            in_stock = await puzzles.in_stock(db)
        if name not in in_stock:
            await self._stock_one(name)

    async def restock(self, series: Series = Series.DAILY) -> None:
        """Fills the coming days, nearest first, then the stock, and then the Express."""
        self.drawn_on.clear()
        today = self._clock().date()
        for ahead in (0, -1, *range(1, DAYS_AHEAD + 1)):
            for level in LEVELS:
                await self.dated(max(today + ahead * DAY, FIRST_DAY), level, series)
        while True:
            async with self._database.read() as db:
                counts = await puzzles.in_stock(db)
            lowest = min(LEVELS, key=lambda level: counts.get(level, 0))
            if counts.get(lowest, 0) >= STOCK:
                break
            await self._stock_one(lowest)
        for day in (today, today + DAYS_AHEAD * DAY):
            await self.dated(day, EXPRESS.name, None if series is Series.DAILY else series)

    async def _find_or_take(
        self,
        find: Callable[[Connection], Awaitable[PuzzleRow | None]],
        series: Series,
        name: str,
        day: date | None,
    ) -> PuzzleRow:
        async with self._database.read() as db:
            puzzle = await find(db)
        while puzzle is None:
            async with self._database.write_once() as db:
                if not await find(db):
                    await puzzles.take_from_stock(db, series, name, day)
                puzzle = await find(db)
            if puzzle is None:
                await self.stock_up(name)
            self.drawn_on.set()
        return await self._cached(puzzle)

    async def _cached(self, puzzle: PuzzleRow) -> PuzzleRow:
        known = self._cache.get(puzzle.id) or await with_par(puzzle, self._jobs)
        return self._cache.setdefault(puzzle.id, known)

    async def _stock_one(self, name: str) -> None:
        wanted = SCHEDULED[name]
        if wanted.level is None:
            made = await made_of_deal(self._maker.deal(), self._jobs)
        else:
            made = made_of(*await self._maker.make(wanted.level, size=wanted.size))
        await self._add_if_new(wanted.kind, Series.STOCK, name, made)

    async def _add_if_new(
        self, kind: str, series: Series, name: str, made: Made, size: int | None = None
    ) -> None:
        body, mark = made
        async with self._database.write_once() as db:
            # A repeat could be looked up, or hinted for free in another series.
            if mark is None or not await puzzles.has_fingerprint(db, mark):
                await puzzles.add(db, kind, series, name, body, fingerprint=mark, size=size)
