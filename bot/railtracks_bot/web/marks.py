"""Marks as the page names them, and whether an action still does what its player saw it do.

`A1-B1` is track, `wA1-B1` a wall, `xC3` a cross and `oC3` a dot. An action names marks, and not
a version, so that a change elsewhere on the board, or another player's cursor, does not spoil it.
"""

from collections.abc import Iterable
from datetime import datetime
from functools import partial

from railtracks_bot.play.games.interface import AnyGame, GameAction, Json
from railtracks_bot.play.games.tracks_state import TracksState
from railtracks_engine.board import Board
from railtracks_engine.game import Game
from railtracks_engine.grid import Join
from railtracks_engine.history import Change, History, board_of

from .requests import ActionRequest

CHANGES_SENT = 10
"""How far the page can undo or redo without asking."""
_MARKS_SENT = 100


def cell_names(cells: Iterable[object]) -> list[str]:
    return sorted(map(str, cells))


def join_names(joins: Iterable[Join]) -> list[str]:
    return sorted(f"{first}-{second}" for first, second in joins)


def marks_on(board: Board) -> list[str]:
    return [
        *join_names(board.joins),
        *(f"w{name}" for name in join_names(board.walls)),
        *(f"x{name}" for name in cell_names(board.empty)),
        *(f"o{name}" for name in cell_names(board.dots)),
    ]


def undos(game: Game) -> list[Json]:
    """What each press of Undo would change, the first press first."""
    history = game.history
    most = min(CHANGES_SENT, history.pencil_moves) if game.in_pencil else CHANGES_SENT
    return [_written(game, change.inverse) for change in _latest(history.done, most)]


def redos(game: Game) -> list[Json]:
    return [_written(game, change) for change in _latest(game.history.undone, CHANGES_SENT)]


def action_of(asked: ActionRequest) -> GameAction:
    """The action, with a check that it still does what its player saw it do."""
    action = asked.action()
    return action._replace(fits=partial(_fits, asked)) if asked.has_condition else action


async def as_meant(asked: ActionRequest, game: AnyGame, now: datetime) -> GameAction:
    return action_of(asked)


def _fits(asked: ActionRequest, old: object, new: object) -> bool:
    if not (isinstance(old, TracksState) and isinstance(new, TracksState)):
        return True
    before, after = (frozenset(marks_on(state.game.drawn)) for state in (old, new))
    if asked.change is None or asked.is_costly:
        return asked.board == before
    adds, removes = after - before, before - after
    if asked.cells:  # A partner may have done part of it already.
        return adds <= asked.change.adds and removes <= asked.change.removes
    return (adds, removes) == (asked.change.adds, asked.change.removes)


def _latest(stack: str, most: int) -> list[Change]:
    history, found, marks = History(stack), list[Change](), 0
    while history.done and len(found) < most and marks < _MARKS_SENT:
        found.append(history.last_done)
        marks += len(found[-1].added) + len(found[-1].removed)
        history = history.after_undo()
    return found


def _written(game: Game, change: Change) -> Json:
    adds, removes = (board_of(game.puzzle, marks) for marks in (change.added, change.removed))
    return {"adds": marks_on(adds), "removes": marks_on(removes)}
