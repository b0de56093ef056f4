"""Counting, Only way, No loops and Try it, applied to a whole grid at once.

What is known is two bitboards (see `lattice`). Each spot is in one of three states, and only ever
moves out of the first:

                       +--> yes     in `yes` and `may`     a track cell, a joined side
    open --------------+
    in `may` only      +--> no      in neither             an empty cell, a closed side

`Clues.settle` moves them in waves. Each technique looks at the same wave, and what they all find
makes the next one:

      +--> tidy --> Only way, Counting, No loops --+--> a rule is broken: None
      |                                            +--> nothing new: the position is settled
      +---------------- something new <------------+

These always hold, and the code relies on them:

1. `yes` is within `may`, so `yes ^ may` is what is open.
2. After `tidy`, a join's cells are track, and a cell that is empty or has two joins has no open
   side. Players see these without being told, so hints never say them.
3. A wave depends on nothing but the wave before. So a list of waves is enough for a hint to work
   out later why any spot has its value, and no reasons are recorded here.
4. Where one wave finds a spot both yes and no, yes wins, and the next wave finds what that breaks.
5. Assuming what is true never breaks a rule. So with the solution in hand, as `truth` (its `yes`),
   Try it need only try each side the wrong way.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from ..grid import Cell, joins_along
from ..puzzle import Puzzle
from .lattice import Lattice, lattice_of, mask_of

Wave = tuple[int, int]
"""`yes` and `may`."""


class Position(NamedTuple):
    """What is known. The last three fields spare a settled position from being worked again."""

    yes: int
    may: int
    counted: int = 0
    """What was open when the lines were last counted."""
    traced: int = 0
    """The joins that `ends` takes into account."""
    ends: Mapping[int, int] = MappingProxyType({})
    """For each end of a piece, its other end."""

    @property
    def open(self) -> int:
        return self.yes ^ self.may

    def assuming(self, yes: int = 0, no: int = 0) -> Position:
        return Position(self.yes | yes, self.may ^ (self.may & no), *self[2:])


class Clues:
    """A puzzle's counts and terminals, and the techniques that work from them."""

    def __init__(self, lattice: Lattice, counts: Sequence[int], a: int, b: int) -> None:
        self.lattice = lattice
        self.lines = tuple(zip(lattice.line_masks, counts, strict=True))
        self.length = sum(counts) // 2
        self.a, self.b = a, b
        self.terminals = 1 << a | 1 << b
        self.work = 0
        """Waves run so far, plus other work priced in waves. Budgets are set in this unit."""

    @classmethod
    def of(cls, puzzle: Puzzle) -> Clues:
        lattice = lattice_of(puzzle.width, puzzle.height)
        counts = puzzle.cols + puzzle.rows
        return cls(lattice, counts, lattice.side(*puzzle.a), lattice.side(*puzzle.b))

    def start(self, yes: int = 0, no: int = 0) -> Position:
        everything = self.lattice.cells | self.lattice.inner | self.terminals
        return Position(self.terminals | yes, everything & ~no)

    def opening(self, puzzle: Puzzle) -> Position:
        side = self.lattice.side
        return self.start(mask_of(side(cell, end) for cell, piece in puzzle.fixed for end in piece))

    def truth(self, path: Iterable[Cell]) -> int:
        """The spots that a solution makes yes."""
        cells = list(path)
        return self.lattice.mask(cells, joins_along(cells)) | self.terminals

    def path(self, yes: int) -> tuple[Cell, ...]:
        """The cells from A to B of a finished position."""
        lattice, stride = self.lattice, self.lattice.stride
        spot, side, cells = lattice.beside[self.a][0], self.a, []
        while side != self.b:
            cells.append(lattice.cell_at[spot])
            for step in (1, -1, stride, -stride):
                if spot + step != side and yes >> spot + step & 1:
                    break
            side, spot = spot + step, spot + 2 * step
        return tuple(cells)

    def settle(
        self,
        position: Position,
        *,
        loops: bool = True,
        trail: list[Wave] | None = None,
        until: int = 0,
        limit: int = -1,
    ) -> Position | None:
        """The position once Counting, Only way and No loops give no more; None if it breaks.

        Each wave is added to `trail`. The work stops early, leaving a position that is not fit
        to go on from, when a spot in `until` becomes yes or after `limit` waves.
        """
        yes, may, counted, traced, known_ends = position
        ends, sides = dict(known_ends), self.lattice.sides
        while True:
            self.work += 1
            yes, may, branches = self.tidy(yes, may)
            if trail is not None:
                trail.append((yes, may))
            if yes & until:
                break
            joined, dead = self.only_way(yes, may)
            if branches or dead & yes:
                return None
            still_open = yes ^ may
            track, empty = self._counting(yes, may, still_open ^ counted if counted else -1)
            closed, counted = 0, still_open
            if loops and (fresh := (yes & sides) ^ traced):
                closed, traced = self._no_loops(yes, fresh, ends), traced | fresh
            if track < 0 or closed < 0:
                return None
            gained, lost = (joined | track) & still_open, (dead | empty | closed) & still_open
            if not (gained or lost) or not limit:
                break
            yes, may, limit = yes | gained, may ^ lost, limit - 1
        return Position(yes, may, counted, traced, ends)

    def tidy(self, yes: int, may: int) -> tuple[int, int, int]:
        """Adds what needs no saying, and also returns the cells with three ends.

        A join's cells are track; an empty cell, or one with two ends, closes its other sides.
        """
        cells, stride = self.lattice.cells, self.lattice.stride
        # `left` has a cell's bit set if its left side is joined, and so on. Any three joins
        # include both a straight and a corner.
        left, right, up, down = yes << 1, yes >> 1, yes << stride, yes >> stride
        across, along = (left | right) & cells, (up | down) & cells
        straight, corner = (left & right | up & down) & cells, across & along
        yes |= across | along
        shut = straight | corner | (cells ^ ((may | yes) & cells))
        shut = shut << 1 | shut >> 1 | shut << stride | shut >> stride
        return yes, may ^ (may & shut) | yes, straight & corner

    def only_way(self, yes: int, may: int) -> tuple[int, int]:
        """The sides of track cells with two ways at most, and the cells with fewer than two."""
        cells, stride = self.lattice.cells, self.lattice.stride
        left, right, up, down = may << 1, may >> 1, may << stride, may >> stride
        straight, corner = left & right | up & down, (left | right) & (up | down)
        track = yes & cells
        forced = track ^ (track & straight & corner)
        joined = forced << 1 | forced >> 1 | forced << stride | forced >> stride
        return joined, cells ^ (cells & (straight | corner))

    def _counting(self, yes: int, may: int, changed: int) -> tuple[int, int]:
        """The lines that need all their open cells (-1 if a count breaks), and finished lines."""
        track = empty = 0
        if changed := changed & self.lattice.cells:
            for line, count in self.lines:
                if line & changed:
                    least, most = (yes & line).bit_count(), (may & line).bit_count()
                    if least < count < most:
                        continue
                    if least == count:
                        empty |= line
                    elif most == count:
                        track |= line
                    else:
                        return -1, 0
        return track, empty

    def _no_loops(self, yes: int, fresh: int, ends: dict[int, int]) -> int:
        """Adds the `fresh` joins to `ends`, and returns the sides to close: -1 if too late.

        A join merges two pieces, whose far ends become `head` and `tail`. If those are
        neighbours, the side between them would close a loop. The outer end of a terminal is a
        negative number, so a negative `head` for A's piece means that it has reached B.
        """
        lattice = self.lattice
        beside, gaps, closed = lattice.beside, (2, 2 * lattice.stride), 0
        while fresh:
            side = fresh.bit_length() - 1
            fresh ^= 1 << side
            one, other = beside[side]
            head, tail = ends.pop(one, one), ends.pop(other, other)
            if head == other:
                return -1
            ends[head], ends[tail] = tail, head
            if abs(head - tail) in gaps and head > 0:
                closed |= 1 << (head + tail >> 1)
        head, tail = ends[beside[self.a][1]], ends[beside[self.b][1]]
        if head < 0:
            return closed if self._is_all_track(yes, ends, 2) else -1
        if abs(head - tail) in gaps and not self._is_all_track(yes, ends, 4):
            closed |= 1 << (head + tail >> 1)
        return closed

    def _is_all_track(self, yes: int, ends: dict[int, int], expected_ends: int) -> bool:
        """Whether the pieces from A and B are the only track, and as long as the counts ask."""
        joins = (yes & self.lattice.inner).bit_count()
        return len(ends) == expected_ends and joins + expected_ends // 2 == self.length

    def refuted(self, position: Position, truth: int) -> Iterator[int]:
        """Try it: the open sides where assuming the opposite of `truth` breaks.

        Assuming what is true can never break, so knowing the solution halves the work. And when
        an assumption holds, whatever else it got wrong would hold alone too, so is not tried.
        """
        untried = position.open & self.lattice.inner
        while untried:
            bit = untried & -untried
            untried ^= bit
            if held := self.settle(decide(position, bit, ~truth)):
                untried &= ~(held.yes & ~truth | truth & ~held.may)
            else:
                yield bit.bit_length() - 1

    def try_it(self, position: Position, truth: int, limit: int = -1) -> Position:
        """A settled position of a puzzle with a solution, once Try it gives no more."""
        untried = position.open & self.lattice.inner
        later = -1  # It goes round the grid, so that no side waits for the others to be retried.
        while untried:
            ahead = untried & later or untried
            bit = ahead & -ahead
            untried, later = untried ^ bit, -bit
            if not self.settle(decide(position, bit, ~truth), limit=limit):
                position = self.learn(position, bit, truth)
                untried = position.open & self.lattice.inner
        return position

    def learn(
        self, position: Position, mask: int, truth: int, *, loops: bool = True, until: int = 0
    ) -> Position:
        """Settles after giving the spots in `mask` their true values, which cannot break."""
        settled = self.settle(decide(position, mask, truth), loops=loops, until=until)
        if settled is None:
            raise ValueError("That is not a solution of this puzzle.")
        return settled


def decide(position: Position, mask: int, values: int) -> Position:
    """The position with each spot in `mask` yes if it is in `values`, and otherwise no."""
    yes = mask & values
    return position.assuming(yes, mask ^ yes)
