"""Railz! as a kind of game. The deal never leaves the server: front ends draw only `Railz`."""

import random
import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from cachetools import LRUCache

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.puzzles import short_jobs
from railtracks_bot.play.puzzles.maker import PuzzleMaker
from railtracks_bot.play.puzzles.pool import CACHED, Made
from railtracks_bot.store.games import Outcome
from railtracks_bot.store.players import Settings
from railtracks_bot.store.puzzles import PuzzleRow, Series
from railtracks_engine.grid import Cell
from railtracks_engine.messages import Text, tr, trn
from railtracks_engine.railz import CURRENT_RULES, FIRST_RULES, Deal, Railz, deal, par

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
    """None under the first rules. The puzzle must have been through `RailzKind.completed`."""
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


_pars: LRUCache[PuzzleRow, PuzzleRow] = LRUCache(CACHED)
"""Deals that were stored without a par, and the same with one."""


class RailzKind(GameKind[Railz]):
    name = "railz"
    command = "/railz today"
    actions = _ACTIONS
    outcome_at_close = Outcome.FINISHED

    async def make(self, level: str, maker: PuzzleMaker) -> Made:
        dealt = deal(random.Random(secrets.randbits(256)))
        return Made(dealt.to_json() | {"par": await short_jobs.run(par, dealt)})

    async def completed(self, puzzle: PuzzleRow) -> PuzzleRow:
        if "par" in puzzle.body:
            return puzzle
        if puzzle not in _pars:
            found = await short_jobs.run(par, Deal.from_json(puzzle.body))
            _pars[puzzle] = replace(puzzle, body=puzzle.body | {"par": found})
        return _pars[puzzle]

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


RAILZ = RailzKind()
