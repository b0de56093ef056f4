"""One move on Expert, from the gateway event to the picture received, beside the floor."""

import asyncio
from collections import Counter
from itertools import pairwise
from statistics import median

import psutil

from benchmarks.support.rig import Mover, stocked
from tests.standin import FLOOR_BOT, BotProcess, StandIn

ROUNDS, MOVES = 8, 60


async def measure() -> None:
    async with (
        StandIn() as ours,
        StandIn() as floor,
        stocked() as (place, line),
        BotProcess(ours, place) as our_bot,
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

        for _ in range(ROUNDS):  # by turns, so that the machine's moods fall on both
            typist, tapper = Mover(ours.player(channel), line), ours.player(channel)
            await typist.open()
            board = await Mover(tapper, line).open()
            sides = [one.side_towards(other) for one, other in pairwise(line[:-6])]
            ids = {name.rpartition(":")[2]: name for name in board.message.custom_ids}
            arrows = iter(3 * [*sides, *(side.opposite for side in reversed(sides))])
            await take("/move", typist.move)
            await take("/move floor", lambda: idler.command("move", steps="B3 right"))
            await take("button", lambda p=tapper, b=board, a=arrows, i=ids: p.press(b, i[next(a)]))
            await take("button floor", lambda: idler.press(ready, "floor:0"))
    for name in ("/move", "button"):
        mine, least = median(times[name]), median(times[f"{name} floor"])
        cpu, least_cpu = (1000 * work[each] / ROUNDS / MOVES for each in (name, f"{name} floor"))
        print(
            f"{name:<7} median {mine:.1f} ms; floor {least:.1f} ms; ratio {mine / least:.1f}   "
            f"(processor time {cpu:.1f} ms; floor {least_cpu:.1f} ms)"
        )


def main() -> None:
    asyncio.run(measure())


if __name__ == "__main__":
    main()
