"""The end of a race, which happens here alone. Each step is safe to repeat, in any process.

1. When its entries have ended and none of its games is running, it closes. That unseals its
   solution. The game service has timed out the games whose deadlines passed.
2. A server's closed races are rated in the order that they closed. Removing or restoring a member
   takes back the ratings since their first race, and this step then gives them again.
"""

from datetime import datetime

from railtracks_bot.play.schedule.public import refresh_race
from railtracks_bot.play.scoring.ratings import results_of
from railtracks_bot.play.uptime import Outage
from railtracks_bot.store import races, ratings, servers
from railtracks_bot.store.database import Connection
from railtracks_bot.store.races import Race

_RACES_AT_ONCE = 20
_RESULTS_AT_ONCE = 500
"""A transaction rates no further race once it holds this many results, so that moves get a turn."""


async def close_if_over(db: Connection, race: Race, now: datetime) -> list[tuple[int, int]]:
    """Lock the race first. Gives the id and version of each game that this unseals."""
    progress = (await races.progress(db, [race.id]))[race.id]
    if progress.ended < progress.started:
        return []
    # An event's later rounds show its table, which now counts this one.
    rounds = await races.rounds(db, race.event_id) if race.event_id else [race]
    for each in rounds:
        if each.id >= race.id:
            await refresh_race(db, each, now)
    entries_ended = min(race.closes_at, now)
    return await races.close(db, race.id, max(entries_ended, progress.last_end or entries_ended))


async def rate_some(db: Connection, server_id: int, outages: list[Outage], now: datetime) -> None:
    """Rates the next of the server's closed races."""
    await servers.lock(db, server_id)
    stored = 0
    for race in await races.to_rate(db, server_id, _RACES_AT_ONCE):
        # Hidden members are rated too, or hiding until the close would dodge a loss.
        entrants = await races.entrants(db, race, with_hidden=True)
        before = None if race.is_challenge else await ratings.of_entrants(db, race)
        during = [each for each in outages if _overlaps(each, race)]
        if results := results_of(entrants, before, during):
            await ratings.add_results(db, race, results)
        await races.change(db, race.id, rated=True)
        await refresh_race(db, race, now)
        if (stored := stored + len(results)) >= _RESULTS_AT_ONCE:
            return


def _overlaps(outage: Outage, race: Race) -> bool:
    return outage.interrupts(race.opened_at, race.closed_at or race.closes_at)
