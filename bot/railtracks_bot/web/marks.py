"""Marks as the page names them, and whether an action still does what its player saw it do.

`A1-B1` is track, `wA1-B1` a wall, `xC3` a cross and `oC3` a dot. An action names marks, and not
a version, so that a change elsewhere on the board, or another player's cursor, does not spoil it.
"""

from collections.abc import Iterable
from datetime import datetime

from railtracks_bot.play.games.interface import AnyGame, GameAction, Json
from railtracks_bot.play.games.tracks import TRACKS
from railtracks_engine.board import Board
from railtracks_engine.errors import RailTracksError
from railtracks_engine.game import Game
from railtracks_engine.grid import Join
from railtracks_engine.history import Change, History, board_of

from .requests import ActionRequest

CHANGES_SENT = 10
"""How far the page can undo or redo without asking."""
_MARKS_SENT = 100
_NO_VERSION = -1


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


async def as_meant(asked: ActionRequest, game: AnyGame, now: datetime) -> GameAction:
    """The action, tied to the game's version if it fits that game, and else to none at all."""
    action = asked.action()
    if game.kind is not TRACKS or not asked.has_condition:
        return action
    fits = await _fits(asked, game, now)
    return action._replace(version=game.row.version if fits else _NO_VERSION)


async def _fits(asked: ActionRequest, game: AnyGame, now: datetime) -> bool:
    before = _drawn(game.state.game)
    if asked.change is None or asked.is_costly:
        return asked.board == before
    try:
        after = _drawn((await game.after(asked.action(), now)).state.game)
    except RailTracksError:
        return False
    return (after - before, before - after) == (asked.change.adds, asked.change.removes)


def _drawn(game: Game) -> frozenset[str]:
    """Without the crosses that finished lines get by themselves."""
    return frozenset(marks_on(board_of(game.puzzle, game.marks)))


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
