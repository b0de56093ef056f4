"""What the benchmarks of the real process share: a prepared database, and players who move."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from datetime import time
from itertools import count
from pathlib import Path
from random import Random
from time import perf_counter

from railtracks_bot.play.installation import Play
from railtracks_bot.play.puzzles.bodies import puzzle_of
from railtracks_bot.store.puzzles import Series
from railtracks_engine.grid import Cell
from railtracks_engine.solver import Solution
from tests.bot.fakes import SeededMaker, zone_at_noon
from tests.standin import Answer, Guild, Player


def percentile(values: Sequence[float], percent: float) -> float:
    return sorted(values)[min(int(len(values) * percent / 100), len(values) - 1)]


@asynccontextmanager
async def stocked(*, guests: bool = False) -> AsyncIterator[tuple[str, Solution]]:
    """A database whose puzzles are the same in every run, and the line of today's Expert."""
    with tempfile.TemporaryDirectory(prefix="railtracks-benchmark-") as folder:
        database_url = str(Path(folder) / "railtracks.db")
        yield database_url, await stock(database_url, guests=guests)


async def stock(database_url: str, *, guests: bool = False) -> Solution:
    async with Play.open(database_url, maker=SeededMaker()) as play:
        await play.pool.restock()
        if guests:
            await play.pool.restock(Series.GUEST)
        return puzzle_of(await play.pool.dated(play.clock().date(), "expert"))[1]


async def owe_posts(database_url: str, guilds: Iterable[Guild]) -> None:
    zone = zone_at_noon()
    async with Play.open(database_url) as play:
        for guild in guilds:
            await play.setups.set_up(guild.id, guild.channel.id, post_time=time(0), zone=zone)


_seeds = count()


class Mover:
    """Lays the line a join at a time, erases it again one short of the end, and so on for ever."""

    def __init__(self, player: Player, line: Solution, head_start: int = 0) -> None:
        self.player, self.line, self._laid = player, line, head_start

    async def open(self) -> Answer:
        """With a few × of its own, so that its picture is not everyone's."""
        await self.player.command("railtracks today", level="expert")
        empty = sorted({Cell(col, row) for col in range(8) for row in range(8)} - set(self.line))
        crosses = " ".join(map(str, Random(next(_seeds)).sample(empty, 8)))
        board = await self.player.command("move", steps=f"x {crosses}")
        if self._laid:
            steps = " ".join(map(str, self.line[: self._laid + 1]))
            board = await self.player.command("move", steps=steps)
        return board

    def move(self) -> Answer:
        line, at = self.line, self._laid
        if at >= len(line) - 6:
            self._laid = 0
            return self.player.command("path", steps=f"{line[0]} to {line[1]}")
        self._laid += 1
        return self.player.command("move", steps=f"{line[at]} to {line[at + 1]}")


async def open_all(movers: list[Mover]) -> None:
    for first in range(0, len(movers), 10):
        await asyncio.gather(*(mover.open() for mover in movers[first : first + 10]))


async def at_rate(act, rate: float, seconds: float, rng: Random) -> list[Answer]:
    """Calls `act` at random moments, whether or not earlier calls have been answered."""
    began, due, answers = perf_counter(), 0.0, []
    while (due := due + rng.expovariate(rate)) < seconds:
        await asyncio.sleep(max(began + due - perf_counter(), 0))
        answers.append(act())
    return answers
