"""Crossings: whatever goes into an area comes out again, unless it ends there."""

from __future__ import annotations

from collections.abc import Iterator

from ...grid import Cell
from ...logic.lattice import Lattice, spots
from ...logic.techniques import Clues, Wave
from ...messages import Text, all_of, joined, tr, trn
from ..types import Pattern, Technique
from .rule import Argued, Deduction, Rule, Sentence, stated

MOST_NAMED = 8
"""A ragged area with more cells than this is left to the picture."""
CELLS_PER_EFFORT = 6
"""A ragged area is harder to see the larger it is. One made of whole lines is not."""


def find(clues: Clues, wave: Wave) -> Iterator[Deduction]:
    lattice = clues.lattice
    for index in range(len(clues.lines)):
        yield from _there_and_back(clues, index, wave)
    for area in (*lattice.before, *_areas_with_one_way_in(lattice, wave[0] ^ wave[1])):
        smaller = min(area, lattice.cells ^ area, key=int.bit_count)
        yield from _last_side(clues, smaller, wave)


def _areas_with_one_way_in(lattice: Lattice, undecided: int) -> Iterator[int]:
    """The areas that a single open side cuts off: the bridges of a depth-first search."""
    unseen = lattice.spread(undecided & lattice.inner) & lattice.cells
    found: list[int] = []

    def visit(cell: int) -> tuple[int, int]:
        nonlocal unseen
        unseen ^= 1 << cell
        area, edge = 1 << cell, lattice.around[cell] & undecided
        for side in spots(edge):
            if unseen >> (onward := 2 * side - cell) & 1:
                more, its_edge = visit(onward)
                area, edge = area | more, edge ^ its_edge
        if edge.bit_count() == 1:
            found.append(area)
        return area, edge

    while unseen:
        whole = visit(unseen.bit_length() - 1)[0]
        yield from (min(area, whole ^ area, key=int.bit_count) for area in found)
        found.clear()


def _last_side(clues: Clues, area: int, wave: Wave) -> Iterator[Deduction]:
    """The place is the area. A terminal is a join on the grid's border, so the sum is even."""
    lattice, (yes, may) = clues.lattice, wave
    edge = lattice.edge_of(area)
    last = edge & (yes ^ may)
    if last.bit_count() == 1:
        crossed = last if (edge & yes).bit_count() % 2 else 0
        straight = area in lattice.before or lattice.cells ^ area in lattice.before
        effort = 0 if straight else 1 + area.bit_count() // CELLS_PER_EFFORT
        yield Deduction(LAST_SIDE, area, edge ^ last, crossed, last ^ crossed, effort)


def _advise_last_side(clues: Clues, step: Argued) -> Sentence:
    form, one, other, cells = _naming(clues.lattice, step.deduction.place)
    use = (
        tr("Use Crossings on the area from {one} to {other}.", one=one, other=other),
        tr("Use Crossings on the area of {cells}.", cells=cells),
        tr("Use Crossings on the marked area."),
    )
    how = tr(
        "Each time the line goes in it must come out, unless it ends there. "
        "Count the crossings, and find the last open side of its border."
    )
    return Sentence(joined(" ", use[form], how), cells=step.deduction.place)


def _naming(lattice: Lattice, area: int) -> tuple[int, Cell, Cell, Text]:
    """Which form of a sentence names the area (by corners, by cells, or not), and its arguments.

    Each form is a whole sentence, since "the area" changes with its preposition in many languages.
    """
    cells = lattice.cells_of(area)
    first, last = cells[0], cells[-1]
    cols, rows = range(first.col, last.col + 1), range(first.row, last.row + 1)
    is_oblong = cells == [(col, row) for row in rows for col in cols]
    return 0 if is_oblong else 1 if len(cells) <= MOST_NAMED else 2, first, last, all_of(cells)


def odd_or_even(clues: Clues, area: int) -> Sentence:
    """The sentence that says how often the line crosses an area's border."""
    sides = clues.lattice.spread(area)
    form, one, other, cells = _naming(clues.lattice, area)
    match bool(sides >> clues.a & 1), bool(sides >> clues.b & 1):
        case True, True:
            forms = (
                tr(
                    "Both stations are in the area from {one} to {other}, so track crosses "
                    "its border an even number of times.",
                    one=one,
                    other=other,
                ),
                tr(
                    "Both stations are in the area of {cells}, so track crosses "
                    "its border an even number of times.",
                    cells=cells,
                ),
                tr(
                    "Both stations are in the marked area, so track crosses "
                    "its border an even number of times."
                ),
            )
        case False, False:
            forms = (
                tr(
                    "Neither station is in the area from {one} to {other}, so track crosses "
                    "its border an even number of times.",
                    one=one,
                    other=other,
                ),
                tr(
                    "Neither station is in the area of {cells}, so track crosses "
                    "its border an even number of times.",
                    cells=cells,
                ),
                tr(
                    "Neither station is in the marked area, so track crosses "
                    "its border an even number of times."
                ),
            )
        case has_a, _:
            end = "A" if has_a else "B"
            forms = (
                tr(
                    "Only station {end} is in the area from {one} to {other}, so track crosses "
                    "its border an odd number of times.",
                    end=end,
                    one=one,
                    other=other,
                ),
                tr(
                    "Only station {end} is in the area of {cells}, so track crosses "
                    "its border an odd number of times.",
                    end=end,
                    cells=cells,
                ),
                tr(
                    "Only station {end} is in the marked area, so track crosses "
                    "its border an odd number of times.",
                    end=end,
                ),
            )
    return Sentence(forms[form], cells=area)


def _tell_last_side(clues: Clues, step: Argued) -> Iterator[Sentence]:
    lattice, found = clues.lattice, step.deduction
    yield odd_or_even(clues, found.place)
    one, other = lattice.joins_of(found.yes | found.no)[0]
    crossings = (found.rests_on & lattice.inner & step.before[0]).bit_count()
    if found.yes:
        message = trn(
            "It has {count} crossing and one open side, so {one} must join {other}.",
            "It has {count} crossings and one open side, so {one} must join {other}.",
            crossings,
            one=one,
            other=other,
        )
    else:
        message = trn(
            "It has {count} crossing and one open side, so {one} cannot join {other}.",
            "It has {count} crossings and one open side, so {one} cannot join {other}.",
            crossings,
            one=one,
            other=other,
        )
    yield stated(step, message, cells=found.place)


def _there_and_back(clues: Clues, index: int, wave: Wave) -> Iterator[Deduction]:
    """The place is a line with a count of 2, which the track has to cross twice."""
    lattice, (line, count) = clues.lattice, clues.lines[index]
    if count != 2:
        return
    before = lattice.before[index]
    after = lattice.cells ^ before ^ line
    ends = lattice.spread(clues.terminals) & lattice.cells
    beyond = after if ends & before == ends else before if ends & after == ends else 0
    if any(wanted and cells & beyond == cells for cells, wanted in clues.lines):
        along = lattice.spread(line) & ~lattice.edge_of(line)
        if closed := along & (wave[0] ^ wave[1]):
            yield Deduction(THERE_AND_BACK, index, 0, no=closed)


def _advise_there_and_back(clues: Clues, step: Argued) -> Sentence:
    line = clues.lattice.lines[step.deduction.place]
    message = tr(
        "Use Crossings on {line}. How often must the track cross it, and what does its count "
        "leave room for?",
        line=line,
    )
    return Sentence(message, line)


def _tell_there_and_back(clues: Clues, step: Argued) -> Iterator[Sentence]:
    line = clues.lattice.lines[step.deduction.place]
    yield Sentence(
        tr(
            "Both stations are on one side of {line}, so the track must cross it and come back.",
            line=line,
        ),
        line,
    )
    message = tr("That takes both its track cells, so track cannot run along {line}.", line=line)
    yield stated(step, message, line)


_TRY_IT, _PATTERN = Technique.TRY_IT, Pattern.CROSSINGS
LAST_SIDE = Rule(_TRY_IT, _last_side, _advise_last_side, _tell_last_side, 3, _PATTERN)
THERE_AND_BACK = Rule(
    _TRY_IT, _there_and_back, _advise_there_and_back, _tell_there_and_back, 2, _PATTERN
)
