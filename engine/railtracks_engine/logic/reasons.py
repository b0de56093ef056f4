"""One deduction at a time: what it gives, and what it rests on."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from .lattice import spots
from .techniques import Clues, Wave


class Rule(Enum):
    # Counting: the place is a line.
    FULL_LINE = auto()
    NEEDED_LINE = auto()
    # Only way: the place is a cell.
    ONLY_WAY = auto()
    DEAD_END = auto()
    # No loops: the place is a side.
    LOOP = auto()
    SHORTCUT = auto()
    # Try it opens by assuming something of a side, and ends in one of the breaks below.
    SUPPOSE = auto()
    TOO_MANY = auto()
    TOO_FEW = auto()
    THREE_ENDS = auto()
    STUCK = auto()
    CLOSED_LOOP = auto()
    LINKED_EARLY = auto()


COUNTING = (Rule.FULL_LINE, Rule.NEEDED_LINE)
NO_LOOPS = (Rule.LOOP, Rule.SHORTCUT)
BROKEN_COUNTS = (Rule.TOO_MANY, Rule.TOO_FEW)
BREAKS = (*BROKEN_COUNTS, Rule.THREE_ENDS, Rule.STUCK, Rule.CLOSED_LOOP, Rule.LINKED_EARLY)


class Deduction(NamedTuple):
    rule: Rule
    place: int
    """An index into the lattice's lines, or a spot."""
    rests_on: int
    yes: int = 0
    no: int = 0


def deduce(clues: Clues, rule: Rule, place: int, wave: Wave) -> Deduction | None:
    """What one rule gives at one place, if it gives anything new."""
    if rule in COUNTING:
        found = _at_line(clues, place, wave)
    elif rule in NO_LOOPS:
        found = _at_side(clues, place, wave)
    else:
        found = _at_cell(clues, place, wave)
    return found if found and found.rule is rule else None


def deductions_of(clues: Clues, spot: int, wave: Wave, *, yes: bool) -> list[Deduction]:
    """Every way in which the next wave could give `spot` that value."""
    lattice = clues.lattice
    if spot in lattice.cell_at:
        found = [_at_line(clues, line, wave) for line in lattice.lines_through(spot)]
        found.append(None if yes else _at_cell(clues, spot, wave))
    elif yes:
        found = [_at_cell(clues, cell, wave) for cell in lattice.beside[spot]]
    else:
        found = [_at_side(clues, spot, wave)]
    return [each for each in found if each and (each.yes if yes else each.no) >> spot & 1]


def breaks(clues: Clues, wave: Wave, fresh: int) -> Iterator[Deduction]:
    """Every contradiction in a wave. `fresh` holds the joins made since all was well."""
    lattice, (yes, may) = clues.lattice, wave
    for index, (line, count) in enumerate(clues.lines):
        if (yes & line).bit_count() > count:
            yield Deduction(Rule.TOO_MANY, index, yes & line)
        elif (may & line).bit_count() < count:
            yield Deduction(Rule.TOO_FEW, index, line & ~may)
    for cell in spots(clues.only_way(yes, may)[1] & yes):
        yield Deduction(Rule.STUCK, cell, lattice.around[cell] & ~may | 1 << cell)
    branches = clues.tidy(yes, may)[2]
    for cell in spots(branches):
        yield Deduction(Rule.THREE_ENDS, cell, lattice.around[cell] & yes)
    while fresh and not branches:
        side = fresh.bit_length() - 1
        piece = lattice.connected(1 << side, yes)
        fresh &= ~piece
        length, joins = (piece & lattice.cells).bit_count(), piece & lattice.inner
        if joins.bit_count() == length:
            yield Deduction(Rule.CLOSED_LOOP, side, joins)
        elif piece & clues.terminals == clues.terminals and length < clues.length:
            yield Deduction(Rule.LINKED_EARLY, side, joins)


def _at_line(clues: Clues, index: int, wave: Wave) -> Deduction | None:
    line, count = clues.lines[index]
    track, room = wave[0] & line, wave[1] & line
    if track == room:
        return None
    if track.bit_count() == count:
        return Deduction(Rule.FULL_LINE, index, track, no=room ^ track)
    if room.bit_count() == count:
        return Deduction(Rule.NEEDED_LINE, index, line ^ room, yes=room ^ track)
    return None


def _at_cell(clues: Clues, cell: int, wave: Wave) -> Deduction | None:
    (yes, may), bit, around = wave, 1 << cell, clues.lattice.around[cell]
    ways = around & may
    if yes & bit:
        if ways.bit_count() == 2 and ways & ~yes:
            return Deduction(Rule.ONLY_WAY, cell, around ^ ways | bit, yes=ways & ~yes)
    elif may & bit and ways.bit_count() < 2:
        return Deduction(Rule.DEAD_END, cell, around ^ ways, no=bit)
    return None


def _at_side(clues: Clues, side: int, wave: Wave) -> Deduction | None:
    lattice, (yes, may), bit = clues.lattice, wave, 1 << side
    one, other = lattice.beside[side]
    if not ((yes ^ may) & bit and yes & lattice.around[one] and yes & lattice.around[other]):
        return None
    piece = lattice.connected(1 << one, yes)
    if piece >> other & 1:
        return Deduction(Rule.LOOP, side, piece & lattice.inner, no=bit)
    if piece & clues.terminals:
        both = piece | lattice.connected(1 << other, yes)
        linked = both & clues.terminals == clues.terminals
        if linked and (both & lattice.cells).bit_count() < clues.length:
            return Deduction(Rule.SHORTCUT, side, both & lattice.inner, no=bit)
    return None
