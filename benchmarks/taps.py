"""Taps on the arrows with Discord 300 ms away: one at a time, and faster than it answers."""

import asyncio
from statistics import median
from time import perf_counter

from benchmarks.support.rig import stocked
from tests.bot.tapping import cursor_of, drawn_in_order, press, rehearse
from tests.standin import FLOOR_BOT, Answer, BotProcess, StandIn

ROUND_TRIP = 0.3
PER_SECOND = 5


async def tap_fast(player, board: Answer, sides: list[str]) -> list[Answer]:
    began, taps = perf_counter(), []
    for number, side in enumerate(sides):
        await asyncio.sleep(began + number / PER_SECOND - perf_counter())
        taps.append(press(player, board, side))
    await taps[-1]
    return await asyncio.gather(*(tap.acknowledged() for tap in taps))


async def measure() -> None:
    async with (
        StandIn() as ours,
        StandIn(round_trip=ROUND_TRIP) as floor,
        stocked() as (database, line),
        BotProcess(ours, database),
        BotProcess(floor, command=FLOOR_BOT),
    ):
        await asyncio.sleep(3)  # Both settle meanwhile.

        async def begin():
            player = ours.player()
            board = await player.command("railtracks today", level="expert")
            await asyncio.sleep(2 * ROUND_TRIP)
            return player, board

        sides, cells = await rehearse(*await begin(), line, 150)
        ours.round_trip = ROUND_TRIP
        idler = floor.player()
        ready = await idler.command("move", steps="up")
        player, board = await begin()
        mine, least = [], []
        for side in sides[:20]:
            mine.append((await press(player, board, side)).seconds)
            least.append((await idler.press(ready, "floor:0")).seconds)
        print(
            f"One tap: median {1000 * median(mine):.0f} ms; floor {1000 * median(least):.0f} ms; "
            f"ratio {median(mine) / median(least):.2f}"
        )

        lasts = []
        for _ in range(5):
            lasts.append((await tap_fast(*await begin(), sides[:15]))[-1].seconds / ROUND_TRIP)
        print(
            f"The last of 15 at {PER_SECOND} a second: median {median(lasts):.2f} round trips, "
            f"slowest {max(lasts):.2f}"
        )

        taps = await tap_fast(*await begin(), sides)
        print(
            f"150 taps: {sum(bool(tap.messages) for tap in taps)} drawn, the last after "
            f"{taps[-1].seconds / ROUND_TRIP:.2f} round trips; "
            f"on the right cell: {cursor_of(taps[-1]) == cells[-1]}; "
            f"in order: {drawn_in_order(taps, cells)}"
        )


def main() -> None:
    asyncio.run(measure())


if __name__ == "__main__":
    main()
