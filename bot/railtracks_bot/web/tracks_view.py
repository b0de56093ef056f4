"""A game of Rail Tracks as the page gets it. The solution is there only once it can help nobody."""

from collections.abc import Iterable

from railtracks_bot.play.games.interface import Json
from railtracks_bot.play.games.titles import ALL_LESSONS
from railtracks_bot.play.games.topics import needed_help_with
from railtracks_bot.play.games.tracks import (
    TracksGame,
    hint_on_show,
    why_not_won,
)
from railtracks_bot.play.jobs import Jobs
from railtracks_bot.store.puzzles import Series
from railtracks_engine.formats import puzzle_to_json
from railtracks_engine.grid import Line
from railtracks_engine.hints import Facts, Press, Remark
from railtracks_engine.messages import Language

from .marks import cell_names, join_names, marks_on, written_history
from .puzzle_codes import code_of

_SENDABLE = (Series.PRACTICE, Series.CUSTOM)


async def written(game: TracksGame, language: Language, jobs: Jobs) -> Json:
    state, board, hint = game.state, game.state.board, await hint_on_show(game, jobs)
    lesson = ALL_LESSONS[game.puzzle.name] if game.puzzle.series is Series.LESSON else None
    has_line = board.solved or (game.over and not game.sealed)
    topics = [] if lesson else needed_help_with(state.hints)
    return {
        "puzzle": puzzle_to_json(board.puzzle),
        "code": code_of(board.puzzle) if game.puzzle.series in _SENDABLE else None,
        "practiceSize": game.puzzle.size,
        "joins": join_names(board.joins),
        "walls": join_names(board.walls),
        "empty": cell_names(board.empty),
        "dots": cell_names(board.dots),
        "autoCross": state.auto_cross,
        "autoCrossed": cell_names(state.game.auto_crossed),
        "pencilled": marks_on(state.game.pencilled),
        "cursor": str(state.pad.cursor),
        "history": written_history(state.game.history),
        "notice": language.say(why_not_won(board) or state.said),
        "lesson": lesson and language.say(lesson.message),
        "hint": _hint(hint, language) if hint else None,
        "hintIsFree": not hint.next_is_fresh if hint else state.coaching.is_free(board),
        "helpedWith": {topic.value: state.hints[topic] for topic in topics},
        "known": written_facts((state.asked or state.coaching).known(board)),
        "line": list(map(str, state.solution)) if has_line else None,
    }


def _hint(press: Press, language: Language) -> Json:
    """`parts` is what the page shows, one at a time."""
    whole = Remark(press.message, press.highlight)
    named = press.pattern or press.technique
    return written_remark(whole, language) | {
        "tier": press.tier,
        "tiers": press.tiers,
        "name": language.say(named.label) if named and press.tier > 1 else None,
        "canGoBack": press.technique is None,
        "parts": [written_remark(part, language) for part in press.steps or [whole]],
    }


def written_remark(remark: Remark, language: Language) -> Json:
    shown = remark.highlight
    return {
        "text": language.say(remark.message),
        "lineIds": _line_ids(shown.lines),
        "cells": cell_names(shown.cells),
        "steps": [
            {"number": step.number, "cell": str(step.cell), "assumed": step.assumed}
            | written_facts(step.facts)
            for step in shown.steps
        ],
        "brokenLineIds": _line_ids(shown.broken_lines),
        "brokenCells": cell_names(shown.broken_cells),
        "join": join_names([shown.join] if shown.join else []),
        "wrongJoins": join_names(shown.wrong_joins),
        "wrongCells": cell_names(shown.wrong_cells),
        "wrongWalls": join_names(shown.wrong_walls),
    }


def _line_ids(lines: Iterable[Line]) -> list[Json]:
    return [{"axis": line.axis.value, "at": line.at} for line in sorted(lines)]


def written_facts(facts: Facts) -> Json:
    cells = {"track": cell_names(facts.track), "empty": cell_names(facts.empty)}
    return cells | {"joined": join_names(facts.joined), "closed": join_names(facts.closed)}
