"""Players on Expert: at a steady rate, during the daily post, flat out, and beside a hostile one.

`python -m benchmarks.load steady` runs one part; `main` lists the others.
"""

import asyncio
import gc
import os
import sys
from itertools import cycle
from random import Random
from statistics import median
from time import perf_counter

from benchmarks.support import hostile
from benchmarks.support.rig import (
    Mover,
    at_rate,
    open_all,
    owe_posts,
    percentile,
    stock,
    stocked,
)
from railtracks_bot.play.schedule.days import DAY, FIRST_DAY
from tests.postgres import fresh_database
from tests.standin import FLOOR_BOT, Answer, BotProcess, StandIn

PLAYERS = SERVERS = 1000
RATE, SECONDS = 40, 20
STEADY_SECONDS = 120
"""Long enough to hold its share of the bot's garbage collections."""


async def report(name: str, answers: list[Answer]) -> None:
    await asyncio.gather(*answers)  # raises if any went unacknowledged for 3 s
    gc.collect()
    busy = sum(not answer.message.uploads for answer in answers)
    times = [1000 * answer.seconds for answer in answers]
    print(
        f"{name:<34} median {median(times):5.0f} ms   99th percentile {percentile(times, 99):5.0f} "
        f"ms   slowest acknowledgement {1000 * max(a.ack_seconds for a in answers):5.0f} ms   "
        f"{busy} of {len(answers)} told busy"
    )


async def flat_out(acts) -> float:
    """Moves a second, with so many always in hand."""
    began, done = perf_counter(), []

    async def keep_moving(act) -> None:
        while perf_counter() - began < SECONDS / 2:
            done.append((await act()).message.uploads != [])

    await asyncio.gather(*map(keep_moving, acts))
    return sum(done) / (perf_counter() - began)


async def make_puzzles(player) -> None:
    """Each new date of the archive takes an Expert from stock, which the worker must replace."""
    for days in range(SECONDS):
        await player.command("railtracks archive", date=str(FIRST_DAY + days * DAY), level="expert")
        await asyncio.sleep(0.5)


async def floor(rng: Random) -> float:
    async with StandIn(keep_bodies=False) as discord, BotProcess(discord, command=FLOOR_BOT):
        player = discord.player(discord.add_guild().channel)

        def move() -> Answer:
            return player.command("move", steps="B3 right")

        await report(f"floor, {RATE} a second", await at_rate(move, RATE, SECONDS / 2, rng))
        return await flat_out([move] * 20)


async def steady() -> None:
    rng = Random(1)
    most = await floor(rng)
    async with StandIn(keep_bodies=False) as discord, stocked() as (database_url, line):
        guilds = [discord.add_guild() for _ in range(SERVERS)]
        movers = [Mover(discord.player(g.channel), line, rng.randrange(15)) for g in guilds]
        turns = cycle(movers[:PLAYERS])

        async def moves(rate: float = RATE, seconds: float = SECONDS) -> list[Answer]:
            return await at_rate(lambda: next(turns).move(), rate, seconds, rng)

        async with BotProcess(discord, database_url) as bot:
            await bot.logged("Connected")
            await open_all(movers)
            await report(f"{RATE} a second", await moves(seconds=STEADY_SECONDS))

            ours = await flat_out([mover.move for mover in movers[:20]])
            print(f"Flat out: {ours:.0f} moves a second; floor {most:.0f}; ratio {most / ours:.1f}")
            await report(f"{1.5 * ours:.0f} a second", await moves(1.5 * ours, SECONDS / 2))

            await bot.stop()
            await owe_posts(database_url, guilds)
            await bot.start()
            await discord.until(lambda: discord.calls("send"))
            making = asyncio.create_task(make_puzzles(discord.player()))
            answers = await moves()
            await report(f"with {len(discord.calls('send'))} posts and new puzzles", answers)
            await making


async def on_postgresql() -> None:
    if not os.environ.get("RAILTRACKS_TEST_POSTGRES"):
        return
    async with StandIn(keep_bodies=False) as discord, fresh_database() as url:
        channel, line = discord.add_guild().channel, await stock(url)
        movers = [Mover(discord.player(channel), line) for _ in range(20)]
        async with BotProcess(discord, url):
            await open_all(movers)
            rate = await flat_out([mover.move for mover in movers])
    print(f"Flat out on PostgreSQL: {rate:.0f} moves a second")


def main() -> None:
    parts = {
        "steady": steady,
        "hostile-player": hostile.players,
        "hostile-guest": hostile.guests,
        "postgresql": on_postgresql,
    }
    names = sys.argv[1:] or parts
    if unknown := set(names) - set(parts):
        sys.exit(f"There is no part {min(unknown)!r}; choose from {', '.join(parts)}.")
    gc.disable()  # a pause in this process would be counted against the bot
    for name in names:
        asyncio.run(parts[name]())


if __name__ == "__main__":
    main()
