"""Line fit: only a few ways finish a line, and they agree on something. The place is the line."""

from __future__ import annotations

from collections.abc import Iterator

from ...grid import Line
from ...logic.lattice import Lattice, spots
from ...logic.techniques import Clues, Wave
from ...messages import Message, all_of, one_of, tr, trn
from ..types import Pattern, Technique
from .crossings import odd_or_even
from .line_failures import Failure, Scope, failures
from .line_ways import agreed, ways_to_finish
from .rule import Argued, Deduction, Rule, Sentence, Standing, conclusion, stated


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
            effort = len(ways) + len(failures(clues, index, wave, ways))
            yield Deduction(rule, index, band ^ undecided, yes & about, no & about, effort)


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
    """What the line needs, the ways that fail, the ways that are left, and what they agree on."""
    lattice, found, (yes, may) = clues.lattice, step.deduction, step.before
    line, (cells, count) = lattice.lines[found.place], clues.lines[found.place]
    by_crossings, blanks = found.rule is FIT_BY_CROSSINGS, (yes ^ may) & cells
    ways = ways_to_finish(clues, found.place, step.before, by_crossings=by_crossings)
    failed = failures(clues, found.place, step.before, ways)
    if failed:
        message = trn(
            "{line:capital} needs {count} more track cell, from {cells}.",
            "{line:capital} needs {count} more track cells, from {cells}.",
            count - (yes & cells).bit_count(),
            line=line,
            cells=all_of(lattice.cells_of(blanks)),
        )
        yield Sentence(message, line)
    yield from (_failing(line, f, _dead_end(lattice, f)) for f in failed if f.dead_ends)
    if by_crossings:
        yield odd_or_even(clues, lattice.before[found.place])
        yield from (
            _failing(line, f, _miscrossing(clues, step, f)) for f in failed if not f.dead_ends
        )
    for number, (surely, _) in enumerate(ways):
        used = all_of(lattice.cells_of(surely & blanks))
        if number:
            message = tr("Another way uses {cells}.", cells=used)
        elif failed:
            message = trn(
                "That leaves one way to finish {line}: it uses {cells}.",
                "That leaves {count} ways to finish {line}: one uses {cells}.",
                len(ways),
                line=line,
                cells=used,
            )
        else:
            message = tr(
                "There are only {count} ways to finish {line}: one uses {cells}.",
                count=len(ways),
                line=line,
                cells=used,
            )
        yield Sentence(message, line, 0, surely & ~yes, blanks & ~surely, Standing.EXAMPLE)
    yield stated(step, conclusion(lattice, found), line)


def _failing(line: Line, failure: Failure, message: Message) -> Sentence:
    drawn = failure.used | failure.joins
    return Sentence(message, line, failure.dead_ends, drawn, failure.unused, Standing.FAILED)


def _dead_end(lattice: Lattice, failure: Failure) -> Message:
    used, unused = lattice.cells_of(failure.used), one_of(lattice.cells_of(failure.unused))
    cell = lattice.cells_of(failure.dead_ends)[0]
    if failure.scope is Scope.EACH:
        return tr("Using {cells} fails: each would be a dead end.", cells=one_of(used))
    if failure.scope is Scope.WAY or not failure.unused:
        return tr("Using {cells} fails: {cell} would be a dead end.", cells=all_of(used), cell=cell)
    if used:
        return tr(
            "Using {cell} without {others} fails: {cell} would be a dead end.",
            cell=cell,
            others=unused,
        )
    return tr(
        "Any way without {others} fails: {cell} would be a dead end.", others=unused, cell=cell
    )


def _miscrossing(clues: Clues, step: Argued, failure: Failure) -> Message:
    lattice = clues.lattice
    cells = all_of(lattice.cells_of(failure.used))
    stations = lattice.spread(lattice.before[step.deduction.place]) & clues.terminals
    if stations.bit_count() == 1:
        return tr("Using {cells} fails: the number of crossings would be even.", cells=cells)
    return tr("Using {cells} fails: the number of crossings would be odd.", cells=cells)


FIT = Rule(Technique.TRY_IT, _fit, _advise, _tell, 2, Pattern.LINE_FIT)
FIT_BY_CROSSINGS = Rule(Technique.TRY_IT, _fit_by_crossings, _advise, _tell, 5, Pattern.LINE_FIT)
