"""Railz! as a kind of game. The deal never leaves the server: front ends draw only `Railz`."""

from collections.abc import Callable
from functools import cached_property

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.store.games import Outcome
from railtracks_bot.store.puzzles import PuzzleRow, Series
from railtracks_bot.store.settings import Settings
from railtracks_engine.grid import Cell
from railtracks_engine.messages import Text, joined, tr, trn
from railtracks_engine.railz import CURRENT_RULES, FIRST_RULES, Deal, Railz

from .interface import GameAction, GameKind, Json, LoadedGame, Progress
from .titles import points

RailzGame = LoadedGame[Railz]


class _Stopped(Railz):
    """A game that ended with tiles still to place."""

    @cached_property
    def free(self) -> tuple[Cell, ...]:
        return ()


def as_shown(game: RailzGame) -> Railz:
    """A game that was closed at its day's end shows no next tile."""
    return _stopped(game.state) if ran_out_of_time(game) else game.state


def ran_out_of_time(game: RailzGame) -> bool:
    return game.over and not game.state.over


def par_of(game: RailzGame) -> int | None:
    """None under the first rules."""
    return None if game.state.rules == FIRST_RULES else int(game.puzzle.body["par"])


def against_par(game: RailzGame) -> Text | None:
    if (target := par_of(game)) is None:
        return None
    lead = game.state.score - target
    if lead > 0:
        return trn("beat par by {count}", "beat par by {count}", lead)
    return trn("{count} short of par", "{count} short of par", -lead) if lead else tr("matched par")


def _stopped(state: Railz) -> Railz:
    return _Stopped(state.deal, state.moves, state.rules)


def _place(state: Railz, action: GameAction) -> Railz:
    """There is no undo, so a tap on an old board must not place a tile that was not seen."""
    if action.turn not in (None, len(state.moves)):
        raise RefusedError(tr("That board was out of date, so nothing was placed."))
    if len(action.cells) != 1:
        raise RefusedError(tr("A tile goes on one cell."))
    return state.place(action.cells[0])


def _stop(state: Railz, _action: GameAction) -> Railz:
    if not state.moves:
        raise RefusedError(tr("You have placed no tile yet, so there is no score to keep."))
    return _stopped(state)


_ACTIONS: dict[str, Callable[[Railz, GameAction], Railz]] = {"place": _place, "stop": _stop}


class RailzKind(GameKind[Railz]):
    name = "railz"
    command = "/railz today"
    actions = _ACTIONS
    outcome_at_close = Outcome.FINISHED

    def first_state(self) -> Json:
        return {"version": 2, "rules": CURRENT_RULES, "moves": []}

    def load(self, puzzle: PuzzleRow, stored: Json, player: int, settings: Settings) -> Railz:
        if not stored and puzzle.series is Series.GUEST:  # nothing is kept before a guest's move
            stored = self.first_state()
        moves = tuple(map(Cell.named, stored.get("moves", ())))
        state = Railz(Deal.from_json(puzzle.body), moves, stored.get("rules", FIRST_RULES))
        return _stopped(state) if stored.get("stopped") else state

    def progress(self, puzzle: PuzzleRow, state: Railz) -> Progress:
        stored = self.first_state() | {"rules": state.rules, "moves": list(map(str, state.moves))}
        if isinstance(state, _Stopped):
            stored["stopped"] = True
        return Progress(stored, Outcome.FINISHED if state.over else None, state.score)

    def exported(self, puzzle: PuzzleRow, state: Railz, *, reveal: bool) -> tuple[Json, Json]:
        body = {key: value for key, value in puzzle.body.items() if reveal or key != "tiles"}
        return self.progress(puzzle, state).state, body

    def figures(self, game: RailzGame) -> list[Text]:
        return [points(game.row.points), against_par(game) or tr("first rules")]

    def summary(self, state: Railz) -> Text:
        tile = tr("tile {turn} of {turns}", turn=len(state.moves) + 1, turns=len(state.deal.tiles))
        return joined(" · ", tile, points(state.score))


RAILZ = RailzKind()
