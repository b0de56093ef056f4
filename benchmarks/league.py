"""A division's table with 3,000 members and with 30, and how long settling keeps others waiting.

Everyone has scored on every day of three weeks, and has run every sprint of the last. It uses
SQLite, or the empty PostgreSQL database whose URL is given.
"""

import asyncio
import sys
import tempfile
from collections import Counter
from datetime import date, timedelta
from itertools import count
from random import Random
from statistics import median
from time import perf_counter

from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.schedule.days import DAY, dates
from railtracks_bot.play.scoring.standings import OVERALL, Period
from railtracks_bot.store import races
from railtracks_bot.store.races import Race
from railtracks_bot.store.tables.members import members
from railtracks_bot.store.tables.players import players
from railtracks_bot.store.tables.races import race_results
from railtracks_bot.store.tables.scores import scores
from tests.bot.fakes import MovedClock, SeededMaker, finish

MONDAY = date(2027, 1, 18)
SMALL, LARGE = 30, 3000
"""Each is a number of members, and the id of the server that has so many."""


def users_of(server_id: int) -> range:
    return range(server_id * 10, server_id * 11)


async def fill(play: Play, server_id: int) -> None:
    rng, now, users, totals = Random(server_id), play.clock(), users_of(server_id), Counter()
    for day in dates(MONDAY - 14 * DAY, MONDAY + 6 * DAY):
        for user_id in users:
            points = rng.randrange(10, 1100)
            totals.update({(period.key(day), user_id): points for period in Period})
    same = {"server_id": server_id, "level": OVERALL, "finished_at": now}
    same |= {"solved": 1, "hints": 0, "seconds": 60}
    rows = {
        players: [{"user_id": user} for user in users],
        members: [{"server_id": server_id, "user_id": user, "name": "Name"} for user in users],
        scores: [same | {"period": k, "user_id": u, "points": p} for (k, u), p in totals.items()],
        race_results: [],
    }
    async with play.database.write() as db:
        for day in dates(MONDAY, MONDAY + 6 * DAY):
            sprint = Race(0, server_id, "medium", now, now, day=day, rated=True, closed_at=now)
            result = {"server_id": server_id, "race_id": await races.add(db, sprint), "won": False}
            rows[race_results] += [result | {"user_id": u, "beaten": u % 97} for u in users]
        for table, values in rows.items():
            await db.execute(table.insert(), values)
        if not play.database.is_sqlite:  # As PostgreSQL does by itself within a minute.
            await db.exec_driver_sql("ANALYZE")


async def table_costs(play: Play) -> dict[int, float]:
    """The median milliseconds, with the two servers taking turns."""
    taken: dict[int, list[float]] = {SMALL: [], LARGE: []}
    for turn in range(300):
        for server_id, times in taken.items():
            user_id, began = users_of(server_id)[turn % server_id], perf_counter()
            division = await play.league.division(server_id, user_id=user_id)
            times.append(1000 * (perf_counter() - began))
            assert len(division.rows) == 15 and division.row_of(user_id).score.points
    return {server_id: median(times) for server_id, times in taken.items()}


async def longest_solve(play: Play, users, during) -> float:
    """The most milliseconds that a step of a daily took in the large server, during that work."""
    longest, work = 0.0, asyncio.ensure_future(during)
    while not work.done():
        visitor = Visitor(next(users), LARGE, "Name")
        for step in (play.opener.daily(visitor, "easy"), finish(play, visitor)):
            began = perf_counter()
            await step
            longest = max(longest, 1000 * (perf_counter() - began))
    await work
    return longest


async def measure(database_url: str) -> None:
    clock = MovedClock(f"{MONDAY + 6 * DAY}T12:00Z")
    async with Play.open(database_url, clock, SeededMaker()) as play:
        for server_id in (SMALL, LARGE):
            await fill(play, server_id)
            await play.days.today(server_id)
        await play.league.settle_due()
        costs = await table_costs(play)
        print(
            f"A division's table: {costs[SMALL]:.1f} ms with {SMALL} members, "
            f"{costs[LARGE]:.1f} ms with {LARGE:,}. Ratio {costs[LARGE] / costs[SMALL]:.2f}"
        )
        clock.now += timedelta(hours=15)
        users = count(users_of(LARGE).start)
        await longest_solve(play, users, asyncio.sleep(0.5))  # This makes the day's puzzle.
        usual = await longest_solve(play, users, asyncio.sleep(1))
        waited = await longest_solve(play, users, play.league.settle_due())
        assert (await play.league.division(LARGE)).week == MONDAY + 7 * DAY
        print(f"The longest wait: {waited:.0f} ms while the week is settled, {usual:.0f} ms before")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(sys.argv[1] if sys.argv[1:] else f"{folder}/league.db"))


if __name__ == "__main__":
    main()
