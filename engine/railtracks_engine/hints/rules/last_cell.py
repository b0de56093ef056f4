"""Last cell: a line has one track cell left to place, or one empty cell. The place is the line.

A blank cell is one that is not yet known to be track or empty.
"""

from __future__ import annotations

from collections.abc import Iterator

from ...logic.lattice import spots
from ...logic.techniques import Clues, Wave
from ...messages import all_of, tr, trn
from ..types import Pattern, Technique
from .rule import Argued, Deduction, Rule, Sentence, stated


def find(clues: Clues, wave: Wave) -> Iterator[Deduction]:
    for index, (line, count) in enumerate(clues.lines):
        if (wave[0] & line).bit_count() == count - 1:
            for rule in (TAKES_TWO, RUNS_ON, NO_PAIR):
                yield from rule.deduce(clues, index, wave)
        yield from _empties_two(clues, index, wave)


def _blanks_for_one(clues: Clues, index: int, wave: Wave) -> int:
    """The line's blank cells, if exactly one of them holds track."""
    line, count = clues.lines[index]
    return (wave[0] ^ wave[1]) & line if (wave[0] & line).bit_count() == count - 1 else 0


def _needs_one_of(clues: Clues, cell: int, others: int, may: int) -> bool:
    """Whether track in the cell would be a dead end unless it joined one of `others`."""
    lattice = clues.lattice
    return (lattice.around[cell] & may & ~lattice.spread(others)).bit_count() < 2


def _takes_two(clues: Clues, index: int, wave: Wave) -> Iterator[Deduction]:
    lattice, (yes, may), blanks = clues.lattice, wave, _blanks_for_one(clues, index, wave)
    for cell in spots(blanks):
        around = lattice.around[cell]
        if (around & may).bit_count() > 1 and _needs_one_of(clues, cell, blanks ^ 1 << cell, may):
            rests_on = yes & clues.lines[index][0] | around & ~may
            yield Deduction(TAKES_TWO, index, rests_on, no=1 << cell)


def _tell_takes_two(clues: Clues, step: Argued) -> Iterator[Sentence]:
    line = clues.lattice.lines[step.deduction.place]
    message = tr(
        "{line:capital} needs one more track cell, but track through {cell} would add two, "
        "so {cell} is empty.",
        line=line,
        cell=clues.lattice.cells_of(step.deduction.no)[0],
    )
    yield stated(step, message, line)


def _loose_ends(clues: Clues, index: int, wave: Wave) -> Iterator[int]:
    """The track cells that cannot go on without the line's last track cell."""
    if blanks := _blanks_for_one(clues, index, wave):
        track = spots(wave[0] & clues.lines[index][0])
        yield from (cell for cell in track if _needs_one_of(clues, cell, blanks, wave[1]))


def _runs_on(clues: Clues, index: int, wave: Wave) -> Iterator[Deduction]:
    lattice, (yes, may), line = clues.lattice, wave, clues.lines[index][0]
    for cell in _loose_ends(clues, index, wave):
        if far := (yes ^ may) & line & ~lattice.neighbours[cell]:
            yield Deduction(RUNS_ON, index, yes & line | lattice.around[cell] & ~may, no=far)


def _tell_runs_on(clues: Clues, step: Argued) -> Iterator[Sentence]:
    lattice, found = clues.lattice, step.deduction
    ends = _loose_ends(clues, found.place, step.before)
    end = next(cell for cell in ends if not lattice.neighbours[cell] & found.no)
    line, cells = lattice.lines[found.place], lattice.cells_of(found.no)
    message = trn(
        "{line:capital} needs one more track cell, and {end} is a dead end without it, "
        "so {cells} is empty.",
        "{line:capital} needs one more track cell, and {end} is a dead end without it, "
        "so {cells} are empty.",
        len(cells),
        line=line,
        end=lattice.cell_at[end],
        cells=all_of(cells),
    )
    yield stated(step, message, line)


def _no_pair(clues: Clues, index: int, wave: Wave) -> Iterator[Deduction]:
    lattice, blanks = clues.lattice, _blanks_for_one(clues, index, wave)
    if between := lattice.spread(blanks) & ~lattice.edge_of(blanks) & wave[1]:
        yield Deduction(NO_PAIR, index, wave[0] & clues.lines[index][0], no=between)


def _tell_no_pair(clues: Clues, step: Argued) -> Iterator[Sentence]:
    line = clues.lattice.lines[step.deduction.place]
    message = tr(
        "{line:capital} needs one more track cell, so its blank cells cannot join each other.",
        line=line,
    )
    yield stated(step, message, line)


def _advise_last_track(clues: Clues, step: Argued) -> Sentence:
    line = clues.lattice.lines[step.deduction.place]
    message = tr(
        "Use Last cell on {line}. When it needs just one more track cell, you can rule out "
        "anything that would add two.",
        line=line,
    )
    return Sentence(message, line)


def _leaning_on(clues: Clues, cell: int, line: int, wave: Wave) -> Iterator[int]:
    """The blank neighbours in the line that would be dead ends if the cell were empty."""
    blanks = clues.lattice.neighbours[cell] & line & (wave[0] ^ wave[1])
    return (other for other in spots(blanks) if _needs_one_of(clues, other, 1 << cell, wave[1]))


def _empties_two(clues: Clues, index: int, wave: Wave) -> Iterator[Deduction]:
    (line, count), (yes, may) = clues.lines[index], wave
    if (may & line).bit_count() == count + 1:
        for cell in spots((yes ^ may) & line):
            for other in _leaning_on(clues, cell, line, wave):
                rests_on = (line | clues.lattice.around[other]) & ~may
                yield Deduction(EMPTIES_TWO, index, rests_on, yes=1 << cell)


def _advise_last_empty(clues: Clues, step: Argued) -> Sentence:
    line = clues.lattice.lines[step.deduction.place]
    message = tr(
        "Use Last cell on {line}. When it can spare just one more cell, look for one that "
        "could not be empty alone.",
        line=line,
    )
    return Sentence(message, line)


def _tell_empties_two(clues: Clues, step: Argued) -> Iterator[Sentence]:
    lattice, found = clues.lattice, step.deduction
    cell, line = next(spots(found.yes)), lattice.lines[found.place]
    other = next(_leaning_on(clues, cell, clues.lines[found.place][0], step.before))
    message = tr(
        "{line:capital} can spare one more cell, but without {cell}, {other} would be empty too, "
        "so {cell} holds track.",
        line=line,
        cell=lattice.cell_at[cell],
        other=lattice.cell_at[other],
    )
    yield stated(step, message, line)


_TRY_IT, _PATTERN = Technique.TRY_IT, Pattern.LAST_CELL
TAKES_TWO = Rule(_TRY_IT, _takes_two, _advise_last_track, _tell_takes_two, 2, _PATTERN)
RUNS_ON = Rule(_TRY_IT, _runs_on, _advise_last_track, _tell_runs_on, 2, _PATTERN)
NO_PAIR = Rule(_TRY_IT, _no_pair, _advise_last_track, _tell_no_pair, 2, _PATTERN)
EMPTIES_TWO = Rule(_TRY_IT, _empties_two, _advise_last_empty, _tell_empties_two, 2, _PATTERN)
