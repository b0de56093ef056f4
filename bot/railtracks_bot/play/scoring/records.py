"""A member's record in one server, for its admins. The times of dailies are private."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from railtracks_bot.store import members, players, races, scores
from railtracks_bot.store.database import Database
from railtracks_bot.store.races import Race
from railtracks_bot.store.scores import Table, Totals

from .ratings import Placed, placed
from .standings import OVERALL, Period

RACES_SHOWN = 8


class RaceEntry(NamedTuple):
    race: Race
    own: Placed
    entrants: int
    rival_seconds: list[int]
    """The times of the others who finished."""


@dataclass(frozen=True)
class MemberRecord:
    name: str
    removed: bool
    totals: dict[Period, Totals]
    races: list[RaceEntry]
    """The latest first. A removed member is in no race."""


async def record_of(
    database: Database, server_id: int, user_id: int, today: date
) -> MemberRecord | None:
    """None for someone who has not played there, and likewise for someone who is hidden."""
    async with database.read() as db:
        member = await members.member(db, server_id, user_id)
        if member is None or (await players.settings(db, user_id)).hidden:
            return None
        totals = {
            period: await scores.totals_of(
                db, Table(server_id, period.key(today), OVERALL), user_id
            )
            for period in Period
        }
        entries = []
        for race in await races.entered_by(db, server_id, user_id, RACES_SHOWN):
            order = placed(await races.entrants(db, race))
            own = next((each for each in order if each.entrant.user_id == user_id), None)
            times = [each.seconds for each in order if each is not own and each.seconds is not None]
            if own:
                entries.append(RaceEntry(race, own, len(order), times))
    return MemberRecord(member.name, member.removed, totals, entries)
