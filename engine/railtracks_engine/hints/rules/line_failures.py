"""Why the other ways to finish a line fail, for Line fit.

A line with eight blank cells can be finished in up to 70 ways, far too many to go through. But
most fail for one of a few local reasons, such as using A6 without A5. So one failure can stand
for many ways, and a few failures cover them all.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from ...logic.lattice import Lattice, mask_of, spots
from ...logic.techniques import Clues, Wave


class Scope(Enum):
    """Which ways a failure stands for."""

    GROUP = auto()  # all that have the `used` cell, if there is one, and none of the `unused`
    EACH = auto()  # the line needs one cell, and these are the ways that take one of the `used`
    WAY = auto()  # the one that takes exactly the `used` cells


class Failure(NamedTuple):
    """Ways to finish a line that fail for one reason. The numbers are bitboards."""

    scope: Scope
    used: int
    unused: int
    dead_ends: int
    """Where the track gets stuck, or 0 if the way fails only by Crossings."""
    joins: int = 0
    """The track that the way forces first."""


def failures(clues: Clues, index: int, wave: Wave, ways: tuple[Wave, ...]) -> tuple[Failure, ...]:
    """A few failures that cover every choice of blank cells but `ways`. Dead ends come first."""
    lattice, (line, count) = clues.lattice, clues.lines[index]
    yes, may = (each & (line | lattice.spread(line)) for each in wave)
    fitting = frozenset(surely & line & ~yes for surely, _ in ways)
    return _cover(lattice, line, count - (yes & line).bit_count(), (yes, may), fitting)


@lru_cache(maxsize=2048)
def _cover(
    lattice: Lattice, line: int, wanted: int, wave: Wave, fitting: frozenset[int]
) -> tuple[Failure, ...]:
    """Takes the group that covers most, until each of the ways that are left stands alone."""
    left = set(map(mask_of, combinations(spots((wave[0] ^ wave[1]) & line), wanted))) - fitting
    covers = {
        group: {way for way in left if way & (group.used | group.unused) == group.used}
        for group in _groups(lattice, line, wave)
    }
    found = []
    while covers:
        best = max(covers, key=lambda group: len(covers[group] & left))
        if len(covered := covers.pop(best) & left) < 2:
            break
        found.append(best)
        left -= covered
    singles = [_played_out(lattice, line, way, wave) for way in sorted(left)]
    alike = [way for way in singles if way.dead_ends == way.used and not way.joins]
    if len(alike) > 2:
        cells = sum(way.used for way in alike)
        found.append(Failure(Scope.EACH, cells, 0, cells))
        singles = [way for way in singles if way not in alike]
    return (*found, *sorted(singles, key=lambda way: not way.dead_ends))


def _groups(lattice: Lattice, line: int, wave: Wave) -> Iterator[Failure]:
    """For each cell, the blank neighbours in the line without which it would be a dead end."""
    yes, may = wave
    for cell in spots(may & line):
        exits, bit = lattice.around[cell] & may, 1 << cell
        neighbours = lattice.spread(exits) & line & ~yes & ~bit
        for unused in combinations(spots(neighbours), max(exits.bit_count() - 1, 0)):
            yield Failure(Scope.GROUP, bit & ~yes, mask_of(unused), bit)


def _played_out(lattice: Lattice, line: int, way: int, wave: Wave) -> Failure:
    """Follows Only way along the line, a cell at a time, until one is stuck or none is forced."""
    unused, around = (wave[0] ^ wave[1]) & line ^ way, lattice.around
    yes, may = wave[0] | way, wave[1] ^ unused
    while True:
        full = mask_of(cell for cell in spots(yes & line) if (around[cell] & yes).bit_count() == 2)
        may = may & ~lattice.spread(full | unused) | yes
        exits = {cell: around[cell] & may for cell in spots(yes & line)}
        stuck = next((1 << cell for cell, sides in exits.items() if sides.bit_count() < 2), 0)
        forced = [sides for sides in exits.values() if sides.bit_count() == 2 and sides & ~yes]
        if stuck or not forced:
            return Failure(Scope.WAY, way, unused, stuck, yes & ~wave[0] & lattice.inner)
        yes |= forced[0]
