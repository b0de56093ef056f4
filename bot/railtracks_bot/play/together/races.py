"""Races: a puzzle that nobody has seen, a closing time, and the members who enter.

Each entrant plays a game of their own, whose clock starts when they first see the grid. So they
can race at the same moment or hours apart. The sprint is the race that a daily post offers.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from railtracks_bot.play.errors import NoGameError, RefusedError
from railtracks_bot.play.games.events import Events
from railtracks_bot.play.games.service import Games
from railtracks_bot.play.games.tracks import TracksGame
from railtracks_bot.play.keys import Keys
from railtracks_bot.play.players import Players, Visitor
from railtracks_bot.play.puzzles.pool import PuzzlePool
from railtracks_bot.play.schedule.days import Clock, Schedule
from railtracks_bot.play.schedule.public import refresh_race
from railtracks_bot.play.scoring.ratings import Placed
from railtracks_bot.play.uptime import Uptime
from railtracks_bot.store import games, players, puzzles, races, servers
from railtracks_bot.store.database import Connection, Database
from railtracks_bot.store.games import GameRow, Mode
from railtracks_bot.store.puzzles import Series
from railtracks_bot.store.races import Progress, Race
from railtracks_engine.messages import tr
from railtracks_engine.puzzle import Level

from .field import Field
from .race_end import close_if_over, rate_some

SHORTEST, LONGEST = timedelta(minutes=10), timedelta(days=1)
"""How long a race takes entries. However late an entrant starts, they too get `SHORTEST`."""
MOST_PER_MEMBER, MOST_PER_SERVER = 2, 10
"""Of races under way: those that still wait for an entrant to start or to finish."""
MOST_UNCLOSED_PER_MEMBER = 5
SPRINT_LEVEL = Level.MEDIUM

_GONE = tr("That race is no longer here.")


@dataclass(frozen=True)
class Races:
    database: Database
    clock: Clock
    keys: Keys
    events: Events
    uptime: Uptime
    players: Players
    pool: PuzzlePool
    games: Games

    async def open(
        self,
        visitor: Visitor,
        level: str,
        length: timedelta = SHORTEST,
        *,
        rematch_of: Race | None = None,
    ) -> Race:
        if not SHORTEST <= length <= LONGEST:
            raise RefusedError(tr("A race stays open for ten minutes, or up to a day."))
        await self.players.visit(visitor)
        now = self.clock()
        race = Race(0, visitor.server_id, level, now, now + length, visitor.user_id)
        async with self.database.write() as db:
            others = await members_races(db, visitor.server_id, now)
            if rematch_of and any(_follows(other, rematch_of) for other in others):
                raise RefusedError(tr("A rematch is open already. Press Start on the newer race."))
            await check_room(db, others, visitor.user_id)
            return replace(race, id=await races.add(db, race))

    async def withdraw(self, race: Race) -> None:
        """Drops a race whose message could not be sent."""
        async with self.database.write_once() as db:
            await races.drop_unstarted(db, race.id)

    async def get(self, race_id: int, server_id: int) -> Race:
        async with self.database.read() as db:
            race = await races.by_id(db, race_id)
        if race is None or race.server_id != server_id:
            raise NoGameError(_GONE)
        return race

    async def sprint_of(self, server_id: int, day: date) -> Race | None:
        """None until someone has pressed its Start."""
        async with self.database.read() as db:
            return await races.sprint(db, server_id, day)

    async def sprint(self, server_id: int, day: date) -> Race:
        """That date's sprint, opened now if this is the first to ask for it."""
        if race := await self.sprint_of(server_id, day):
            return race
        now = self.clock()
        async with self.database.write() as db:
            setup = await servers.lock(db, server_id)
            if race := await races.sprint(db, server_id, day):
                return race
            schedule = Schedule.of(setup)
            if not setup.sprint:
                raise RefusedError(tr("This server has turned the sprint off."))
            if not schedule.first_open(now) <= day <= schedule.date_at(now):
                raise RefusedError(tr("That sprint has closed, and nobody ran it."))
            race = Race(0, server_id, SPRINT_LEVEL, now, schedule.end_of(day), day=day)
            return replace(race, id=await races.add(db, race))

    async def open_in(self, server_id: int) -> list[Race]:
        """Those that take entries, the soonest to close first. A sprint needs a first Start."""
        async with self.database.read() as db:
            unclosed = await races.unclosed_in(db, server_id)
        return [race for race in unclosed if race.takes_entries(self.clock())]

    async def running_for(self, visitor: Visitor) -> Race | None:
        """The race here in which the visitor's clock is running, if there is one."""
        async with self.database.read() as db:
            return await races.running_for(db, visitor.server_id, visitor.user_id, self.clock())

    async def game_in(self, race: Race, user_id: int) -> GameRow | None:
        """The member's entry, if they have one."""
        async with self.database.read() as db:
            return await _entry(db, race, user_id)

    async def start(self, visitor: Visitor, race_id: int) -> TracksGame:
        """Starts the visitor's clock, or gives the game that they have already."""
        await self.players.visit(visitor)
        race = await self.get(race_id, visitor.server_id)
        while True:
            async with self.database.write() as db:
                game_id = await self._enter(db, visitor.user_id, race_id)
            if race.puzzle_id is None:
                self.pool.drawn_on.set()
            if game_id:
                return await self.games.resume(visitor, game_id)
            await self.pool.stock_up(race.level)

    async def field(self, race: Race) -> Field:
        async with self.database.read() as db:
            return await Field.read(db, race)

    async def standings(self, race: Race) -> list[Placed]:
        return (await self.field(race)).order

    async def progress(self, race_ids: Collection[int]) -> dict[int, Progress]:
        """A cheap way to learn whether anyone has started or ended since a `Field` was read."""
        async with self.database.read() as db:
            return await races.progress(db, race_ids)

    async def close_early(self, visitor: Visitor, race_id: int, *, by_admin: bool = False) -> None:
        race = await self.get(race_id, visitor.server_id)
        if race.is_scheduled or not (by_admin or race.opener_id == visitor.user_id):
            raise RefusedError(tr("Only whoever opened this race, or an admin, can close it."))
        await self._close(race_id, early=True)
        await self.close_due()

    async def close_due(self) -> None:
        """Ends each race whose time is up, and brings every server's ratings up to date."""
        await self.games.close_overdue()
        async with self.database.read() as db:
            due = await races.due(db, self.clock())
        for race in due:
            await self._close(race.id)
        await self._rate_due()

    async def _enter(self, db: Connection, user_id: int, race_id: int) -> int | None:
        """The id of their game, or None if a puzzle must be made first."""
        await players.lock(db, user_id)
        race, now = await races.by_id(db, race_id, lock=True), self.clock()
        if race is None:
            raise NoGameError(_GONE)
        if own := await _entry(db, race, user_id):
            return own.id
        if not race.takes_entries(now):
            raise RefusedError(tr("That race has closed."))
        if race.setter_id == user_id:
            raise RefusedError(tr("You set this challenge, so it is for the others to run."))
        series = Series.SPRINT if race.day else Series.RACE
        puzzle_id = race.puzzle_id or await puzzles.take_from_stock(db, series, race.level)
        if puzzle_id is None:
            return None
        if await games.try_is_spent(db, self.keys.of_try(user_id, puzzle_id)):
            raise RefusedError(tr("You have had your one entry in this race."))
        if race.puzzle_id is None:
            await races.change(db, race.id, puzzle_id=puzzle_id)
        await refresh_race(db, race, now)
        game = GameRow(0, puzzle_id, Mode.RACE, user_id, race.server_id, now, now)
        deadline = max(race.closes_at, now + SHORTEST)
        return await games.add(db, replace(game, closes_at=deadline, race_id=race.id))

    async def _close(self, race_id: int, *, early: bool = False) -> None:
        async with self.database.write() as db:
            race, now = await races.by_id(db, race_id, lock=True), self.clock()
            if race is None or race.closed_at or (race.takes_entries(now) and not early):
                return
            unsealed = await close_if_over(db, race, now)
            if early and not unsealed:
                raise RefusedError(tr("A race can be closed once all its entrants have finished."))
        for game_id, version in unsealed:
            self.events.publish(game_id, version)

    async def _rate_due(self) -> None:
        while True:
            async with self.database.read() as db:
                if not (server_ids := await races.servers_to_rate(db)):
                    return
                outages = await self.uptime.outages(db)
            for server_id in server_ids:
                async with self.database.write() as db:
                    await rate_some(db, server_id, outages, self.clock())


async def members_races(db: Connection, server_id: int, now: datetime) -> list[Race]:
    """The open races that members have opened. It locks the server, so they stay as they are."""
    await servers.lock(db, server_id)
    unclosed = await races.unclosed_in(db, server_id)
    return [race for race in unclosed if race.takes_entries(now) and not race.is_scheduled]


async def check_room(db: Connection, open_races: list[Race], user_id: int) -> None:
    """Refuses a member's new race that would pass a limit."""
    progress = await races.progress(db, [race.id for race in open_races])
    under_way = [race for race in open_races if not progress[race.id].all_ended]
    if sum(race.opener_id == user_id for race in under_way) >= MOST_PER_MEMBER:
        raise RefusedError(
            tr(
                "You can have {most} races open here at a time. Wait for one to close.",
                most=MOST_PER_MEMBER,
            )
        )
    if sum(race.opener_id == user_id for race in open_races) >= MOST_UNCLOSED_PER_MEMBER:
        raise RefusedError(tr("First press Close on one of your races that everyone has finished."))
    if len(under_way) >= MOST_PER_SERVER:
        raise RefusedError(
            tr(
                "A server can have {most} races open at a time. Join one of those.",
                most=MOST_PER_SERVER,
            )
        )


async def _entry(db: Connection, race: Race, user_id: int) -> GameRow | None:
    own = await games.of_puzzle(db, user_id, race.puzzle_id) if race.puzzle_id else {}
    return own.get(Mode.RACE)


def _follows(race: Race, last: Race) -> bool:
    since = last.closed_at or last.closes_at
    return race.level == last.level and race.opened_at >= since
