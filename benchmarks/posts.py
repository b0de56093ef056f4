"""The daily post to 2,000 servers, beside the time that Discord's rate limit allows.

The posts are overdue when the bot starts, so it looks for each in its channel before sending it.
"""

import asyncio

from benchmarks.support.rig import owe_posts, stocked
from tests.standin import BotProcess, StandIn

SERVERS, ALLOWED, REQUESTS_EACH = 2000, 50, 2


async def measure() -> None:
    async with StandIn(keep_bodies=False) as discord, stocked() as (database_url, _):
        guilds = [discord.add_guild() for _ in range(SERVERS)]
        await owe_posts(database_url, guilds)
        async with BotProcess(discord, database_url):
            for guild in guilds:
                await discord.until(lambda guild=guild: guild.channel.by_id, 120)
        times = [call.at for call in discord.calls("send")]
        took, least = times[-1] - times[0], SERVERS * REQUESTS_EACH / ALLOWED
        limited = sum(request.status == 429 for request in discord.requests)
    print(
        f"{len(times):,} sends to {SERVERS:,} servers in {took:.1f} s; "
        f"the limit allows {least:.0f} s; ratio {took / least:.2f}; {limited} answered 429"
    )


def main() -> None:
    asyncio.run(measure())


if __name__ == "__main__":
    main()
