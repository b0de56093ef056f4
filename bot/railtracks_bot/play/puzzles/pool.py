"""Where puzzles come from: a stock made ahead, from which each date and practice are filled."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import date
from typing import Any, NamedTuple

from cachetools import LRUCache

from railtracks_bot.play.dailies import DAILIES, LEVELS
from railtracks_bot.play.errors import NoGameError
from railtracks_bot.play.schedule.days import DAY, FIRST_DAY, Clock, earliest_date
from railtracks_bot.store import puzzles
from railtracks_bot.store.database import Connection, Database
from railtracks_bot.store.puzzles import PuzzleRow, Series
from railtracks_engine.messages import tr

STOCK = 6
DAYS_AHEAD = 3
CACHED = 512
_DATES_CACHED = 64
_RACES_COMPARED = 40


class Made(NamedTuple):
    body: dict[str, Any]
    fingerprint: str | None = None
    """The same for puzzles that a player would recognise as the same."""


class PuzzlePool:
    def __init__(
        self, database: Database, clock: Clock, make: Callable[[str], Awaitable[Made]]
    ) -> None:
        """`make` is given a daily's name."""
        self._database, self._clock, self._make = database, clock, make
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
            self._cache[puzzle_id] = puzzle
        return puzzle

    async def dated(self, day: date, level: str, series: Series = Series.DAILY) -> PuzzleRow:
        """The date's puzzle, chosen now if nobody has asked before. See `check_is_out`."""
        if (puzzle := self._dated.get((series, level, day))) is None:
            puzzle = self._dated[series, level, day] = await self._find_or_take(
                lambda db: puzzles.by_day(db, series, level, day), series, level, day
            )
        return puzzle

    async def practice(self, user_id: int, level: str) -> PuzzleRow:
        """One that this player has not opened. Players share them, so few need making."""
        return await self._find_or_take(
            lambda db: puzzles.unplayed_practice(db, level, user_id), Series.PRACTICE, level, None
        )

    async def practice_on(
        self, user_id: int, kind: str, topic: str, make: Callable[[], Awaitable[Made]]
    ) -> PuzzleRow:
        """Like `practice`, but with no stock: `make` gives one if the player has opened all."""
        while True:
            async with self._database.read() as db:
                if puzzle := await puzzles.unplayed_practice(db, topic, user_id):
                    return self._cache.setdefault(puzzle.id, puzzle)
            await self._add_if_new(kind, Series.PRACTICE, topic, await make())

    async def keep(
        self,
        kind: str,
        series: Series,
        level: str,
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
                await puzzles.add(db, kind, series, level, body, fingerprint=mark, digest=digest)

    async def still_to_score(
        self, kind: str, fingerprint: str, user_id: int | None
    ) -> list[PuzzleRow]:
        """The dailies that can still score anywhere, and the open races likeliest to be meant."""
        async with self._database.read() as db:
            found = await puzzles.dailies_from(db, kind, earliest_date(self._clock()))
            found += await puzzles.in_open_races(
                db, self._clock(), fingerprint, user_id, _RACES_COMPARED
            )
        return [self._cache.setdefault(puzzle.id, puzzle) for puzzle in found]

    async def stock_up(self, level: str) -> None:
        """Makes one now if there is none in stock."""
        async with self._database.read() as db:
            in_stock = await puzzles.in_stock(db)
        if level not in in_stock:
            await self._stock_one(level)

    async def restock(self, series: Series = Series.DAILY) -> None:
        """Fills the coming days, nearest first, and then the stock."""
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
                return
            await self._stock_one(lowest)

    async def _find_or_take(
        self,
        find: Callable[[Connection], Awaitable[PuzzleRow | None]],
        series: Series,
        level: str,
        day: date | None,
    ) -> PuzzleRow:
        async with self._database.read() as db:
            puzzle = await find(db)
        while puzzle is None:
            async with self._database.write_once() as db:
                if not await find(db):
                    await puzzles.take_from_stock(db, series, level, day)
                puzzle = await find(db)
            if puzzle is None:
                await self.stock_up(level)
            self.drawn_on.set()
        return self._cache.setdefault(puzzle.id, puzzle)

    async def _stock_one(self, level: str) -> None:
        await self._add_if_new(DAILIES[level].kind, Series.STOCK, level, await self._make(level))

    async def _add_if_new(self, kind: str, series: Series, level: str, made: Made) -> None:
        body, mark = made
        async with self._database.write_once() as db:
            # A repeat could be looked up, or hinted for free in another series.
            if mark is None or not await puzzles.has_fingerprint(db, mark):
                await puzzles.add(db, kind, series, level, body, fingerprint=mark)
