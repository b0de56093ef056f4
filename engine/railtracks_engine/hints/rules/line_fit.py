"""Line fit: only a few ways finish a line, and they agree on something. The place is the line."""

from __future__ import annotations

from collections.abc import Iterator

from ...logic.lattice import Lattice, spots
from ...logic.techniques import Clues, Wave
from ...messages import Message, all_of, tr, trn
from ..types import Pattern, Technique
from .crossings import odd_or_even
from .line_ways import agreed, ways_to_finish
from .rule import Argued, Deduction, Rule, Sentence, Standing, stated


def find(clues: Clues, wave: Wave) -> Iterator[Deduction]:
    for index in range(len(clues.lines)):
        if ways_to_finish(clues, index, wave, by_crossings=True):
            yield from _fit(clues, index, wave)
            yield from _fit_by_crossings(clues, index, wave)


def _deductions(rule: Rule, clues: Clues, index: int, wave: Wave) -> Iterator[Deduction]:
    """One for each sentence that the ways could end in."""
    if not (ways := ways_to_finish(clues, index, wave, by_crossings=rule is FIT_BY_CROSSINGS)):
        return
    lattice, line = clues.lattice, clues.lines[index][0]
    band = line | lattice.spread(line)
    undecided, (surely, maybe) = (wave[0] ^ wave[1]) & band, agreed(ways)
    yes, no = undecided & surely, undecided & ~maybe
    sides = (yes | no & ~lattice.spread(no & line)) & ~line
    for about in (yes & line, no & line, *(1 << side for side in spots(sides))):
        if about:
            yield Deduction(rule, index, band ^ undecided, yes & about, no & about, len(ways))


def _fit(clues: Clues, index: int, wave: Wave) -> Iterator[Deduction]:
    return _deductions(FIT, clues, index, wave)


def _fit_by_crossings(clues: Clues, index: int, wave: Wave) -> Iterator[Deduction]:
    return _deductions(FIT_BY_CROSSINGS, clues, index, wave)


def _advise(clues: Clues, step: Argued) -> Sentence:
    line = clues.lattice.lines[step.deduction.place]
    if step.deduction.rule is FIT:
        message = tr(
            "Use Line fit on {line}. Few ways finish it without a dead end. "
            "Find them, and see what they agree on.",
            line=line,
        )
    else:
        message = tr(
            "Use Line fit on {line}. Few ways finish it, once you ask whether the track crosses "
            "it an odd or even number of times. See what they agree on.",
            line=line,
        )
    return Sentence(message, line)


def _tell(clues: Clues, step: Argued) -> Iterator[Sentence]:
    lattice, found, (yes, may) = clues.lattice, step.deduction, step.before
    line, blanks = lattice.lines[found.place], (yes ^ may) & clues.lines[found.place][0]
    ways = ways_to_finish(
        clues, found.place, step.before, by_crossings=found.rule is FIT_BY_CROSSINGS
    )
    if found.rule is FIT_BY_CROSSINGS:
        yield odd_or_even(clues, lattice.before[found.place])
    for number, (surely, _) in enumerate(ways):
        cells = all_of(lattice.cells_of(surely & blanks))
        if number:
            message = tr("Another way uses {cells}.", cells=cells)
        elif found.rule is FIT:
            message = trn(
                "Only one way finishes {line} with no dead end: it uses {cells}.",
                "Only {count} ways could finish {line} with no dead end: one uses {cells}.",
                len(ways),
                line=line,
                cells=cells,
            )
        else:
            message = trn(
                "That leaves one way to finish {line}: it uses {cells}.",
                "That leaves {count} ways to finish {line}: one uses {cells}.",
                len(ways),
                line=line,
                cells=cells,
            )
        yield Sentence(message, line, 0, surely & ~yes, blanks & ~surely, Standing.EXAMPLE)
    yield stated(step, _conclusion(lattice, found), line)


def _conclusion(lattice: Lattice, found: Deduction) -> Message:
    if cells := lattice.cells_of(found.yes):
        return trn(
            "So {cells} holds track.", "So {cells} hold track.", len(cells), cells=all_of(cells)
        )
    if cells := lattice.cells_of(found.no):
        return trn("So {cells} is empty.", "So {cells} are empty.", len(cells), cells=all_of(cells))
    one, other = lattice.joins_of(found.yes | found.no)[0]
    if found.yes:
        return tr("So {one} must join {other}.", one=one, other=other)
    return tr("So {one} cannot join {other}.", one=one, other=other)


FIT = Rule(Technique.TRY_IT, _fit, _advise, _tell, 3, Pattern.LINE_FIT)
FIT_BY_CROSSINGS = Rule(Technique.TRY_IT, _fit_by_crossings, _advise, _tell, 6, Pattern.LINE_FIT)
