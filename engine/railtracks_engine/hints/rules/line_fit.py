"""Line fit: only a few ways finish a line, and they all agree on something. The place is the line.

A way is a choice of which blank cells hold track, such that every track cell of the line can
have two ends. Crossings can rule out more of them.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import islice
from operator import and_, or_

from ...logic.lattice import Lattice, spots
from ...logic.techniques import Clues, Wave
from ...messages import Message, all_of, tr, trn
from ..types import Pattern, Technique
from .crossings import odd_or_even
from .rule import Argued, Deduction, Rule, Sentence, Standing, stated

MOST_WAYS = 3
"""More than this cannot be said in a few sentences."""
MOST_BLANKS = 10
"""Which bounds the search for ways in a long line."""
WORK = 10
"""The price of one line's search, in waves."""

_Fillings = dict[tuple[int, int], Wave]
"""For a line filled up to some cell: from the join onward (or 0) and the parity of the crossings
into the lines before, to the spots that every such filling uses and those that any does."""


def find(clues: Clues, wave: Wave) -> Iterator[Deduction]:
    for index in range(len(clues.lines)):
        if _ways(clues, index, wave, by_crossings=True):
            yield from _fit(clues, index, wave)
            yield from _fit_by_crossings(clues, index, wave)


def _ways(clues: Clues, index: int, wave: Wave, *, by_crossings: bool) -> tuple[Wave, ...]:
    """For each way, what it surely uses and what it may. Nothing if there are too many."""
    lattice, (line, count) = clues.lattice, clues.lines[index]
    yes, may = (each & (line | lattice.spread(line)) for each in wave)
    blanks, wanted = ((yes ^ may) & line).bit_count(), count - (yes & line).bit_count()
    if not 0 < wanted < blanks <= MOST_BLANKS:
        return ()
    clues.work += WORK
    ends_before = (lattice.spread(lattice.before[index]) & clues.terminals).bit_count()
    return _few_ways(lattice, index, wanted, (yes, may), ends_before % 2 if by_crossings else None)


@lru_cache(maxsize=2048)
def _few_ways(
    lattice: Lattice, index: int, wanted: int, wave: Wave, parity: int | None
) -> tuple[Wave, ...]:
    (yes, may), line = wave, lattice.line_masks[index]
    cells, blanks = list(spots(line)), (yes ^ may) & line
    along = lattice.spread(line) & ~lattice.edge_of(line)
    border = lattice.spread(lattice.before[index])

    def with_track(fillings: _Fillings, cell: int) -> _Fillings:
        around, after = lattice.around[cell], _Fillings()
        behind = around & along & (1 << cell) - 1
        for piece in lattice.pieces[cell]:
            if piece & may == piece and not around & yes & ~piece:
                for (came, odd), (surely, maybe) in fillings.items():
                    if came == piece & behind:
                        key = piece & along ^ came, odd ^ bool(piece & border)
                        surely_too, maybe_too = after.get(key, (-1, 0))
                        used = piece | 1 << cell
                        after[key] = (surely | used) & surely_too, maybe | used | maybe_too
        return after

    def fill(at: int, left: int, fillings: _Fillings) -> Iterator[Wave]:
        if at == len(cells):
            if found := [each for (_, odd), each in fillings.items() if parity in (None, odd)]:
                yield _agreed(found)
        elif fillings:
            cell = cells[at]
            blank = blanks >> cell & 1
            if may >> cell & 1 and left >= blank:
                yield from fill(at + 1, left - blank, with_track(fillings, cell))
            if not yes >> cell & 1 and left <= (blanks >> cell + 1).bit_count():
                yield from fill(at + 1, left, {k: v for k, v in fillings.items() if not k[0]})

    ways = tuple(islice(fill(0, wanted, {(0, 0): (0, 0)}), MOST_WAYS + 1))
    return ways if len(ways) <= MOST_WAYS else ()


def _agreed(ways: list[Wave] | tuple[Wave, ...]) -> Wave:
    return reduce(and_, (way[0] for way in ways)), reduce(or_, (way[1] for way in ways))


def _deductions(rule: Rule, clues: Clues, index: int, wave: Wave) -> Iterator[Deduction]:
    """One for each sentence that the ways could end in."""
    if not (ways := _ways(clues, index, wave, by_crossings=rule is FIT_BY_CROSSINGS)):
        return
    lattice, line = clues.lattice, clues.lines[index][0]
    band = line | lattice.spread(line)
    undecided, (surely, maybe) = (wave[0] ^ wave[1]) & band, _agreed(ways)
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
    ways = _ways(clues, found.place, step.before, by_crossings=found.rule is FIT_BY_CROSSINGS)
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
