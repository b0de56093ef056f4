"""`/leaderboard` in the real process, with a million finished games stored and with a tenth."""

import asyncio
from collections import defaultdict
from datetime import datetime
from random import Random
from statistics import median

from benchmarks.support.rig import stocked
from railtracks_bot.play.installation import Play
from railtracks_bot.play.schedule.days import DAY
from railtracks_bot.play.scoring.standings import OVERALL, Period
from railtracks_bot.store import games
from railtracks_bot.store.tables import metadata
from railtracks_engine.puzzle import Level
from tests.standin import BotProcess, StandIn

MEMBERS, DAYS = 500, 50
"""Each server has so many members, who have solved all four levels on so many days."""


def rows_of(server_id: int, first_user: int, now: datetime, rng: Random) -> dict:
    rows, totals = defaultdict(list), defaultdict(lambda: [0, 0])
    for user_id in range(first_user, first_user + MEMBERS):
        rows["players"].append({"user_id": user_id})
        rows["members"].append({"server_id": server_id, "user_id": user_id, "name": "Name"})
        for ago in range(DAYS):
            keys = [period.key(now.date() - ago * DAY) for period in Period]
            for number, level in enumerate(Level):
                points, puzzle_id = rng.randrange(10, 500), 1000 + 4 * ago + number
                done = {"finished_at": now, "outcome": "finished", "points": points, "ranked": True}
                row = games.GameRow(0, puzzle_id, "solo", user_id, server_id, now, now, **done)
                rows["games"].append({k: v for k, v in vars(row).items() if k != "id"})
                for total in (totals[user_id, k, name] for k in keys for name in (level, OVERALL)):
                    total[:] = total[0] + points, total[1] + 1
    same = {"server_id": server_id, "hints": 0, "seconds": 60, "finished_at": now}
    rows["scores"] = [
        same
        | {"user_id": user_id, "period": key, "level": level, "points": points, "solved": solved}
        for (user_id, key, level), (points, solved) in totals.items()
    ]
    return rows


async def measure(servers: int) -> float:
    async with StandIn() as discord, stocked() as (database_url, _):
        guilds = [discord.add_guild() for _ in range(servers)]
        async with Play.open(database_url) as play:
            for number, guild in enumerate(guilds):
                rows = rows_of(guild.id, 1 + number * MEMBERS, play.clock(), Random(number))
                async with play.database.write() as db:
                    for table, values in rows.items():
                        await db.execute(metadata.tables[table].insert(), values)
        async with BotProcess(discord, database_url) as bot:
            await bot.logged("Backed up", 600)  # the first start also checks and copies the file
            player, slowest = discord.player(guilds[0].channel), 0.0
            for period in Period:
                answers = [await player.command("leaderboard", period=period) for _ in range(40)]
                assert "1 of 50" in answers[-1].message.labels
                slowest = max(slowest, median(1000 * answer.seconds for answer in answers))
    stored = servers * MEMBERS * DAYS * len(Level)
    print(f"{stored:>9,} games: median {slowest:.1f} ms in the slowest period")
    return slowest


def main() -> None:
    tenth, whole = asyncio.run(measure(1)), asyncio.run(measure(10))
    print(f"Ratio {whole / tenth:.2f}")


if __name__ == "__main__":
    main()
