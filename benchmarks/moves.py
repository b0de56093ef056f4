"""One move on Expert, from the gateway event to the picture received, beside the floor."""

import asyncio
import re
from collections import Counter
from collections.abc import AsyncIterator
from itertools import cycle
from statistics import median

import psutil

from benchmarks.support.rig import Mover, open_all, stocked
from railtracks_engine.grid import Cell
from tests.standin import FLOOR_BOT, Answer, BotProcess, StandIn

ROUNDS, MOVES = 8, 60
PLAYERS = 20
"""For each way of moving. They take turns, since one who moved this fast would be held back."""


async def arrows_of(mover: Mover) -> AsyncIterator[Answer]:
    """Draws the line with the arrows, rubs it out again, and so on for ever."""
    board, line, step = await mover.open(), mover.line, 1
    ids = {name.rpartition(":")[2]: name for name in board.message.custom_ids}
    while True:
        yield board
        at = line.index(Cell.named(re.search(r"· at (\w+)", board.message.text)[1]))
        step = 1 if at == 0 else -1 if at >= len(line) - 6 else step
        board = await mover.player.press(board, ids[line[at].side_towards(line[at + step])])


async def measure() -> None:
    async with (
        StandIn() as ours,
        StandIn() as floor,
        stocked() as (database_url, line),
        BotProcess(ours, database_url) as our_bot,
        BotProcess(floor, command=FLOOR_BOT) as floor_bot,
    ):
        channel, idler = ours.add_guild().channel, floor.player(floor.add_guild().channel)
        await asyncio.sleep(3)  # until both have settled
        ready = await idler.command("move", steps="B3 right")
        times: dict[str, list[float]] = {}
        work: Counter[str] = Counter()

        async def take(name, act) -> None:
            process = psutil.Process((floor_bot if "floor" in name else our_bot).pid)
            work[name] -= sum(process.cpu_times()[:2])
            for _ in range(MOVES):
                times.setdefault(name, []).append(1000 * (await act()).seconds)
                await asyncio.sleep(0.005)  # the last board is retired after the answer
            work[name] += sum(process.cpu_times()[:2])

        movers = [Mover(ours.player(channel), line, n % 15) for n in range(2 * PLAYERS)]
        await open_all(movers[:PLAYERS])
        arrows = [arrows_of(mover) for mover in movers[PLAYERS:]]
        for each in arrows:
            await anext(each)
        typists, tappers = cycle(movers[:PLAYERS]), cycle(arrows)
        for _ in range(ROUNDS):  # by turns, so that the machine's moods fall on both
            await take("/move", lambda: next(typists).move())
            await take("/move floor", lambda: idler.command("move", steps="B3 right"))
            await take("button", lambda: anext(next(tappers)))
            await take("button floor", lambda: idler.press(ready, "floor:0"))
    for name in ("/move", "button"):
        mine, least = median(times[name]), median(times[f"{name} floor"])
        cpu, least_cpu = (1000 * work[each] / ROUNDS / MOVES for each in (name, f"{name} floor"))
        print(
            f"{name:<7} median {mine:.1f} ms; floor {least:.1f} ms; ratio {mine / least:.1f}   "
            f"processor time {cpu:.1f} ms; floor {least_cpu:.1f} ms; ratio {cpu / least_cpu:.1f}"
        )


def main() -> None:
    asyncio.run(measure())


if __name__ == "__main__":
    main()
