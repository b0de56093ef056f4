"""What Rail Tracks and Railz! share: opening a game, changing it safely, and ranking its end.

A change is committed before it is returned. One player's changes apply in order, also across
processes: a save that finds a newer version starts again from that version.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from railtracks_bot.play.errors import BusyError, NoGameError
from railtracks_bot.play.keys import Keys
from railtracks_bot.play.players import Players, Visitor
from railtracks_bot.play.puzzles.pool import RAILZ, PuzzlePool
from railtracks_bot.play.schedule.days import Clock, Days, Schedule, check_is_out
from railtracks_bot.play.scoring.standings import add_scores, ranking_servers
from railtracks_bot.store import games, players, servers
from railtracks_bot.store.database import Database
from railtracks_bot.store.games import GameRow
from railtracks_bot.store.players import Settings, Slot
from railtracks_bot.store.puzzles import PuzzleRow, Series

from .locks import PlayerLocks

_TICKETS_KEPT = 8
_ATTEMPTS = 20
_START = {"last_tracks": "/railtracks today", "last_railz": "/railz today"}


class Ticket(NamedTuple):
    """Names a request that may be sent again: a tab's numbers rise, and each applies only once."""

    tab: str
    number: int


@dataclass(frozen=True)
class LoadedGame:
    """A player at one puzzle."""

    entry: PuzzleRow
    record: GameRow
    settings: Settings
    just_ended: bool = False


Decide = Callable[[LoadedGame], Awaitable[GameRow]]


def slot_of(entry: PuzzleRow) -> Slot:
    return "last_railz" if entry.level == RAILZ else "last_tracks"


@dataclass(frozen=True)
class Games:
    database: Database
    clock: Clock
    keys: Keys
    pool: PuzzlePool
    days: Days
    players: Players
    locks: PlayerLocks

    async def open_daily(self, visitor: Visitor, level: str, day: date | None = None) -> LoadedGame:
        today = await self.days.today(visitor.server_id)
        check_is_out(day or today, today)
        return await self.open(visitor, await self.pool.dated(day or today, level))

    async def open(self, visitor: Visitor, entry: PuzzleRow) -> LoadedGame:
        """Starts or resumes the player's one game of this puzzle."""
        user_id = visitor.user_id
        async with self.locks.of(user_id):
            async with self.database.write() as db:
                spent = await games.try_is_spent(db, self.keys.of_try(user_id, entry.id))
                await players.remember_opened(db, user_id, slot_of(entry), entry.id)
                await games.start(db, GameRow(user_id, entry.id, self.clock(), second_try=spent))
            return await self.find(visitor, slot_of(entry), entry.id)

    async def find(self, visitor: Visitor, slot: Slot, puzzle_id: int | None) -> LoadedGame:
        """A game already opened: of that puzzle or, given None, the last in `slot`."""
        found = await games.find(self.database, visitor.user_id, visitor.server_id, slot, puzzle_id)
        if found is None or slot_of(entry := await self.pool.get(found.record.puzzle_id)) != slot:
            cause = "You have no game open." if puzzle_id is None else "That game is gone."
            raise NoGameError(f"{cause} Start one with {_START[slot]}.")
        if visitor.name not in (None, found.name_here):
            await self.players.visit(visitor)
            return await self.find(replace(visitor, name=None), slot, entry.id)
        if not found.last_opened and visitor.name is not None:
            # Typed commands follow the board that the player touched last.
            async with self.database.write_once() as db:
                await players.remember_opened(db, visitor.user_id, slot, entry.id)
        return LoadedGame(entry, found.record, found.settings)

    async def change(
        self,
        visitor: Visitor,
        slot: Slot,
        puzzle_id: int | None,
        decide: Decide,
        ticket: Ticket | None = None,
    ) -> LoadedGame:
        """Stores what `decide` makes of the game. It ends the game by setting an outcome.

        `decide` may run more than once, and does not run for a ticket already applied.
        """
        async with self.locks.of(visitor.user_id):
            for _ in range(_ATTEMPTS):
                seat = await self.find(visitor, slot, puzzle_id)
                before = seat.record
                if ticket and ticket.number <= dict(before.tickets).get(ticket.tab, -1):
                    return seat
                after = _punched(await decide(seat), ticket)
                if after == before:
                    return seat
                after = replace(after, version=before.version + 1)
                ends = after.outcome is not None and before.outcome is None
                if saved := await (self._end(seat.entry, after) if ends else self._save(after)):
                    return LoadedGame(seat.entry, saved, seat.settings, just_ended=ends)
        raise BusyError("That game is being changed from somewhere else. Try again.")

    async def can_rank(self, visitor: Visitor, seat: LoadedGame) -> bool:
        """Whether finishing now would count where the visitor is."""
        entry, record = seat.entry, seat.record
        if entry.series is not Series.DAILY or entry.day is None or record.second_try:
            return False
        schedule = await self.days.schedule(visitor.server_id)
        return schedule.ranks(entry.day, record.started_at, self.clock())

    async def played(self, user_id: int, first: date, last: date) -> dict[date, dict[str, GameRow]]:
        """The player's daily games between two dates, by date and level."""
        found: dict[date, dict[str, GameRow]] = {}
        async with self.database.read() as db:
            for day, level, record in await games.dailies(db, user_id, first, last):
                found.setdefault(day, {})[level] = record
        return found

    async def _save(self, record: GameRow) -> GameRow | None:
        return record if await games.save(self.database, record) else None

    async def _end(self, entry: PuzzleRow, record: GameRow) -> GameRow | None:
        """The result and its scores are one transaction, so a crash cannot part them."""
        record = replace(record, finished_at=self.clock())
        if entry.series is not Series.DAILY or entry.day is None:
            return await self._save(record)
        async with self.database.write() as db:
            await players.hold(db, record.user_id)
            rows = await servers.days_for(db, record.user_id)
            schedules = {server_id: Schedule(*row) for server_id, row in rows.items()}
            ranking = ranking_servers(record, entry.day, schedules)
            record = replace(record, ranked=bool(ranking))
            if not await games.save(db, record):
                return None
            await add_scores(db, record, entry.day, entry.level, ranking)
        return record


def _punched(record: GameRow, ticket: Ticket | None) -> GameRow:
    if ticket is None:
        return record
    others = [used for used in record.tickets if used[0] != ticket.tab]
    return replace(record, tickets=[*others, list(ticket)][-_TICKETS_KEPT:])
