"""Railz! as a kind of game. The deal never leaves the server: front ends draw only `Railz`."""

import random
import secrets
from collections.abc import Callable

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.puzzles.pool import Made
from railtracks_bot.play.puzzles.worker import PuzzleWorker
from railtracks_bot.store.games import Outcome
from railtracks_bot.store.players import Settings
from railtracks_bot.store.puzzles import PuzzleRow
from railtracks_engine.grid import Cell
from railtracks_engine.messages import Text, tr
from railtracks_engine.railz import Deal, Railz, deal

from .interface import GameAction, Json, Kind, LoadedGame, Progress
from .titles import points

RailzGame = LoadedGame[Railz]


def _place(state: Railz, action: GameAction) -> Railz:
    """There is no undo, so a tap on an old board must not place a tile that was not seen."""
    if action.turn not in (None, len(state.moves)):
        raise RefusedError(tr("That board was out of date, so nothing was placed."))
    if len(action.cells) != 1:
        raise RefusedError(tr("A tile goes on one cell."))
    return state.place(action.cells[0])


_ACTIONS: dict[str, Callable[[Railz, GameAction], Railz]] = {"place": _place}


class RailzKind(Kind[Railz]):
    name = "railz"
    command = "/railz today"
    actions = _ACTIONS

    async def make(self, level: str, worker: PuzzleWorker) -> Made:
        return Made(deal(random.Random(secrets.randbits(256))).to_json())

    def load(self, puzzle: PuzzleRow, stored: Json, player: int, settings: Settings) -> Railz:
        return Railz(Deal.from_json(puzzle.body), tuple(map(Cell.named, stored.get("moves", ()))))

    def progress(self, puzzle: PuzzleRow, state: Railz) -> Progress:
        stored = {"version": 2, "moves": list(map(str, state.moves))}
        return Progress(stored, Outcome.FINISHED if state.over else None, state.score)

    def exported(self, puzzle: PuzzleRow, state: Railz, *, reveal: bool) -> tuple[Json, Json]:
        body = {key: value for key, value in puzzle.body.items() if reveal or key != "tiles"}
        return self.progress(puzzle, state).state, body

    def figures(self, game: RailzGame) -> list[Text]:
        return [points(game.row.points)]


RAILZ = RailzKind()
