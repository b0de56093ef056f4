"""Who played on a day in a server, and whose day was special."""

import random
from collections import Counter
from dataclasses import dataclass, field
from datetime import date

from railtracks_bot.play.dailies import DAILIES, LEVELS
from railtracks_bot.play.schedule.days import DAY, FIRST_DAY
from railtracks_bot.store import history
from railtracks_bot.store.database import Database
from railtracks_bot.store.history import Record, Solve

from .earned import is_milestone
from .standings import Period

LOOKED_AT = 60
"""How many players' histories a recap reads, so that its cost does not grow with the server."""


@dataclass(frozen=True)
class Recap:
    """Members who may be named. Every list but the first is shuffled anew for each day."""

    by_points: list[str] = field(default_factory=list)
    """Everyone who solved a daily. Of two with equal points, the earlier comes first."""
    others: list[str] = field(default_factory=list)
    """Those who were looked at, and are in none of the lists below."""
    first_solves: list[str] = field(default_factory=list)
    milestones: list[tuple[str, int]] = field(default_factory=list)
    """With the number of dailies that they reached in this server."""
    bests: list[tuple[str, str]] = field(default_factory=list)
    """With the hardest level at which they beat their own time."""


@dataclass(frozen=True)
class Recaps:
    database: Database

    async def of(self, server_id: int, day: date) -> Recap:
        key = Period.TODAY.key
        solves: dict[int, list[Solve]] = {}
        async with self.database.read() as db:
            for solve in await history.solves_of_day(db, server_id, key(day), LEVELS):
                solves.setdefault(solve.user_id, []).append(solve)
            if not solves:
                return Recap()
            # A new lot each day takes turns fairly, and an edit of the post names the same people.
            drawn = sorted(solves, key=lambda user_id: random.Random(f"{day} {user_id}").random())
            earlier = key(FIRST_DAY), key(day - DAY)
            records = await history.records_in(db, server_id, drawn[:LOOKED_AT], earlier, LEVELS)
        totals = Counter({user: sum(s.points for s in own) for user, own in solves.items()})
        recap = Recap([solves[user_id][0].name for user_id, _ in totals.most_common()])
        for user_id in drawn[:LOOKED_AT]:
            own = {
                level: records[user_id, level] for level in LEVELS if (user_id, level) in records
            }
            _add_player(recap, solves[user_id], own)
        return recap

    async def latest(self, server_id: int, day: date, dailies: list[str], most: int) -> list[str]:
        """The members who last finished one of those dailies, the latest first."""
        tables = [scale.table for name in dailies for scale in DAILIES[name].scales]
        async with self.database.read() as db:
            return await history.latest_names(db, server_id, Period.TODAY.key(day), tables, most)


def _add_player(recap: Recap, solves: list[Solve], records: dict[str, Record]) -> None:
    name, before = solves[0].name, sum(record.solved for record in records.values())
    reached = filter(is_milestone, range(before + 1, before + len(solves) + 1))
    bests = [
        each.level
        for each in solves
        if each.level in records and each.seconds < records[each.level].best_seconds
    ]
    if not before:
        recap.first_solves.append(name)
    elif milestone := next(reached, None):
        recap.milestones.append((name, milestone))
    elif bests:
        recap.bests.append((name, max(bests, key=LEVELS.index)))
    else:
        recap.others.append(name)
