"""How the bot was used in a server between two dates, for its admins.

Its counts name nobody, so they include hidden and removed members. Its standings leave them out.
"""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from railtracks_bot.play.dailies import DAILIES, LEVELS
from railtracks_bot.play.schedule.days import DAY, FIRST_DAY, dates
from railtracks_bot.store import scores, usage
from railtracks_bot.store.database import Database
from railtracks_bot.store.scores import Standing

from .standings import OVERALL, Period

_TABLES = [
    OVERALL,
    *(scale.table for name in DAILIES if name not in LEVELS for scale in DAILIES[name].scales),
]
"""Whoever has finished any daily is on one of these leaderboards."""


@dataclass(frozen=True)
class Report:
    new: list[int]
    """For each day, how many finished their first daily in the server."""
    returning: list[int]
    players: int
    solves: Counter[str]
    """By daily."""
    standings: list[Standing]


def _periods(first: date, last: date) -> list[str]:
    """The keys of the fewest months and days that make up those dates."""
    keys = []
    for day in dates(first, last):
        next_month = (day.replace(day=28) + 4 * DAY).replace(day=1)
        is_whole = first <= day.replace(day=1) and next_month - DAY <= last
        keys.append((Period.MONTH if is_whole else Period.TODAY).key(day))
    return list(dict.fromkeys(keys))


async def report_of(database: Database, server_id: int, first: date, last: date) -> Report:
    days = [Period.TODAY.key(day) for day in dates(first, last)]
    async with database.read() as db:
        # Read in this order, a solve made meanwhile cannot leave more new players than players.
        began = await usage.first_days(db, server_id, _TABLES, days)
        played = await usage.players_by_day(db, server_id, _TABLES, days)
        earlier = await usage.first_days(db, server_id, _TABLES, _periods(FIRST_DAY, first - DAY))
        tallies = await scores.tallies_between(db, server_id, first, last)
        standings = await usage.standings(db, server_id, OVERALL, _periods(first, last))
    new = Counter(day for user_id, day in began.items() if user_id not in earlier)
    solves: Counter[str] = Counter()
    for (_, name), count in tallies.items():
        solves[name] += count
    returning = [played.get(day, 0) - new[day] for day in days]
    return Report([new[day] for day in days], returning, len(began), solves, standings)
