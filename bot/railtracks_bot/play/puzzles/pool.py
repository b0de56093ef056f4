"""Where puzzles come from: a stock made ahead, from which each date and practice are filled."""

import asyncio
import hashlib
import json
import random
import secrets
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from datetime import date
from functools import lru_cache
from typing import Any

from railtracks_bot.play.errors import NoGameError
from railtracks_bot.play.schedule.days import DAY, FIRST_DAY, Clock
from railtracks_bot.store import puzzles
from railtracks_bot.store.database import Connection, Database
from railtracks_bot.store.puzzles import PuzzleRow, Series
from railtracks_engine.formats import fingerprint, puzzle_from_json, puzzle_to_json
from railtracks_engine.grid import Cell
from railtracks_engine.puzzle import Level, Puzzle
from railtracks_engine.railz import deal
from railtracks_engine.solver import Solution

from .worker import PuzzleWorker

RAILZ = "railz"
"""Railz! is stored and ranked as a level of its own."""
STOCK = 6
DAYS_AHEAD = 3
_CACHED = 512


@lru_cache(maxsize=_CACHED)
def puzzle_of(entry: PuzzleRow) -> tuple[Puzzle, Solution]:
    return puzzle_from_json(entry.body), tuple(map(Cell.named, entry.body["solution"]))


def _body(puzzle: Puzzle, solution: Solution) -> dict[str, Any]:
    return puzzle_to_json(puzzle) | {"solution": list(map(str, solution))}


class PuzzlePool:
    def __init__(self, database: Database, clock: Clock, worker: PuzzleWorker) -> None:
        self._database, self._clock, self._worker = database, clock, worker
        self._cache: OrderedDict[int, PuzzleRow] = OrderedDict()
        self.drawn_on = asyncio.Event()
        """Set when stock has been taken, to wake whoever calls `restock`."""

    async def get(self, puzzle_id: int) -> PuzzleRow:
        """Out of stock, an entry never changes, so it is read once."""
        if (entry := self._cache.get(puzzle_id)) is None:
            async with self._database.read() as db:
                entry = await puzzles.by_id(db, puzzle_id)
            if entry is None or entry.series is Series.STOCK:
                raise NoGameError("That puzzle is no longer here.")
            self._cache[puzzle_id] = entry
            if len(self._cache) > _CACHED:
                self._cache.popitem(last=False)
        self._cache.move_to_end(puzzle_id)
        return entry

    async def dated(self, day: date, level: str, series: Series = Series.DAILY) -> PuzzleRow:
        """The date's puzzle, chosen now if nobody has asked before. See `check_is_out`."""
        return await self._find_or_take(
            lambda db: puzzles.by_day(db, series, level, day), series, level, day
        )

    async def practice(self, user_id: int, level: str) -> PuzzleRow:
        """One that this player has not opened. Players share them, so few need making."""
        return await self._find_or_take(
            lambda db: puzzles.unplayed_practice(db, level, user_id), Series.PRACTICE, level, None
        )

    async def keep(
        self, series: Series, level: str, puzzle: Puzzle, solution: Solution | None = None
    ) -> PuzzleRow:
        """Stores a given puzzle once, solving it if need be."""
        text = json.dumps([series, level, puzzle_to_json(puzzle)], sort_keys=True)
        digest = hashlib.sha256(text.encode()).hexdigest()
        while True:
            async with self._database.read() as db:
                if entry := await puzzles.by_digest(db, digest):
                    return entry
            body = _body(puzzle, solution or await self._worker.solve(puzzle))
            async with self._database.write_once() as db:
                mark = fingerprint(puzzle)
                await puzzles.add(db, series, level, body, fingerprint=mark, digest=digest)

    async def daily_like(self, puzzle: Puzzle) -> PuzzleRow | None:
        """The daily with these counts and terminals, however turned or mirrored."""
        async with self._database.read() as db:
            return await puzzles.by_fingerprint(db, fingerprint(puzzle), Series.DAILY)

    async def restock(self, series: Series = Series.DAILY) -> None:
        """Fills the coming days, nearest first, and then the stock."""
        self.drawn_on.clear()
        today = self._clock().date()
        for ahead in (0, -1, *range(1, DAYS_AHEAD + 1)):
            for level in Level:
                await self.dated(max(today + ahead * DAY, FIRST_DAY), level, series)
        while True:
            async with self._database.read() as db:
                counts = await puzzles.in_stock(db)
            lowest = min(Level, key=lambda level: counts.get(level, 0))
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
            entry = await find(db)
        while entry is None:
            async with self._database.write_once() as db:
                taken = await find(db) or await puzzles.take_from_stock(db, series, level, day)
                entry = await find(db)
            if not taken:
                await self._stock_one(level)
            self.drawn_on.set()
        return entry

    async def _stock_one(self, level: str) -> None:
        if level == RAILZ:
            body, mark = deal(random.Random(secrets.randbits(256))).to_json(), None
        else:
            puzzle, solution = await self._worker.make(Level(level))
            body, mark = _body(puzzle, solution), fingerprint(puzzle)
        async with self._database.write_once() as db:
            # A repeat could be looked up, or hinted for free in another series.
            if mark is None or not await puzzles.by_fingerprint(db, mark, *Series):
                await puzzles.add(db, Series.STOCK, level, body, fingerprint=mark)
