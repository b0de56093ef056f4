"""Each technique and pattern in a file of its own: what it deduces, and how that is told.

To add a rule, fill in a `Rule` and yield its deductions from its pattern's `find`. The checker in
tests/oracles must then learn to read its sentences.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from ...logic.techniques import Clues, Wave
from ..types import Pattern
from . import crossings, last_cell, line_fit
from .counting import FINISHED_LINE, NEEDED_LINE
from .no_loops import LOOP, SHORTCUT
from .only_way import DEAD_END, ONLY_WAY
from .rule import Deduction

FINDERS: Mapping[Pattern, Callable[[Clues, Wave], Iterator[Deduction]]] = {
    Pattern.LAST_CELL: last_cell.find,
    Pattern.CROSSINGS: crossings.find,
    Pattern.LINE_FIT: line_fit.find,
}
"""For each pattern, all that it gives anywhere on the grid."""


def deductions_of(clues: Clues, spot: int, wave: Wave, *, yes: bool) -> Iterator[Deduction]:
    """Every way in which the next wave could give `spot` that value."""
    lattice = clues.lattice
    if spot in lattice.cell_at:
        for index in lattice.lines_through(spot):
            yield from (NEEDED_LINE if yes else FINISHED_LINE).deduce(clues, index, wave)
        if not yes:
            yield from DEAD_END.deduce(clues, spot, wave)
    elif yes:
        for cell in lattice.beside[spot]:
            yield from ONLY_WAY.deduce(clues, cell, wave)
    else:
        yield from LOOP.deduce(clues, spot, wave)
        yield from SHORTCUT.deduce(clues, spot, wave)
