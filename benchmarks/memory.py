"""Resident memory with 1,000 servers and 1,000 players, over 20,000 moves, beside the floor."""

import asyncio

import psutil

from benchmarks.support.rig import Mover, stocked
from tests.standin import FLOOR_BOT, BotProcess, StandIn

SERVERS, ROUNDS = 1000, 20


def megabytes(bot: BotProcess) -> str:
    process = psutil.Process(bot.pid)
    helpers = sum(child.memory_info().rss for child in process.children(recursive=True))
    return f"{process.memory_info().rss / 1e6:.0f} MB" + (
        f" + {helpers / 1e6:.0f} MB of workers" if helpers else ""
    )


async def measure() -> None:
    async with StandIn(keep_bodies=False) as discord, stocked() as (database_url, line):
        guilds = [discord.add_guild() for _ in range(SERVERS)]
        async with BotProcess(discord, command=FLOOR_BOT) as floor:
            await discord.player().command("move", steps="up")
            print(f"floor, idle        {megabytes(floor)}")
        async with BotProcess(discord, database_url) as bot:
            await bot.logged("Connected")
            print(f"idle               {megabytes(bot)}")
            movers = [Mover(discord.player(g.channel), line, n % 15) for n, g in enumerate(guilds)]
            for mover in movers:
                await mover.open()
            await discord.player().command("railtracks practice", level="easy")  # starts the worker
            for done in range(1, ROUNDS + 1):
                for first in range(0, len(movers), 10):
                    await asyncio.gather(*(mover.move() for mover in movers[first : first + 10]))
                if done == 1 or done % 10 == 0:
                    print(f"{done * len(movers):>6,} moves       {megabytes(bot)}", flush=True)


def main() -> None:
    asyncio.run(measure())


if __name__ == "__main__":
    main()
