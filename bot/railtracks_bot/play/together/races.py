"""Races: a puzzle that nobody has seen, a closing time, and the members who enter.

Each entrant plays a game of their own, whose clock starts when they first see the grid. So they
can race at the same moment or hours apart. The sprint is the race that a daily post offers.
"""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from railtracks_bot.play.errors import NoGameError, RefusedError
from railtracks_bot.play.games.service import Games
from railtracks_bot.play.games.tracks import TracksGame
from railtracks_bot.play.keys import Keys
from railtracks_bot.play.players import Players, Visitor
from railtracks_bot.play.puzzles.pool import PuzzlePool
from railtracks_bot.play.schedule.days import Clock
from railtracks_bot.play.schedule.posts import schedule_of
from railtracks_bot.play.schedule.public import refresh_race
from railtracks_bot.play.scoring.ratings import Placed, placed, rate
from railtracks_bot.store import games, players, puzzles, races, servers
from railtracks_bot.store.database import Connection, Database
from railtracks_bot.store.games import GameRow, Mode
from railtracks_bot.store.puzzles import Series
from railtracks_bot.store.races import Race
from railtracks_engine.messages import tr
from railtracks_engine.puzzle import Level

SHORTEST, LONGEST = timedelta(minutes=10), timedelta(days=1)
MOST_PER_MEMBER, MOST_PER_SERVER = 2, 10
SPRINT_LEVEL = Level.MEDIUM

_RATED_AT_ONCE = 50
_GONE = tr("That race is no longer here.")


class ClosedError(RefusedError):
    """A race that can no longer be entered."""


@dataclass(frozen=True)
class Races:
    database: Database
    clock: Clock
    keys: Keys
    players: Players
    pool: PuzzlePool
    games: Games

    async def open(self, visitor: Visitor, level: str, length: timedelta = SHORTEST) -> Race:
        if not SHORTEST <= length <= LONGEST:
            raise RefusedError(tr("A race stays open for ten minutes, or up to a day."))
        await self.players.visit(visitor)
        now = self.clock()
        race = Race(0, visitor.server_id, level, now, now + length, visitor.user_id)
        async with self.database.write() as db:
            await servers.lock(db, visitor.server_id)
            running = [r for r in await races.open_in(db, visitor.server_id, now) if not r.day]
            _check_room(running, visitor.user_id)
            return replace(race, id=await races.add(db, race))

    async def withdraw(self, race: Race) -> None:
        """For one whose message could not be sent."""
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
        now = self.clock()
        async with self.database.write() as db:
            setup = await servers.lock(db, server_id)
            if race := await races.sprint(db, server_id, day):
                return race
            schedule = schedule_of(setup)
            if not setup.sprint:
                raise RefusedError(tr("This server has turned the sprint off."))
            if not schedule.first_open(now) <= day <= schedule.date_at(now):
                raise RefusedError(tr("That sprint has closed, and nobody ran it."))
            race = Race(0, server_id, SPRINT_LEVEL, now, schedule.end_of(day), day=day)
            return replace(race, id=await races.add(db, race))

    async def open_in(self, server_id: int) -> list[Race]:
        """The one that closes soonest first. A sprint is among them once someone has started."""
        async with self.database.read() as db:
            return await races.open_in(db, server_id, self.clock())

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
                await self.games.publish_standings(race_id)
                return await self.games.load(visitor, game_id)
            await self.pool.stock_up(race.level)

    async def standings(self, race: Race) -> list[Placed]:
        async with self.database.read() as db:
            return placed(await races.entrants(db, race))

    async def close_due(self) -> None:
        """Ends and rates each race whose time is up, exactly once, whichever process is first."""
        while True:
            async with self.database.read() as db:
                due = await races.due(db, self.clock(), _RATED_AT_ONCE)
            for race in due:
                async with self.database.write() as db:
                    await self._close(db, race)
                await self.games.publish_standings(race.id)
            if len(due) < _RATED_AT_ONCE:
                return

    async def _enter(self, db: Connection, user_id: int, race_id: int) -> int | None:
        """The id of their game, or None if a puzzle must be made first."""
        await players.lock(db, user_id)
        race, now = await races.by_id(db, race_id, lock=True), self.clock()
        if race is None:
            raise NoGameError(_GONE)
        if race.puzzle_id and (own := await games.of_puzzle(db, user_id, race.puzzle_id)):
            return own[Mode.RACE].id
        if race.rated or race.closes_at <= now:
            raise ClosedError(tr("That race has closed."))
        puzzle_id = race.puzzle_id or await puzzles.take_from_stock(db, Series.RACE, race.level)
        if puzzle_id is None:
            return None
        if await games.try_is_spent(db, self.keys.of_try(user_id, puzzle_id)):
            raise RefusedError(tr("You have had your one entry in this race."))
        await races.change(db, race.id, puzzle_id=puzzle_id)
        await refresh_race(db, race, now)
        game = GameRow(0, puzzle_id, Mode.RACE, user_id, race.server_id, now, now)
        return await games.add(db, replace(game, closes_at=race.closes_at, race_id=race.id))

    async def _close(self, db: Connection, race: Race) -> None:
        await servers.lock(db, race.server_id)  # one race at a time moves its ratings
        held = await races.by_id(db, race.id, lock=True)
        if held is None or held.rated:
            return
        # First, so that a finish being saved at this moment is either seen or refused.
        await races.time_out(db, race)
        # Hidden members are rated too, or hiding until the close would dodge a loss.
        await _rate(db, race, placed(await races.entrants(db, race, with_hidden=True)))
        await races.change(db, race.id, rated=True)
        await refresh_race(db, race, self.clock())


async def _rate(db: Connection, race: Race, order: list[Placed]) -> None:
    if len(order) < 2 or order[0].seconds is None:  # nobody has beaten anybody
        return
    users = [each.entrant.user_id for each in order]
    known = await races.ratings_of(db, race.server_id, users)
    after = rate([known.get(user_id) for user_id in users], [each.place for each in order])
    for each, (rating, change) in zip(order, after, strict=True):
        await races.add_result(db, race, each.entrant.user_id, rating, change, won=each.place == 1)


def _check_room(running: list[Race], user_id: int) -> None:
    if sum(race.opener_id == user_id for race in running) >= MOST_PER_MEMBER:
        raise RefusedError(
            tr(
                "You can have {most} races open here at a time. Wait for one to close.",
                most=MOST_PER_MEMBER,
            )
        )
    if len(running) >= MOST_PER_SERVER:
        raise RefusedError(
            tr(
                "A server can have {most} races open at a time. Join one of those.",
                most=MOST_PER_SERVER,
            )
        )
