"""How long a player waits for practice that is made to order, beside practice from the stock.

`python -m benchmarks.practice 5` opens 5 puzzles of each level and size instead of 20.
"""

import asyncio
import sys
from statistics import median
from time import perf_counter

from benchmarks.support.rig import percentile, stocked
from railtracks_bot.play.installation import Play
from railtracks_bot.play.jobs import Jobs
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.puzzles.pool import STOCK
from railtracks_engine.generator import SIZE_RANGES, SIZES

PUZZLES = 20
PLAYER = Visitor(1)


async def wait_for(play: Play, level: str, size: int | None = None) -> float:
    """In seconds. One player opens them all, so that no puzzle is used twice."""
    began = perf_counter()
    await play.opener.practice(PLAYER, level, size)
    return perf_counter() - began


async def measure(count: int) -> None:
    with Jobs.in_processes() as jobs:
        async with stocked() as (database_url, _), Play.open(database_url, jobs=jobs) as play:
            baseline = median([await wait_for(play, "easy") for _ in range(STOCK)])
            print(f"from the stock: median {1000 * baseline:.0f} ms")
            print(f"the first, which starts the worker: {await wait_for(play, 'easy', 7):.2f} s")
            for level, sizes in SIZE_RANGES.items():
                for size in (each for each in sizes if each != SIZES[level]):
                    waits = [await wait_for(play, level, size) for _ in range(count)]
                    slow = percentile(waits, 95)
                    print(
                        f"{level} {size}x{size}: median {median(waits):.2f} s, 95th percentile "
                        f"{slow:.2f} s; ratio to the stock {slow / baseline:.0f}",
                        flush=True,
                    )


def main(count: int = PUZZLES) -> None:
    asyncio.run(measure(count))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
