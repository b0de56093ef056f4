"""Shared boards: one unranked game, on a puzzle of its own, that a whole channel can move in."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from railtracks_bot.play.errors import NoGameError, RefusedError
from railtracks_bot.play.games.service import REMOVED, Games
from railtracks_bot.play.games.tracks import TRACKS, TracksGame
from railtracks_bot.play.players import Players, Visitor
from railtracks_bot.play.puzzles.bodies import made_of
from railtracks_bot.play.puzzles.maker import PuzzleMaker
from railtracks_bot.play.schedule.days import Clock
from railtracks_bot.play.schedule.public import EDIT_AFTER
from railtracks_bot.store import games, members, players, puzzles, servers, shared_boards
from railtracks_bot.store import public_messages as public
from railtracks_bot.store.database import Connection, Database
from railtracks_bot.store.games import GameRow, Mode
from railtracks_bot.store.puzzles import Series
from railtracks_bot.store.shared_boards import SharedBoard
from railtracks_engine.messages import tr

SMALLEST, USUAL, LARGEST = 6, 8, 10
MOST_PER_MEMBER, MOST_PER_SERVER = 2, 5
MOST_PLAYERS = 40
OPEN_FOR = timedelta(days=3)
SATURDAY = 5

_GONE = tr("That board is no longer here.")


@dataclass(frozen=True)
class Watched:
    """A shared board as the channel sees it."""

    game: TracksGame
    names: dict[int, str]
    """By player number, of those who may be named."""
    last_mover: int | None
    players: int


@dataclass(frozen=True)
class SharedBoards:
    database: Database
    clock: Clock
    players: Players
    games: Games
    maker: PuzzleMaker

    async def open(self, visitor: Visitor, size: int = USUAL) -> int:
        """The id of a new game, which the visitor owns."""
        if not SMALLEST <= size <= LARGEST:
            raise RefusedError(
                tr("A shared board is {least} to {most} cells wide.", least=SMALLEST, most=LARGEST)
            )
        return await self._open(visitor, size, None)

    async def of_saturday(self, visitor: Visitor, day: date) -> int:
        """The id of the game that that date's post offers, made now if nobody has joined yet."""
        async with self.database.read() as db:
            if game_id := await shared_boards.of_day(db, visitor.server_id, day):
                return game_id
        today = await self.players.today(visitor)
        if day.weekday() != SATURDAY or not day <= today < day + OPEN_FOR:
            raise RefusedError(tr("That board is no longer on offer. Try /railtracks together."))
        return await self._open(visitor, LARGEST, day)

    async def withdraw(self, game_id: int) -> None:
        """For one whose message could not be sent."""
        async with self.database.write() as db:
            await shared_boards.drop(db, game_id)
            await games.drop(db, game_id)

    async def open_in(self, server_id: int) -> list[TracksGame]:
        async with self.database.read() as db:
            rows = await shared_boards.open_in(db, server_id, self.clock())
        return [await self.games.watch(row) for row in rows]

    async def join(self, visitor: Visitor, game_id: int) -> TracksGame:
        await self.players.visit(visitor)
        async with self.database.write() as db:
            await players.lock(db, visitor.user_id)
            board = await shared_boards.by_game(db, game_id, lock=True)
            if board is None or board.server_id != visitor.server_id:
                raise NoGameError(_GONE)
            member = await members.member(db, board.server_id, visitor.user_id)
            if member and member.removed:
                raise RefusedError(REMOVED)
            if not await shared_boards.has_player(db, game_id, visitor.user_id):
                if board.joined >= MOST_PLAYERS:
                    raise RefusedError(
                        tr(
                            "That board has its {most} players. Try /railtracks together.",
                            most=MOST_PLAYERS,
                        )
                    )
                await games.add_player(db, game_id, visitor.user_id, board.joined)
                await shared_boards.note_joined(db, board)
                await public.ask_refresh(
                    db, public.MessageKind.BOARD, game_id, self.clock() + EDIT_AFTER
                )
        return await self.games.resume(visitor, game_id)

    async def names(self, game_id: int) -> dict[int, str]:
        """By player number, of those who may be named."""
        async with self.database.read() as db:
            return await shared_boards.names(db, game_id)

    async def watch(self, game_id: int) -> Watched:
        async with self.database.read() as db:
            row, board = await games.by_id(db, game_id), await shared_boards.by_game(db, game_id)
        if row is None or board is None:
            raise NoGameError(_GONE)
        game = await self.games.watch(row)
        return Watched(game, await self.names(game_id), board.last_mover, board.joined)

    async def _open(self, visitor: Visitor, size: int, day: date | None) -> int:
        server_id, owner_id = visitor.server_id, None if day else visitor.user_id
        await self.players.visit(visitor)
        if owner_id:
            async with self.database.read() as db:
                await self._check_room(db, visitor)  # before the work of making a puzzle
        body, mark = made_of(*await self.maker.make_sized(size, visitor.user_id))
        now = self.clock()
        async with self.database.write() as db:
            await players.lock(db, visitor.user_id)
            await servers.lock(db, server_id)
            if day is None:
                await self._check_room(db, visitor)
            elif made_meanwhile := await shared_boards.of_day(db, server_id, day):
                return made_meanwhile
            puzzle_id = await puzzles.add(
                db, TRACKS.name, Series.SHARED, str(size), body, fingerprint=mark
            )
            row = GameRow(0, puzzle_id or 0, Mode.SHARED, owner_id, server_id, now, now)
            game_id = await games.add(db, replace(row, closes_at=now + OPEN_FOR))
            await shared_boards.add(
                db, SharedBoard(game_id, server_id, day, 1 if owner_id else 0, None)
            )
        return game_id

    async def _check_room(self, db: Connection, visitor: Visitor) -> None:
        running = await shared_boards.open_in(db, visitor.server_id, self.clock())
        if sum(row.owner_id == visitor.user_id for row in running) >= MOST_PER_MEMBER:
            raise RefusedError(
                tr(
                    "You can have {most} shared boards open here at a time. Finish one first.",
                    most=MOST_PER_MEMBER,
                )
            )
        if len(running) >= MOST_PER_SERVER:
            raise RefusedError(
                tr(
                    "A server can have {most} shared boards open at a time. Join one of those.",
                    most=MOST_PER_SERVER,
                )
            )
