"""Events: up to a fortnight of races, one a day, under one name and with one table.

Each round is an ordinary race, which takes entries until the next one opens. An event stores only
when its next round is due. So a round that falls due while the bot is down opens late, and none
is skipped.
"""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import NamedTuple

from railtracks_bot.play.errors import NoGameError, RefusedError
from railtracks_bot.play.schedule.days import DAY, Clock, Schedule, tzinfo_of
from railtracks_bot.play.schedule.public import refresh_race
from railtracks_bot.play.scoring.ratings import entrants_beaten, placed
from railtracks_bot.store import public_messages, race_events, races, servers
from railtracks_bot.store.database import Connection, Database
from railtracks_bot.store.outbox import Item
from railtracks_bot.store.public_messages import MessageKind
from railtracks_bot.store.race_events import RaceEvent
from railtracks_bot.store.races import Race
from railtracks_engine.messages import tr

MOST_ROUNDS = 14
MOST_EVENTS = 3
"""In one server, running or still to begin."""
MOST_AHEAD = timedelta(days=60)
LONGEST_NAME = 32
SHORTEST_ROUND = timedelta(hours=12)
"""A round that opens with less than this to go runs on through the next day."""

_GONE = tr("That event is over, or has been cancelled.")


class EventRow(NamedTuple):
    place: int
    """Equal points share one."""
    name: str
    points: int


class EventTable(NamedTuple):
    event: RaceEvent
    rounds_counted: int
    rows: list[EventRow]

    @property
    def is_final(self) -> bool:
        return self.rounds_counted == self.event.rounds and not self.event.cancelled


@dataclass(frozen=True)
class RaceEvents:
    database: Database
    clock: Clock

    async def schedule(
        self,
        server_id: int,
        channel_id: int,
        name: str,
        level: str,
        rounds: int,
        start: datetime | None = None,
    ) -> RaceEvent:
        """Without `start`, the first round is due at once."""
        name, now = " ".join(name.split()), self.clock()
        start = start or now
        _check(name, rounds, start, now)
        async with self.database.write() as db:
            zone = (await servers.lock(db, server_id)).zone
            others = await race_events.unfinished_in(db, server_id)
            if name.casefold() in (other.name.casefold() for other in others):
                raise RefusedError(tr("An event with that name is on here already."))
            if len(others) >= MOST_EVENTS:
                raise RefusedError(
                    tr(
                        "A server can have {most} events at a time. "
                        "Cancel one in /railtracks-admin events.",
                        most=MOST_EVENTS,
                    )
                )
            at = start.astimezone(tzinfo_of(zone)).time().replace(second=0, microsecond=0)
            event = RaceEvent(0, server_id, channel_id, name, level, rounds, at, zone, start)
            return replace(event, id=await race_events.add(db, event))

    async def unfinished_in(self, server_id: int) -> list[RaceEvent]:
        async with self.database.read() as db:
            return await race_events.unfinished_in(db, server_id)

    async def cancel(self, server_id: int, event_id: int) -> RaceEvent:
        """No further round opens. One that is open runs on, so that nobody loses their game."""
        async with self.database.write() as db:
            event = await race_events.by_id(db, event_id, lock=True)
            if event is None or event.server_id != server_id or event.next_at is None:
                raise NoGameError(_GONE)
            await race_events.change(db, event_id, cancelled=True, next_at=None)
            for race in (await races.rounds(db, event_id))[-1:]:
                await refresh_race(db, race, self.clock())
        return event

    async def open_due(self) -> None:
        """Opens each round that is due. It is safe to repeat, in any process."""
        async with self.database.read() as db:
            due = await race_events.due(db, self.clock())
        for event_id in due:
            async with self.database.write() as db:
                event, now = await race_events.by_id(db, event_id, lock=True), self.clock()
                if event and event.next_at and event.next_at <= now:
                    await _advance(db, event, now)

    async def table_at(self, race: Race) -> EventTable | None:
        """The table of the race's event, from the rounds that have closed, up to this one."""
        async with self.database.read() as db:
            if not (event := race.event_id and await race_events.by_id(db, race.event_id)):
                return None
            rounds = await races.rounds(db, event.id)
            counted = [each for each in rounds if each.id <= race.id and each.closed_at]
            return EventTable(event, len(counted), await _rows(db, counted))


def _check(name: str, rounds: int, start: datetime, now: datetime) -> None:
    if not 0 < len(name) <= LONGEST_NAME:
        raise RefusedError(
            tr("An event needs a name of up to {most} characters.", most=LONGEST_NAME)
        )
    if not 0 < rounds <= MOST_ROUNDS:
        raise RefusedError(tr("An event has from 1 to {most} rounds.", most=MOST_ROUNDS))
    if not now <= start <= now + MOST_AHEAD:
        raise RefusedError(
            tr("An event must start within the next {most} days.", most=MOST_AHEAD.days)
        )


async def _advance(db: Connection, event: RaceEvent, now: datetime) -> None:
    if event.opened == event.rounds:
        await race_events.change(db, event.id, next_at=None)
        return
    days, number = Schedule(event.at, event.zone), event.opened + 1
    closes_at = days.start_of(days.date_by_clock(now + SHORTEST_ROUND) + DAY)
    race = Race(0, event.server_id, event.level, now, closes_at, event_id=event.id, round=number)
    item = Item(MessageKind.RACE, await races.add(db, race), event.server_id)
    await public_messages.announce(db, item, event.channel_id, now)
    await race_events.change(db, event.id, opened=number, next_at=closes_at)


async def _rows(db: Connection, rounds: list[Race]) -> list[EventRow]:
    """A round scores one point for finishing, and one for each entrant beaten."""
    points: Counter[int] = Counter()
    names: dict[int, str] = {}
    for race in rounds:
        order = placed(await races.entrants(db, race))
        beaten = entrants_beaten(order)
        for entrant, _, seconds in order:
            if seconds is not None:
                points[entrant.user_id] += 1 + beaten[entrant.user_id]
                names[entrant.user_id] = entrant.name
    rows: list[EventRow] = []
    for position, (user_id, total) in enumerate(points.most_common(), 1):
        place = rows[-1].place if rows and rows[-1].points == total else position
        rows.append(EventRow(place, names[user_id], total))
    return rows
