"""The stored and exported forms of a Rail Tracks game. Keys never change.

    {"version": 2, "board": "-A1 xC3@1", "players": [{"cursor": "B1", "done": "A1 B1//-A1;"}, {}]}

A player's number is their index in `players`. Empty values are left out, so many players take
little room. railtracks_engine/history.py explains the text of marks and changes.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from railtracks_engine.game import Game
from railtracks_engine.grid import Cell
from railtracks_engine.hints import Coaching
from railtracks_engine.history import (
    JOINS,
    WALLS,
    Change,
    History,
    Sign,
    read_marks,
    read_stack,
    within_budget,
    write_marks,
)
from railtracks_engine.moves import Action, Edit, read_move, write_move
from railtracks_engine.pad import Pad
from railtracks_engine.puzzle import Puzzle
from railtracks_engine.record import Record
from railtracks_engine.solver import Solution

from .sharing import Sharing
from .tracks_state import TracksState

VERSION = 2

State = Mapping[str, Any]
Pads = Mapping[int, Pad]


def read_state(puzzle: Puzzle, solution: Solution, saved: State, player: int = 0) -> TracksState:
    """`saved` is what `write_state` gave, or empty for a new game. Players count up from 0."""
    if not saved:
        return TracksState(Game(puzzle, player=player), solution, Pad(puzzle.a.cell))
    saved = _upgraded(puzzle, saved)
    game, pads = _read_board(puzzle, saved, player)
    reading = saved.get("reading", {})
    return TracksState(
        game,
        solution,
        pads.pop(player, Pad(puzzle.a.cell)),
        coaching=Coaching.from_json(saved["coaching"]),
        asked=None if saved["asked"] is None else Coaching.from_json(saved["asked"]),
        asker=reading.get("asker", 0),
        asked_on=read_marks(reading["board"]) if "board" in reading else None,
        steps=dict(reading.get("steps", ())),
        sharing=Sharing.from_json(saved["sharing"]) if "sharing" in saved else None,
        record=Record(saved.get("record", "")),
        hints=saved["hints"],
        gave_up=saved["gave_up"],
        other_pads=pads,
    )


def write_state(state: TracksState) -> dict[str, Any]:
    board = _write_board(state.game, {**state.other_pads, state.player: state.pad})
    optional = {
        "reading": _reading(state),
        "sharing": state.sharing and state.sharing.to_json(),
        "record": state.record.text,
    }
    present = {key: value for key, value in optional.items() if value}
    return board | _progress(state) | _hints_told(state) | present


def export_state(state: TracksState) -> dict[str, Any]:
    """This player's part. What hints have proved is left out while it could still help."""
    told = _hints_told(state) if state.over else {}
    record = {"record": state.record.text} if state.record.text else {}
    return _export_board(state.game, state.pad) | _progress(state) | told | record


def _reading(state: TracksState) -> dict[str, Any]:
    saved: dict[str, Any] = {"asker": state.asker, "steps": [*map(list, state.steps.items())]}
    board = {} if state.asked_on is None else {"board": write_marks(state.asked_on)}
    return {key: value for key, value in saved.items() if value} | board


def _progress(state: TracksState) -> dict[str, Any]:
    return {"hints": dict(state.hints), "gave_up": state.gave_up}


def _hints_told(state: TracksState) -> dict[str, Any]:
    asked = None if state.asked is None else state.asked.to_json()
    return {"coaching": state.coaching.to_json(), "asked": asked}


def _write_board(game: Game, pads: Pads) -> dict[str, Any]:
    by_number = map(pads.get, range(max(pads) + 1))
    return {
        "version": VERSION,
        "board": write_marks(game.marks),
        "auto_crossed": _names(sorted(game.auto_crossed)),
        "players": [_write_player(*player) for player in zip_longest(by_number, game.histories)],
    }


def _read_board(puzzle: Puzzle, state: State, player: int) -> tuple[Game, dict[int, Pad]]:
    players = state["players"]
    histories = tuple(
        History(p.get("done", ""), p.get("undone", ""), p.get("pencil", ""), p.get("pencilled", 0))
        for p in players
    )
    crossed = frozenset(_cells(state["auto_crossed"]))
    pads = {number: _read_pad(saved) for number, saved in enumerate(players) if "cursor" in saved}
    return Game(puzzle, read_marks(state["board"]), histories, player, crossed), pads


def _upgraded(puzzle: Puzzle, state: State) -> State:
    """The first release stored one player's moves and an undo position, with no version."""
    if "version" in state:
        return state
    game = _replayed(puzzle, tuple(state["moves"]), state["position"])
    stroke = tuple(map(Cell.named, state["stroke"]))
    pad = Pad(Cell.named(state["cursor"]), state["pen_down"], stroke, state["stroke_is_move"])
    return {**state, **_write_board(game, {0: pad})}


@lru_cache(maxsize=32)  # an old game that is only looked at is never saved in the new form
def _replayed(puzzle: Puzzle, moves: tuple[str, ...], at: int) -> Game:
    marks, changes = [Game(puzzle).marks], []
    for move in moves:
        played = Game(puzzle, marks[-1]).play(read_move(move))
        marks.append(played.marks)
        changes.append(played.history.done)
    history = History("".join(changes[:at]), "".join(reversed(changes[at:])))
    return Game(puzzle, marks[at], within_budget([history]))


def _export_board(game: Game, pad: Pad) -> dict[str, Any]:
    """One player's moves, under the keys of the first release.

    Whatever they drew before their oldest remembered move is given as one first move.
    """
    done, undone = read_stack(game.history.done), read_stack(game.history.undone)
    marks = game.marks
    for change in reversed(done):
        marks = change.inverse.made_on(marks)
    if earlier := frozenset(mark for mark in marks if mark.player == game.player):
        done.insert(0, Change(added=earlier))
    return {
        "moves": [_as_move(change) for change in (*done, *reversed(undone))],
        "position": len(done),
        "cursor": str(pad.cursor),
        "pen_down": pad.pen_down,
        "stroke": list(map(str, pad.stroke)),
        "stroke_is_move": pad.stroke_is_move,
        "pencil": game.in_pencil,
    }


_DRAWN_BY = {
    Sign.CROSS: Action.CROSS,
    **dict.fromkeys(JOINS, Action.LAY),
    **dict.fromkeys(WALLS, Action.WALL),
    Sign.DOT: Action.DOT,
}


def _as_move(change: Change) -> str:
    """Laying track and marking a cell replace its mark, so that needs no `clear` of its own."""
    drawn_on = {cell for mark in change.added if mark.sign not in WALLS for cell in mark.cells}
    edits = [
        Edit(Action.LIFT if len(mark.cells) == 2 else Action.CLEAR, mark.cells)
        for mark in sorted(change.removed)
        if len(mark.cells) == 2 or mark.cell not in drawn_on
    ]
    for sign, action in _DRAWN_BY.items():
        edits += (Edit(action, mark.cells) for mark in sorted(change.added) if mark.sign is sign)
    return write_move(tuple(edits))


def _write_player(pad: Pad | None, history: History | None) -> dict[str, Any]:
    if pad is None:
        return {}
    history = history or History()
    saved = {
        "cursor": str(pad.cursor),
        "pen_up": not pad.pen_down,
        "stroke": _names(pad.stroke),
        "stroke_is_move": pad.stroke_is_move,
        "walling": pad.walling,
        "done": history.done,
        "undone": history.undone,
        "pencil": history.pencil,
        "pencilled": history.pencil_moves,
    }
    return {key: value for key, value in saved.items() if value}


def _read_pad(saved: State) -> Pad:
    return Pad(
        Cell.named(saved["cursor"]),
        pen_down="pen_up" not in saved,
        stroke=_cells(saved.get("stroke", "")),
        stroke_is_move="stroke_is_move" in saved,
        walling="walling" in saved,
    )


def _names(cells: Iterable[Cell]) -> str:
    return " ".join(map(str, cells))


def _cells(names: str) -> tuple[Cell, ...]:
    return tuple(map(Cell.named, names.split()))
