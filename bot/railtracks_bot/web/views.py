"""A game as the page gets it. The solution is there only once the game is over."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from railtracks_bot.play.games.railz import RailzView
from railtracks_bot.play.games.service import LoadedGame
from railtracks_bot.play.games.titles import title_of, why_not_won
from railtracks_bot.play.games.tracks import View
from railtracks_engine.formats import puzzle_to_json
from railtracks_engine.grid import Join, piece_name
from railtracks_engine.hints import Facts, Press
from railtracks_engine.railz import TILES, Tile

Json = dict[str, Any]


def written(view: View | RailzView, now: datetime) -> Json:
    game = _railz(view) if isinstance(view, RailzView) else _tracks(view)
    return _common(view.seat, now) | game


def _common(seat: LoadedGame, now: datetime) -> Json:
    record = seat.record
    return {
        "title": title_of(seat.entry),
        "version": record.version,
        "outcome": record.outcome,
        "seconds": ((record.finished_at or now) - record.started_at).total_seconds(),
        "hints": record.hints,
    }


def _tracks(view: View) -> Json:
    sitting, board = view.sitting, view.sitting.board
    return {
        "game": "tracks",
        "puzzle": puzzle_to_json(board.puzzle),
        "joins": _joins(board.joins),
        "empty": _names(board.empty),
        "dots": _names(board.dots),
        "canUndo": sitting.game.can_undo,
        "canRedo": sitting.game.can_redo,
        "notice": why_not_won(board) or sitting.said,
        "hint": _hint(view.hint) if view.hint else None,
        "known": _facts((sitting.asked or sitting.coaching).known(board)),
        "line": list(map(str, sitting.solution)) if sitting.over else None,
    }


def _hint(press: Press) -> Json:
    shown = press.highlight
    return {
        "tier": press.tier,
        "tiers": press.tiers,
        "text": press.text,
        "lines": _names(shown.lines),
        "cells": _names(shown.cells),
        "steps": [
            {"number": step.number, "cell": str(step.cell), "assumed": step.assumed}
            | _facts(step.facts)
            for step in shown.steps
        ],
        "brokenLines": _names(shown.broken_lines),
        "brokenCells": _names(shown.broken_cells),
        "join": _joins([shown.join] if shown.join else []),
        "wrongJoins": _joins(shown.wrong_joins),
        "wrongCells": _names(shown.wrong_cells),
    }


def _facts(facts: Facts) -> Json:
    cells = {"track": _names(facts.track), "empty": _names(facts.empty)}
    return cells | {"joined": _joins(facts.joined), "closed": _joins(facts.closed)}


def _railz(view: RailzView) -> Json:
    game, loop = view.game, view.game.last_loop
    return {
        "game": "railz",
        "board": {str(cell): _tile(tile) for cell, tile in game.board.items()},
        "next": _tile(game.next_tile) if game.next_tile else None,
        "deck": [[*_tile(tile), tile in game.to_come] for tile in TILES],
        "turn": len(game.moves),
        "turns": len(game.deal.tiles),
        "cycle": [game.cycle, game.cycles],
        "score": game.score,
        "loop": loop
        and {"points": loop.points, "tiles": {str(c): _tile(t) for c, t in loop.tiles.items()}},
    }


def _tile(tile: Tile) -> list[str]:
    return [piece_name(tile.piece), tile.kind]


def _names(things: Iterable[object]) -> list[str]:
    return sorted(map(str, things))


def _joins(joins: Iterable[Join]) -> list[str]:
    return sorted(f"{first}-{second}" for first, second in joins)
