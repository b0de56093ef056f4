"""The game service: opening a game of any kind, changing it safely, and ranking its end.

A change is committed before it is returned or published. One player's changes apply in order.
Between players and processes, a save that finds a newer version starts again from that version.
"""

import asyncio
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from railtracks_bot.play.errors import BusyError, NoGameError, RefusedError
from railtracks_bot.play.keys import Keys
from railtracks_bot.play.players import Players, Visitor
from railtracks_bot.play.puzzles.pool import PuzzlePool
from railtracks_bot.play.schedule.days import Clock, closes_at
from railtracks_bot.play.schedule.public import EDIT_AFTER, refresh_race
from railtracks_bot.play.scoring.ranking import last_moment, rank, schedules_of
from railtracks_bot.store import games, players, races, shared_boards
from railtracks_bot.store import public_messages as public
from railtracks_bot.store.database import Connection, Database
from railtracks_bot.store.games import Found, GameRow, Mode, Outcome
from railtracks_bot.store.players import Settings
from railtracks_bot.store.puzzles import PuzzleRow, Series
from railtracks_engine.messages import tr

from .events import Events
from .interface import AnyGame, GameAction, GameKind, LoadedGame, is_sealed
from .locks import PlayerLocks
from .railz import RAILZ
from .tracks import TRACKS

KINDS: dict[str, GameKind[Any]] = {kind.name: kind for kind in (TRACKS, RAILZ)}

Which = int | GameKind[Any]
"""A game's id, or a kind to mean the game of that kind that the player touched last."""

ONLOOKER = -1
"""The number of a player who is not in the game."""

_REQUEST_IDS_KEPT = 32
_CLOSED_AT_ONCE = 100
_ATTEMPTS = 20


class RequestId(NamedTuple):
    """Names a request that may be sent again: a source's numbers rise, and each applies once."""

    source: str
    number: int


class Unfinished(NamedTuple):
    games: list[tuple[PuzzleRow, GameRow]]
    page: int
    pages: int


@dataclass(frozen=True)
class Games:
    database: Database
    clock: Clock
    keys: Keys
    pool: PuzzlePool
    players: Players
    locks: PlayerLocks
    events: Events
    _queues: WeakValueDictionary[int, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    async def open(self, visitor: Visitor, puzzle: PuzzleRow, *, again: bool = False) -> AnyGame:
        """Starts or resumes the player's game of this puzzle.

        With `again`, a game that is over is followed by a replay, which never scores.
        """
        user_id, now = visitor.user_id, self.clock()
        async with self.locks.of(user_id):
            server_id = await self.players.server_of(visitor)
            async with self.database.write() as db:
                await players.lock(db, user_id)
                own = await games.of_puzzle(db, user_id, puzzle.id)
                first, replay = own.get(Mode.SOLO), own.get(Mode.REPLAY)
                state = KINDS[puzzle.kind].first_state()
                new = GameRow(0, puzzle.id, Mode.SOLO, user_id, server_id, now, now, state=state)
                if first is None:
                    spent = await games.try_is_spent(db, self.keys.of_try(user_id, puzzle.id))
                    game_id = await games.add(db, replace(new, second_try=spent))
                elif replay and replay.outcome is None:
                    game_id = replay.id
                elif again and first.outcome is not None:
                    if replay:
                        await games.drop(db, replay.id)
                    game_id = await games.add(db, replace(new, mode=Mode.REPLAY))
                else:
                    game_id = first.id
                await players.remember_game(db, user_id, puzzle.kind, game_id, server_id or None)
            return await self.load(visitor, game_id)

    async def load(self, visitor: Visitor, which: Which) -> AnyGame:
        """A game that the visitor plays in."""
        wanted = which if isinstance(which, int) else which.name
        async with self.database.read() as db:
            found = await games.find(db, visitor.user_id, visitor.server_id, wanted)
        if found is None:
            raise NoGameError(
                tr("That game is gone. Your open games are in /railtracks games.")
                if isinstance(which, int)
                else tr("You have no game open. Start one with {command}.", command=which.command)
            )
        row, puzzle = found.row, await self.pool.get(found.row.puzzle_id)
        if visitor.name not in (None, found.name_here):
            await self.players.visit(visitor)
            return await self.load(visitor, row.id)  # a first visit can rank it
        if _counts_unfinished(puzzle) and _is_overdue(row, self.clock()):
            await self._close(row)
            return await self.load(visitor, row.id)
        if visitor.name is not None:
            await self._remember(visitor, puzzle.kind, found)
        puzzle = await KINDS[puzzle.kind].completed(puzzle)
        return self._loaded(puzzle, row, found.number, found.settings)

    async def watch(self, row: GameRow) -> AnyGame:
        """A game as someone who does not play in it sees it."""
        return self._loaded(await self.pool.get(row.puzzle_id), row, ONLOOKER, Settings())

    async def act(
        self,
        visitor: Visitor,
        which: Which,
        action: GameAction,
        request_id: RequestId | None = None,
    ) -> AnyGame:
        """Applies the action and commits it. A refusal or a repeated request changes nothing."""
        async with self.locks.of(visitor.user_id):
            game, done = await self._attempt(visitor, which, action, request_id)
            if done:
                return game
            # On a busy shared board, those who lost once queue up, rather than collide again.
            async with self._queues.setdefault(game.id, asyncio.Lock()):
                for _ in range(_ATTEMPTS):
                    game, done = await self._attempt(visitor, game.id, action, request_id)
                    if done:
                        return game
        raise BusyError(tr("That game is being changed from somewhere else. Try again."))

    async def close_overdue(self) -> None:
        """Stores the end of each game whose time has run out."""
        while True:
            async with self.database.read() as db:
                rows = await games.overdue(db, self.clock(), _CLOSED_AT_ONCE)
            for row in rows:
                await self._close(row)
            if len(rows) < _CLOSED_AT_ONCE:
                return

    async def publish_standings(self, race_id: int) -> None:
        """A race's ended games show its standings, so each changes when those do."""
        async with self.database.read() as db:
            ended = await races.ended_games(db, race_id)
        for game_id, version in ended:
            self.events.publish(game_id, version)

    async def unfinished(self, user_id: int, page: int, size: int) -> Unfinished:
        """The one last played first. A page past the end gives the last."""
        async with self.database.read() as db:
            pages = max(-(-await games.count_unfinished(db, user_id) // size), 1)
            page = min(page, pages)
            rows = await games.unfinished(db, user_id, (page - 1) * size, size)
        return Unfinished([(await self.pool.get(row.puzzle_id), row) for row in rows], page, pages)

    async def played(self, user_id: int, first: date, last: date) -> dict[date, dict[str, GameRow]]:
        """The player's daily games between two dates, by date and name."""
        found: dict[date, dict[str, GameRow]] = {}
        async with self.database.read() as db:
            for day, level, row in await games.dailies(db, user_id, first, last):
                found.setdefault(day, {})[level] = row
        return found

    async def _close(self, row: GameRow) -> None:
        """Unless its day has grown longer, by a change of schedule or in a new server."""
        later = await self._days_end(await self.pool.get(row.puzzle_id), row)
        row = replace(row, version=row.version + 1, closes_at=later or row.closes_at)
        game = await self.watch(row)
        await self._save(replace(game, just_ended=game.over))

    async def _days_end(self, puzzle: PuzzleRow, row: GameRow) -> datetime | None:
        """When an unfinished daily is to be counted as it stands, if that is still to come."""
        day = puzzle.day if _counts_unfinished(puzzle) else None
        if not (day and row.owner_id and (now := self.clock()) < closes_at(day)):
            return None
        async with self.database.read() as db:
            end = last_moment(row, day, await schedules_of(db, row.owner_id, row))
        return end if end and end > now else None

    async def _remember(self, visitor: Visitor, kind: str, found: Found) -> None:
        """Typed commands follow the board touched last, and DMs the server played in last."""
        home_id = visitor.server_id or found.home_id
        if not found.is_last or home_id != found.home_id:
            async with self.database.write_once() as db:
                await players.remember_game(db, visitor.user_id, kind, found.row.id, home_id)

    def _loaded(self, puzzle: PuzzleRow, row: GameRow, player: int, settings: Settings) -> AnyGame:
        kind, now = KINDS[puzzle.kind], self.clock()
        if _is_overdue(row, now):
            row = replace(row, outcome=kind.outcome_at_close, finished_at=row.closes_at)
        state = kind.load(puzzle, row.state, player, settings)
        sealed = is_sealed(row.mode, row.closes_at, now)
        return LoadedGame(kind, puzzle, row, settings, state, player, sealed)

    async def _attempt(
        self, visitor: Visitor, which: Which, action: GameAction, request_id: RequestId | None
    ) -> tuple[AnyGame, bool]:
        """With False if another save came first."""
        before = await self.load(visitor, which)
        if request_id and request_id.number <= dict(before.row.tickets).get(request_id.source, -1):
            return before, True
        _check_allowed(visitor, before, action)
        after = _with_request_id(before, await before.after(action, self.clock()), request_id)
        # Set by the first move, so that a deal which was only looked at is never counted.
        first_move = after.row.closes_at is None and after.row.state != before.row.state
        if first_move and (end := await self._days_end(after.puzzle, after.row)):
            after = replace(after, row=replace(after.row, closes_at=end))
        saved = after if after.row is before.row else await self._save(after)
        return saved or before, saved is not None

    async def _save(self, game: AnyGame) -> AnyGame | None:
        """None if another save came first."""
        if game.just_ended or game.row.mode == Mode.SHARED:
            # One transaction, so that a crash cannot part a game from what follows from it.
            async with self.database.write() as db:
                saved = await self._save_with_effects(db, game)
        else:
            async with self.database.write_once() as db:
                saved = game if await games.save(db, game.row) else None
        if saved:
            self.events.publish(saved.id, saved.row.version)
            if saved.just_ended and saved.row.race_id:
                await self.publish_standings(saved.row.race_id)
        return saved

    async def _save_with_effects(self, db: Connection, game: AnyGame) -> AnyGame | None:
        row, puzzle, now = game.row, game.puzzle, self.clock()
        day = puzzle.day if puzzle.series is Series.DAILY else None
        if day and row.owner_id:
            await players.lock(db, row.owner_id)
        if not await games.save(db, row):
            return None
        if row.mode == Mode.SHARED:
            await shared_boards.note_move(
                db, row.id, None if game.player == ONLOOKER else game.player
            )
            await public.ask_refresh(db, public.MessageKind.BOARD, row.id, now + EDIT_AFTER)
        elif row.race_id and (race := await races.by_id(db, row.race_id)):
            await refresh_race(db, race, now)
        elif day and row.owner_id:
            ranked = await rank(
                db, row, day, puzzle.name, await schedules_of(db, row.owner_id, row)
            )
            await public.ask_refresh(
                db, public.MessageKind.CARD, day.toordinal(), now, row.owner_id
            )
            return replace(game, row=replace(row, ranked=ranked))
        return game


def _counts_unfinished(puzzle: PuzzleRow) -> bool:
    return puzzle.series is Series.DAILY and KINDS[puzzle.kind].outcome_at_close is Outcome.FINISHED


def _is_overdue(row: GameRow, now: datetime) -> bool:
    return row.outcome is None and row.closes_at is not None and row.closes_at <= now


def _check_allowed(visitor: Visitor, game: AnyGame, action: GameAction) -> None:
    if game.row.mode == Mode.SHARED and action.name in game.kind.owners_actions:
        is_admin = action.by_admin and visitor.server_id == game.row.opened_in
        if not (is_admin or visitor.user_id == game.row.owner_id):
            raise RefusedError(tr("Only whoever opened this board, or an admin, can do that."))


def _with_request_id(before: AnyGame, after: AnyGame, request_id: RequestId | None) -> AnyGame:
    if request_id is None:
        return after
    others = [used for used in before.row.tickets if used[0] != request_id.source]
    tickets = [*others, list(request_id)][-_REQUEST_IDS_KEPT:]
    return replace(after, row=replace(after.row, tickets=tickets, version=before.row.version + 1))
