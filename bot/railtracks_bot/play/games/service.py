"""The game service: opening a game of any kind, changing it safely, and ranking its end.

A change is committed before it is returned or published. One player's changes apply in order.
Between players and processes, a save that finds a newer version starts again from that version.
"""

from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Any, NamedTuple

from railtracks_bot.play.errors import BusyError, NoGameError, RefusedError
from railtracks_bot.play.jobs import Jobs
from railtracks_bot.play.keys import Keys
from railtracks_bot.play.players import Players, Visitor
from railtracks_bot.play.puzzles.pool import PuzzlePool
from railtracks_bot.play.queues import Queues
from railtracks_bot.play.schedule.days import OUTSIDE, Clock, closes_at
from railtracks_bot.play.scoring.ranking import last_moment, schedules_of, servers_open_to
from railtracks_bot.store import games, players
from railtracks_bot.store.database import Database
from railtracks_bot.store.games import Found, GameRow, Mode, Outcome
from railtracks_bot.store.puzzles import PuzzleRow, Series
from railtracks_bot.store.races import is_sealed
from railtracks_bot.store.settings import Settings
from railtracks_engine.messages import tr

from .effects import has_effects, save_with_effects
from .events import Events
from .front import bring_to_front
from .interface import AnyGame, GameAction, GameKind, LoadedGame
from .railz import RAILZ
from .titles import title_of
from .tracks import TRACKS

KINDS: dict[str, GameKind[Any]] = {kind.name: kind for kind in (TRACKS, RAILZ)}

Which = int | GameKind[Any]
"""A game's id, or a kind to mean the game that the player touched last, which must be one."""

ONLOOKER = -1
"""The number of a player who is not in the game."""

REMOVED = tr("An admin has removed you in that server, so you cannot move on its shared boards.")

_REQUEST_IDS_KEPT = 32
_CLOSED_AT_ONCE = 100
_ATTEMPTS = 20


class RequestId(NamedTuple):
    """Names a request that may be sent again: a source's numbers rise, and each applies once."""

    source: str
    number: int


class Unfinished(NamedTuple):
    games: list[AnyGame]
    page: int
    pages: int


@dataclass(frozen=True)
class Games:
    database: Database
    clock: Clock
    keys: Keys
    jobs: Jobs
    pool: PuzzlePool
    players: Players
    locks: Queues
    events: Events
    _contested: Queues = field(default_factory=Queues)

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
                await bring_to_front(db, user_id, game_id, now)
            return await self.resume(visitor, game_id)

    async def resume(self, visitor: Visitor, which: Which) -> AnyGame:
        """Loads a game that the visitor plays in, and brings it to the front."""
        return await self._loaded(await self._find(visitor, which, to_front=True))

    async def load(self, visitor: Visitor, which: Which) -> AnyGame:
        """Like `resume`, but a visitor with no name is a poll or a redraw, and touches nothing."""
        found = await self._find(visitor, which, to_front=visitor.name is not None)
        return await self._loaded(found)

    async def watch(self, row: GameRow) -> AnyGame:
        """A game as someone who does not play in it sees it."""
        if _is_overdue(row, self.clock()):
            row = await self._close(row)
        return await self._loaded(Found(row, Settings(), ONLOOKER, None, None, False, False, True))

    async def enter_railz_lesson(self, user_id: int) -> None:
        """Leaves the game in front, so that its clock stops and no typed command reaches it."""
        async with self.database.write() as db:
            await bring_to_front(db, user_id, players.IN_RAILZ_LESSON, self.clock())

    async def act(
        self,
        visitor: Visitor,
        which: Which,
        action: GameAction,
        request_id: RequestId | None = None,
    ) -> AnyGame:
        """Applies the action and commits it. A refusal or a repeated request changes nothing.

        The lock is the first thing awaited, so a player's actions apply in the order of the calls.
        """
        async with self.locks.of(visitor.user_id), AsyncExitStack() as waiting:
            for attempt in range(_ATTEMPTS):
                found = await self._find(visitor, which, to_front=True)
                _check_allowed(visitor, found, before := await self._loaded(found), action)
                if game := await self._change(before, action, request_id):
                    return game
                which = before.id
                if not attempt:  # On a busy shared board, those who lost queue up for a turn.
                    await waiting.enter_async_context(self._contested.of(before.id))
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

    async def unfinished(self, user_id: int, page: int, size: int) -> Unfinished:
        """The one last played first. A page past the end gives the last."""
        async with self.database.read() as db:
            pages = max(-(-await games.count_unfinished(db, user_id) // size), 1)
            page = min(page, pages)
            rows = await games.unfinished(db, user_id, (page - 1) * size, size)
        return Unfinished([await self.watch(row) for row in rows], page, pages)

    async def discardable(self, user_id: int, among: list[AnyGame]) -> list[AnyGame]:
        """Those that are in no race, and can no longer count on any leaderboard."""
        found, now = [], self.clock()
        async with self.database.read() as db:
            for game in among:
                row, day = game.row, game.puzzle.day if game.puzzle.series is Series.DAILY else None
                counts = day and servers_open_to(
                    row, day, await schedules_of(db, user_id, row), now
                )
                if not counts and row.mode != Mode.RACE:
                    found.append(game)
        return found

    async def discard(self, user_id: int, game_id: int) -> AnyGame:
        """Takes it off the player's list until they open it again, so it gives no fresh try."""
        game = await self.load(Visitor(user_id), game_id)
        if not await self.discardable(user_id, [game]):
            raise RefusedError(tr("{title} can still count, so it stays.", title=game.title))
        async with self.database.write() as db:
            if game.in_front:
                await bring_to_front(db, user_id, None, self.clock())
            await games.set_discarded(db, user_id, game_id, True)
        return game

    async def played(self, user_id: int, first: date, last: date) -> dict[date, dict[str, GameRow]]:
        """The player's daily games between two dates, by date and name."""
        found: dict[date, dict[str, GameRow]] = {}
        async with self.database.read() as db:
            for day, name, row in await games.dailies(db, user_id, first, last):
                found.setdefault(day, {})[name] = row
        return found

    async def _find(self, visitor: Visitor, which: Which, *, to_front: bool) -> Found:
        """Takes one read, unless something that is stored has to catch up first."""
        user_id, game_id = visitor.user_id, which if isinstance(which, int) else None
        async with self.database.read() as db:
            found = await games.find(db, user_id, visitor.server_id, game_id)
        if found is None:
            raise await self._no_game(user_id, which)
        row, puzzle = found.row, await self.pool.get(found.row.puzzle_id)
        if not isinstance(which, int) and puzzle.kind != which.name:
            raise NoGameError(
                tr(
                    "Your last game was {title}, which has no such move. "
                    "Go to another with /railtracks games.",
                    title=title_of(puzzle, row.mode),
                )
            )
        moves_home = visitor.server_id not in (OUTSIDE, found.home_id)
        if visitor.name not in (None, found.name_here):
            await self.players.visit(visitor)  # A first visit can rank the game.
        elif _is_overdue(row, self.clock()):
            await self._close(row)
        elif to_front and (moves_home or not found.is_last):
            async with self.database.write() as db:
                await bring_to_front(db, user_id, row.id, self.clock())
                if moves_home:
                    await players.save_home(db, user_id, visitor.server_id)
            to_front = False  # Two boards that are opened at once must not take turns for ever.
        else:
            return found
        return await self._find(visitor, row.id, to_front=to_front)

    async def _no_game(self, user_id: int, which: Which) -> NoGameError:
        if isinstance(which, int):
            return NoGameError(tr("That game is gone. Your open games are in /railtracks games."))
        async with self.database.read() as db:
            in_lesson = await players.last_game(db, user_id) == players.IN_RAILZ_LESSON
        return NoGameError(
            tr("The Railz! lesson is played with its buttons. Your games are in /railtracks games.")
            if in_lesson
            else tr("You have no game open. Start one with {command}.", command=which.command)
        )

    async def _loaded(self, found: Found) -> AnyGame:
        row, settings, puzzle = found.row, found.settings, await self.pool.get(found.row.puzzle_id)
        kind = KINDS[puzzle.kind]
        state = kind.load(puzzle, row.state, found.number, settings)
        return LoadedGame(
            *(kind, puzzle, row, settings, state, found.number),
            sealed=is_sealed(row.mode, row.closes_at),
            in_front=found.is_last,
            has_won=found.has_won,
        )

    async def _change(
        self, before: AnyGame, action: GameAction, request_id: RequestId | None
    ) -> AnyGame | None:
        """Gives None if another save came first."""
        if request_id and request_id.number <= dict(before.row.tickets).get(request_id.source, -1):
            return before
        game = await before.after(action, self.clock(), self.jobs)
        row = _with_request_id(before.row, game.row, request_id) if request_id else game.row
        if row is before.row:
            return game
        # The first move sets it, so that a deal which was only looked at is never counted.
        if row.closes_at is None and row.state != before.row.state:
            row = replace(row, closes_at=await self._days_end(game.puzzle, row))
        saved = await self._save(row, game.puzzle, game.player)
        return replace(game, row=saved) if saved else None

    async def _close(self, row: GameRow) -> GameRow:
        """Ends an overdue game. No other code times a game out.

        A daily stays open if its day has grown longer, by a change of schedule or a new server.
        """
        puzzle, row = await self.pool.get(row.puzzle_id), replace(row, version=row.version + 1)
        if later := await self._days_end(puzzle, row):
            row = replace(row, closes_at=later)
        else:
            outcome = KINDS[puzzle.kind].outcome_at_close
            row = replace(row, outcome=outcome, finished_at=row.closes_at)
        return await self._save(row, puzzle, None) or row

    async def _days_end(self, puzzle: PuzzleRow, row: GameRow) -> datetime | None:
        """When an unfinished daily is to be counted as it stands, if that is still to come."""
        day = puzzle.day if _counts_unfinished(puzzle) else None
        if not (day and row.owner_id and (now := self.clock()) < closes_at(day)):
            return None
        async with self.database.read() as db:
            end = last_moment(row, day, await schedules_of(db, row.owner_id, row))
        return end if end and end > now else None

    async def _save(self, row: GameRow, puzzle: PuzzleRow, mover: int | None) -> GameRow | None:
        """Gives None if another save came first."""
        if has_effects(row):
            async with self.database.write() as db:
                saved = await save_with_effects(db, row, puzzle, mover, self.clock())
        else:
            async with self.database.write_once() as db:
                saved = row if await games.save(db, row) else None
        if saved:
            self.events.publish(row.id, row.version)
        return saved


def _counts_unfinished(puzzle: PuzzleRow) -> bool:
    return puzzle.series is Series.DAILY and KINDS[puzzle.kind].outcome_at_close is Outcome.FINISHED


def _is_overdue(row: GameRow, now: datetime) -> bool:
    return row.outcome is None and row.closes_at is not None and row.closes_at <= now


def _check_allowed(visitor: Visitor, found: Found, game: AnyGame, action: GameAction) -> None:
    if game.row.mode != Mode.SHARED:
        return
    if found.is_removed:
        raise RefusedError(REMOVED)
    if action.name in game.kind.owners_actions and not may_manage(visitor, game, action.by_admin):
        raise RefusedError(tr("Only whoever opened this board, or an admin, can do that."))


def may_manage(visitor: Visitor, game: AnyGame, is_admin: bool) -> bool:
    """`is_admin` is about the server that the visitor is in, which may not be the game's."""
    row = game.row
    return visitor.user_id == row.owner_id or (is_admin and visitor.server_id == row.opened_in)


def _with_request_id(before: GameRow, after: GameRow, request_id: RequestId) -> GameRow:
    others = [used for used in before.tickets if used[0] != request_id.source]
    kept = [*others, list(request_id)][-_REQUEST_IDS_KEPT:]
    return replace(after, tickets=kept, version=before.version + 1)
