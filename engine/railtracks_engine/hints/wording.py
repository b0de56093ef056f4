"""Every sentence that a hint can say. Plain text, naming cells and lines as the picture does."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..grid import Cell, Join, Line
from ..logic.reasons import BREAKS, Rule
from .points import Point

SOLVED = "This puzzle is solved, so there is nothing left to hint at."
MOST_NAMED = 6
"""More cells or joins than this are quicker to see on the picture than to read."""

_ONWARD = ("Then", "Now", "Next,")


# Tier 1: where to look.


def look_at_line(line: Line) -> str:
    return f"Take a look at {line}."


def look_at_area(corner: Cell, opposite: Cell) -> str:
    return f"Take a look at the area from {corner} to {opposite}."


# Tier 2: which technique.

_ONLY_WAY_NEXT = "Then look for track that has only one way left to go."
_HOW = {
    Rule.FULL_LINE: "Once a line has as many track cells as its count, the rest of it is empty.",
    Rule.NEEDED_LINE: "When a line has no cells to spare, every one that is left holds track.",
    Rule.DEAD_END: "Track needs a way in and a way out, so a cell that is a dead end is empty.",
    Rule.LOOP: "The line never closes on itself, so two ends of the same piece cannot be joined.",
    Rule.SHORTCUT: "The track from A cannot meet the track from B until every count is met.",
}


def use_counting(key: Point, others: Sequence[Line]) -> str:
    also = f" You will need {_listed(others)} as well." if others else ""
    return f"Use Counting on {key.line}. {_HOW[key.rule]}{also} {_ONLY_WAY_NEXT}"


def use_only_way(key: Point) -> str:
    if key.rule is Rule.DEAD_END:
        return f"Use Only way here. {_HOW[key.rule]} {_ONLY_WAY_NEXT}"
    if key.found:
        return (
            "Use Only way here. Track never just stops, so every loose end must carry on. "
            "One of them has only one way left to go."
        )
    return (
        "Use Only way here. Track needs a way in and a way out. "
        "One cell that must hold track has only two sides left to use."
    )


def use_no_loops(key: Point, lines: Sequence[Line]) -> str:
    also = f" It helps to count {_listed(lines)} too." if lines else ""
    return f"Use No loops here. {_HOW[key.rule]}{also} {_ONLY_WAY_NEXT}"


def use_try_it(key: Point, cell: Cell, lines: Sequence[Line], trials: int) -> str:
    first = f" First use Counting on {_listed(lines)}." if lines else ""
    idea = "crosses it" if key.gives.joined else "does not cross it"
    again = {1: "", 2: " You will need a second Try it after that."}.get(
        trials, " You will need a few more Try its after that."
    )
    return (
        f"Use Try it at {cell}.{first} Pick a side of {cell}, suppose that track {idea}, and "
        f"follow what must happen next. If a rule breaks, the opposite is true.{again}"
    )


NO_TECHNIQUE = (
    "None of the four techniques gives a join here: this puzzle takes deeper trial and error. "
    "The next hint will reveal one join."
)


# Tier 3: the argument, and the join.


def revealed(start: Cell, end: Cell) -> str:
    return (
        f"The four techniques cannot go on, so here is a join from the solution.\n{_do(start, end)}"
    )


def argument(points: Sequence[Point], start: Cell, end: Cell, *, terse: bool) -> str:
    """A numbered line for each point. A terse one leaves out what the picture shows."""
    lines, since_assumption = [], 0
    for number, point in enumerate(points, 1):
        if point.skipped:
            sentence = _summary(point)
        elif point.rule is Rule.SUPPOSE:
            sentence, since_assumption = f"Suppose {_supposed(point)}.", 0
        elif point.rule in BREAKS:
            sentence = f"But now {_broken(point, terse)}. {_conclusion(point)}"
        else:
            sentence = _briefly(point) if terse else _deduced(point)
            if point.assumed:
                sentence = f"{_ONWARD[since_assumption % len(_ONWARD)]} {sentence}"
                since_assumption += 1
        lines.append(f"{number}. {sentence[0].upper()}{sentence[1:]}")
    return "\n".join([*lines, _do(start, end)])


def _do(start: Cell, end: Cell) -> str:
    return f"Join {start} to {end}."


def _supposed(point: Point) -> str:
    one, other = point.cells
    return f"{one} joins {other}" if point.gives.joined else f"{one} does not join {other}"


def _conclusion(point: Point) -> str:
    assert point.trial
    one, other = point.trial
    return f"So {one} {'must' if point.gives.joined else 'cannot'} join {other}."


def _deduced(point: Point) -> str:
    match point.rule:
        case Rule.FULL_LINE if not point.wanted:
            return f"{point.line} has a count of 0, so all of it is empty."
        case Rule.FULL_LINE:
            has = f"has its {_track_cells(point.wanted)}{_aside(point.because)}"
            return f"{point.line} {has}, so {_outcome(point)}."
        case Rule.NEEDED_LINE if not point.because:
            return f"{point.line} needs all {point.wanted} of its cells, so {_outcome(point)}."
        case Rule.NEEDED_LINE:
            needs = f"needs {_track_cells(point.wanted)} and has only {point.wanted} to choose from"
            return f"{point.line} {needs}{_empty_aside(point.because)}, so {_outcome(point)}."
        case Rule.DEAD_END:
            cell = point.cells[0]
            return f"track in {cell} would be a dead end{_blocked(point)}, so {cell} is empty."
        case Rule.ONLY_WAY:
            return _only_way(point)
    one, other = point.cells
    harm = "close a loop" if point.rule is Rule.LOOP else f"link A to B {_too_soon(point)}"
    return f"joining {one} to {other} would {harm}, so that side is closed."


def _only_way(point: Point) -> str:
    cell = point.cells[0]
    ways = _listed(f"{cell.side_towards(onto)} to {onto}" for onto in _onward(point))
    if point.found:
        return f"the track in {cell} can only go {ways}{_blocked(point)}."
    if point.assumed:  # after "Then", "holds track" would read as a result of the assumption
        return f"the track in {cell} can only run {ways}{_blocked(point)}."
    return f"{cell} holds track, which can only run {ways}{_blocked(point)}."


def _briefly(point: Point) -> str:
    match point.rule:
        case Rule.FULL_LINE | Rule.NEEDED_LINE:
            return f"by the count of {point.line}, {_outcome(point)}."
        case Rule.DEAD_END:
            return f"{point.cells[0]} is a dead end, so empty."
        case Rule.ONLY_WAY:
            return f"{point.cells[0]} must join {_listed(_onward(point))}."
    harm = "a loop" if point.rule is Rule.LOOP else "A to B too soon"
    return f"{point.cells[0]} cannot join {point.cells[1]} ({harm})."


def _broken(point: Point, terse: bool) -> str:
    match point.rule:
        case Rule.TOO_MANY:
            has = _track_cells(point.found) + ("" if terse else _aside(point.because))
            return f"{point.line} has {has}, and its count is only {point.wanted}"
        case Rule.TOO_FEW:
            room = f"room for only {point.found}" if point.found else "no room"
            why = "" if terse else _empty_aside(point.because)
            return f"{point.line} needs {_track_cells(point.wanted)} and has {room}{why}"
        case Rule.THREE_ENDS:
            ends = "three" if point.found == 3 else "four"
            return f"{point.cells[0]} has {ends} ends, and track never branches"
        case Rule.STUCK:
            return (
                f"the track in {point.cells[0]} is at a dead end{'' if terse else _blocked(point)}"
            )
        case Rule.CLOSED_LOOP:
            return f"the track through {point.cells[0]} closes into a loop"
    return f"A is linked to B {_too_soon(point)}"


def _summary(point: Point) -> str:
    """Stands for steps that do not fit in the message."""
    if point.trial is None:
        return f"{point.skipped} steps, too many to list, prove what is marked on the picture."
    one, other = point.trial
    idea = f"not joining {one} to {other}" if point.gives.joined else f"joining {one} to {other}"
    return f"Try {idea}: in the end {_broken(point, terse=True)}. {_conclusion(point)}"


def _onward(point: Point) -> list[Cell]:
    return sorted({cell for join in point.gives.joined for cell in join} - {point.cells[0]})


def _outcome(point: Point) -> str:
    if point.gives.empty:
        return _are(sorted(point.gives.empty), "is empty", "are empty")
    return _are(sorted(point.gives.track), "holds track", "hold track")


def _blocked(point: Point) -> str:
    causes = []
    if point.empty_beside:
        causes.append(_are(point.empty_beside, "is empty", "are empty"))
    if point.complete_beside:
        causes.append(_are(point.complete_beside, "has both its ends", "have both their ends"))
    if point.closed_beside:
        sides = "side" if len(point.closed_beside) == 1 else "sides"
        causes.append(f"the {sides} towards {_are(point.closed_beside, 'is closed', 'are closed')}")
    return f" ({'; '.join(causes) or 'it is in a corner'})"


def _too_soon(point: Point) -> str:
    return f"too soon, with only {point.found} of the {point.wanted} track cells"


# Mistakes.


def wrong_track(joins: Sequence[Join], *, more: bool) -> str:
    if len(joins) == 1:
        what = f"The track from {joins[0].first} to {joins[0].second} is not"
    else:
        rest = len(joins) - MOST_NAMED
        named = [*joins[:MOST_NAMED], f"{rest} more"] if rest > 1 else joins
        what = f"The joins {_listed(named)} are not"
    them = "it" if len(joins) == 1 else "them"
    return f"{what} part of the solution. Take {them} out before you go on.{_more(more)}"


def wrong_cross(cell: Cell, *, more: bool) -> str:
    return f"{cell} is marked ×, but the line does run through it. Clear that mark.{_more(more)}"


def wrong_dot(cell: Cell, *, more: bool) -> str:
    return (
        f"{cell} is marked ●, but the line does not run through it. Clear that mark.{_more(more)}"
    )


def _more(more: bool) -> str:
    return "\nSomething else is off too, so check what you built on this." if more else ""


# Phrases.


def _listed(things: Iterable[object]) -> str:
    *most, last = map(str, things)
    return f"{', '.join(most)} and {last}" if most else last


def _are(cells: Sequence[Cell], singular: str, plural: str) -> str:
    return f"{_listed(cells)} {singular if len(cells) == 1 else plural}"


def _track_cells(count: int) -> str:
    return f"{count} track cell{'' if count == 1 else 's'}"


def _aside(cells: Sequence[Cell]) -> str:
    return f" ({_listed(cells)})" if len(cells) <= MOST_NAMED else ""


def _empty_aside(cells: Sequence[Cell]) -> str:
    return f" ({_are(cells, 'is empty', 'are empty')})" if len(cells) <= MOST_NAMED else ""
