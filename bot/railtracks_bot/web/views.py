"""A game as the page gets it. The solution is there only once the game is over."""

from collections.abc import Awaitable, Callable, Iterable
from datetime import datetime

from railtracks_bot.play.games.interface import AnyGame, Json
from railtracks_bot.play.games.railz import RAILZ
from railtracks_bot.play.games.tracks import TRACKS, TracksGame, hint_on_show, why_not_won
from railtracks_bot.web import railz_view
from railtracks_engine.formats import puzzle_to_json
from railtracks_engine.grid import Join
from railtracks_engine.hints import Facts, Press
from railtracks_engine.messages import Language


async def written(game: AnyGame, now: datetime, language: Language) -> Json:
    return {
        "game": game.kind.name,
        "title": language.say(game.title),
        "version": game.row.version,
        "outcome": game.row.outcome,
        "seconds": game.played_ms(now) / 1000,
        "hints": game.row.hints,
        **await _WRITERS[game.kind.name](game, language),
    }


async def _tracks(game: TracksGame, language: Language) -> Json:
    state, board, hint = game.state, game.state.board, await hint_on_show(game)
    return {
        "puzzle": puzzle_to_json(board.puzzle),
        "joins": _joins(board.joins),
        "empty": _names(board.empty),
        "dots": _names(board.dots),
        "canUndo": state.game.can_undo,
        "canRedo": state.game.can_redo,
        "notice": language.say(why_not_won(board) or state.said),
        "hint": _hint(hint) if hint else None,
        "known": _facts((state.asked or state.coaching).known(board)),
        "line": list(map(str, state.solution)) if game.over else None,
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


def _names(things: Iterable[object]) -> list[str]:
    return sorted(map(str, things))


def _joins(joins: Iterable[Join]) -> list[str]:
    return sorted(f"{first}-{second}" for first, second in joins)


_WRITERS: dict[str, Callable[[AnyGame, Language], Awaitable[Json]]] = {
    TRACKS.name: _tracks,
    RAILZ.name: railz_view.written,
}
