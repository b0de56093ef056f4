"""The ways to finish a line, for Line fit.

A way is a choice of which blank cells hold track, such that every track cell of the line can
have two ends. Crossings can rule out more of them.
"""

from __future__ import annotations

from functools import lru_cache, reduce
from operator import and_, or_
from typing import NamedTuple

from ...logic.lattice import Lattice, spots
from ...logic.techniques import Clues, Wave

MOST_WAYS = 3
"""More than this cannot be said in a few sentences."""
MOST_BLANKS = 10
"""Which bounds the search for ways in a long line."""
WORK = 10
"""The price of one line's search, in waves."""

# Between two cells, a filling of the line so far is in one of four states. Each is a bit, so that
# a set of states is a number. Odd and even count the crossings into the lines before.
_APART_EVEN, _APART_ODD, _JOINED_EVEN, _JOINED_ODD = 1, 2, 4, 8
_APART = _APART_EVEN | _APART_ODD
_STATES = ((_APART_EVEN, _APART_ODD), (_JOINED_EVEN, _JOINED_ODD))


class _Cell(NamedTuple):
    bit: int
    is_track: bool
    is_blank: bool
    steps: list[tuple[int, int, int]]
    """For each piece that fits: the state before it, the state after, and the spots it uses."""
    after: list[int]
    """For each set of states, those that track in this cell can lead to."""


def ways_to_finish(clues: Clues, index: int, wave: Wave, *, by_crossings: bool) -> tuple[Wave, ...]:
    """For each way, what it surely uses and what it may. Nothing if there are too many."""
    lattice, (line, count) = clues.lattice, clues.lines[index]
    yes, may = (each & (line | lattice.spread(line)) for each in wave)
    blanks, wanted = ((yes ^ may) & line).bit_count(), count - (yes & line).bit_count()
    if not 0 < wanted < blanks <= MOST_BLANKS:
        return ()
    clues.work += WORK
    ends_before = (lattice.spread(lattice.before[index]) & clues.terminals).bit_count()
    endings = _STATES[0][ends_before % 2] if by_crossings else _APART
    return _few_ways(lattice, index, wanted, (yes, may), endings)


@lru_cache(maxsize=2048)
def _few_ways(
    lattice: Lattice, index: int, wanted: int, wave: Wave, endings: int
) -> tuple[Wave, ...]:
    (yes, may), around = wave, lattice.around
    cells = [
        _cell(lattice, index, spot, yes & (near := around[spot] | 1 << spot), may & near)
        for spot in spots(lattice.line_masks[index])
    ]
    choices = _choices(cells, wanted, endings)
    return tuple(_way(cells, track, endings) for track in choices if len(choices) <= MOST_WAYS)


@lru_cache(maxsize=2048)
def _cell(lattice: Lattice, index: int, spot: int, yes: int, may: int) -> _Cell:
    line, border = lattice.line_masks[index], lattice.spread(lattice.before[index])
    along, bit = lattice.spread(line) & ~lattice.edge_of(line), 1 << spot
    steps, leads_to = [], dict.fromkeys((*_STATES[0], *_STATES[1]), 0)
    for piece in lattice.pieces[spot] if may & bit else ():
        if piece & may == piece and not yes & ~piece & ~bit:
            starts = _STATES[bool(piece & along & bit - 1)]
            ends = _STATES[bool((piece & along) >> spot)]
            for start, end in zip(starts, ends[::-1] if piece & border else ends, strict=True):
                steps.append((start, end, piece | bit))
                leads_to[start] |= end
    after = [0]
    for states in leads_to.values():
        after += [others | states for others in after]
    return _Cell(bit, bool(yes & bit), bool((yes ^ may) & bit), steps, after)


def _choices(cells: list[_Cell], wanted: int, endings: int) -> list[int]:
    """The line's track cells in each way, until there is one too many."""
    found: list[int] = []
    to_do = [(0, wanted, sum(cell.is_blank for cell in cells), 0, _APART_EVEN)]
    while to_do and len(found) <= MOST_WAYS:
        at, left, blanks, track, states = to_do.pop()
        if at == len(cells):
            found += [track] if states & endings else []
            continue
        bit, is_track, is_blank, _, after = cells[at]
        blanks -= is_blank
        if states & _APART and not is_track and left <= blanks:
            to_do.append((at + 1, left, blanks, track, states & _APART))
        if after[states] and left >= is_blank:
            to_do.append((at + 1, left - is_blank, blanks, track | bit, after[states]))
    return found


def _way(cells: list[_Cell], track: int, endings: int) -> Wave:
    """The spots that every laying of track in those cells uses, and those that any does."""
    used = {_APART_EVEN: (0, 0)}
    for cell in cells:
        if not cell.bit & track:
            used.pop(_JOINED_EVEN, None)
            used.pop(_JOINED_ODD, None)
            continue
        before, used = used, {}
        for start, end, piece in cell.steps:
            if start in before:
                (surely, maybe), (surely_too, maybe_too) = before[start], used.get(end, (-1, 0))
                used[end] = (surely | piece) & surely_too, maybe | piece | maybe_too
    return agreed([so_far for state, so_far in used.items() if state & endings])


def agreed(ways: list[Wave] | tuple[Wave, ...]) -> Wave:
    return reduce(and_, (way[0] for way in ways)), reduce(or_, (way[1] for way in ways))
