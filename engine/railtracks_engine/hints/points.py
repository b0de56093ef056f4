"""A proof in the game's own nouns, ready to be worded and drawn."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..grid import Cell, Join, Line
from ..logic.lattice import Lattice, spots
from ..logic.proof import Argued
from ..logic.reasons import BREAKS, BROKEN_COUNTS, COUNTING, NO_LOOPS, Rule
from ..logic.techniques import Clues
from .types import Facts


@dataclass(frozen=True)
class Point:
    """One step of an argument. Each rule fills in only the fields that it speaks of."""

    rule: Rule
    gives: Facts
    trial: Join | None = None
    """The side that a Try it is testing, from its assumption through to its break."""
    line: Line | None = None
    cells: tuple[Cell, ...] = ()
    """Where it applies: a cell, a side's two cells, or the cells of a loop."""
    because: tuple[Cell, ...] = ()
    """A line's track or empty cells, or the cells joined to one with three ends."""
    found: int = 0
    wanted: int = 0
    """With `found`: the cells that a line, or the track from A to B, has and should have."""
    empty_beside: tuple[Cell, ...] = ()
    complete_beside: tuple[Cell, ...] = ()
    closed_beside: tuple[Cell, ...] = ()
    """With the two above, the neighbours that a cell cannot join, by cause."""
    skipped: int = 0
    """The steps left out before this one, to fit a message."""

    @property
    def assumed(self) -> bool:
        return self.trial is not None and self.rule not in BREAKS


def facts_of(lattice: Lattice, yes: int, no: int) -> Facts:
    return Facts(
        frozenset(lattice.cells_of(yes)),
        frozenset(lattice.cells_of(no)),
        frozenset(lattice.joins_of(yes)),
        frozenset(lattice.joins_of(no)),
    )


def points_of(clues: Clues, proof: Sequence[Argued]) -> list[Point]:
    lattice, points = clues.lattice, []
    used = 0
    for step in reversed(proof):
        found = step.deduction
        if found.rule in BREAKS:
            used = 0
        # Under an assumption, a line's other cells would only be noise.
        shown = used if step.trial and found.rule in COUNTING else -1
        gives = facts_of(lattice, found.yes & shown, found.no & shown)
        points.append(
            _located(clues, step, Point(found.rule, gives, lattice.join_at.get(step.trial)))
        )
        used |= found.rests_on | lattice.spread(found.rests_on & lattice.inner & ~step.before[0])
    return points[::-1]


def _located(clues: Clues, step: Argued, point: Point) -> Point:
    lattice, (rule, place, rests_on, *_) = clues.lattice, step.deduction
    if rule in COUNTING or rule in BROKEN_COUNTS:
        line, count = clues.lines[place]
        counted = rests_on if rule in (Rule.FULL_LINE, Rule.TOO_MANY) else line ^ rests_on
        return replace(
            point,
            line=lattice.lines[place],
            because=tuple(lattice.cells_of(rests_on)),
            found=counted.bit_count(),
            wanted=count,
        )
    if place in lattice.cell_at:
        return _at_cell(clues, step, point)
    piece = tuple(lattice.cells_of(lattice.spread(rests_on)))
    side = tuple(lattice.join_at[place])
    length = len({*piece, *side}) if rule in NO_LOOPS else len(piece)
    cells = piece if rule is Rule.CLOSED_LOOP else side
    return replace(point, cells=cells, found=length, wanted=clues.length)


def _at_cell(clues: Clues, step: Argued, point: Point) -> Point:
    lattice, spot, (yes, may) = clues.lattice, step.deduction.place, step.before
    joined, empty, complete, closed = [], [], [], []
    for side in spots(lattice.around[spot] & lattice.inner):
        other = 2 * side - spot
        if yes >> side & 1:
            joined.append(lattice.cell_at[other])
        elif not may >> other & 1:
            empty.append(lattice.cell_at[other])
        elif (lattice.around[other] & yes).bit_count() > 1:
            complete.append(lattice.cell_at[other])
        elif not may >> side & 1:
            closed.append(lattice.cell_at[other])
    return replace(
        point,
        cells=(lattice.cell_at[spot],),
        because=tuple(joined),
        found=(lattice.around[spot] & yes).bit_count(),
        empty_beside=tuple(empty),
        complete_beside=tuple(complete),
        closed_beside=tuple(closed),
    )
