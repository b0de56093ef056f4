"""Railz! for a known player. The deal never leaves the server: front ends draw only `Railz`."""

from dataclasses import dataclass, replace
from datetime import date

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.puzzles.pool import RAILZ
from railtracks_bot.store.games import GameRow, Outcome
from railtracks_engine.grid import Cell
from railtracks_engine.railz import Deal, Railz

from .service import Games, LoadedGame, Ticket


@dataclass(frozen=True)
class RailzView:
    seat: LoadedGame
    game: Railz


def view_of(seat: LoadedGame) -> RailzView:
    moves = tuple(map(Cell.named, seat.record.state.get("moves", ())))
    return RailzView(seat, Railz(Deal.from_json(seat.entry.body), moves))


def placed(seat: LoadedGame, cell: Cell, turn: int | None) -> GameRow:
    """`turn` is how many tiles were down on the board that the player was looking at.

    There is no undo, so a tap on an old board must not place a tile that they have not seen.
    """
    game = view_of(seat).game
    if turn not in (None, len(game.moves)):
        raise RefusedError("That board was out of date, so nothing was placed.")
    game = game.place(cell)
    return replace(
        seat.record,
        state={"moves": list(map(str, game.moves))},
        points=game.score,
        outcome=Outcome.FINISHED if game.over else None,
    )


class RailzGames:
    def __init__(self, games: Games) -> None:
        self._games = games

    async def daily(self, visitor: Visitor, day: date | None = None) -> RailzView:
        return view_of(await self._games.open_daily(visitor, RAILZ, day))

    async def practice(self, visitor: Visitor) -> RailzView:
        entry = await self._games.pool.practice(visitor.user_id, RAILZ)
        return view_of(await self._games.open(visitor, entry))

    async def look(self, visitor: Visitor, puzzle_id: int | None = None) -> RailzView:
        return view_of(await self._games.find(visitor, "last_railz", puzzle_id))

    async def place(
        self,
        visitor: Visitor,
        puzzle_id: int | None,
        cell: Cell,
        *,
        turn: int | None = None,
        ticket: Ticket | None = None,
    ) -> RailzView:
        async def decide(seat: LoadedGame) -> GameRow:
            return placed(seat, cell, turn)

        return view_of(await self._games.change(visitor, "last_railz", puzzle_id, decide, ticket))
