"""New puzzles: lay a random line, fix pieces until it can be solved, and keep it if it is good."""

from __future__ import annotations

import random
from collections.abc import Iterator

from .grid import Side
from .logic.grader import TRY_IT_HINTS, falls_to_two, grade
from .logic.lattice import Lattice, lattice_of, mask_of, spots
from .logic.planner import Plan, is_followable
from .logic.techniques import Clues, Position
from .puzzle import Level, Puzzle, Terminal
from .solver import Solution

SIZES = {Level.EASY: 6, Level.MEDIUM: 6, Level.HARD: 7, Level.EXPERT: 8}
MAX_FIXED = 4
MAX_EMPTY_LINES = 1
COVERAGE = range(40, 76)
"""The percentage of cells that hold track."""
MAX_HINT_STEPS = 16
TRIAL_WAVES = 4
"""Pieces are chosen by Try its this shallow, which are quick to find and mostly easy to follow."""


def generate(level: Level, rng: random.Random) -> tuple[Puzzle, Solution]:
    """A good puzzle of that level, and its only solution. All chance comes from `rng`."""
    level = Level(level)
    lattice = lattice_of(SIZES[level], SIZES[level])
    while True:
        draft = _Draft(level, *_random_line(lattice, rng))
        fixed = draft.choose_pieces(rng)
        if fixed is not None and draft.is_good(fixed):
            return draft.puzzle(fixed), draft.clues.path(draft.truth)


def _random_line(lattice: Lattice, rng: random.Random) -> tuple[Clues, int]:
    area = lattice.width * lattice.height
    lengths = [n for n in range(area) if COVERAGE[0] * area <= 100 * n <= COVERAGE[-1] * area]
    # Long walks often trap themselves. Holding to one length keeps them from being rare.
    shortest = rng.choice(lengths[:-2])
    while True:
        for a, b, truth in _walk(lattice, rng, shortest, lengths[-1]):
            counts = [(truth & line).bit_count() for line in lattice.line_masks]
            if counts.count(0) <= MAX_EMPTY_LINES:
                return Clues(lattice, counts, a, b), truth


def _walk(
    lattice: Lattice, rng: random.Random, shortest: int, longest: int
) -> Iterator[tuple[int, int, int]]:
    """Wanders in from the border, offering its terminals and spots wherever it could leave."""
    a = rng.choice(lattice.border)
    cell = lattice.beside[a][0]
    truth, steps = 1 << a | 1 << cell, tuple(lattice.steps.values())
    for length in range(2, longest + 1):
        free = lattice.cells & ~truth
        ways = [s for s in steps if lattice.inner >> cell + s & 1 and free >> cell + 2 * s & 1]
        ways = [s for s in ways if lattice.neighbours[cell + 2 * s] & free] or ways
        if not ways:
            return
        step = rng.choice(ways)
        truth |= 1 << cell + step | 1 << cell + 2 * step
        cell += 2 * step
        if length >= shortest and (exits := list(spots(lattice.around[cell] & ~lattice.inner))):
            b = rng.choice(exits)
            yield a, b, truth | 1 << b


class _Draft:
    """A line with its counts, and the question of which pieces to fix. Pieces are cells' spots."""

    def __init__(self, level: Level, clues: Clues, truth: int) -> None:
        self.level, self.clues, self.truth = level, clues, truth
        self.lattice = clues.lattice

    def choose_pieces(self, rng: random.Random) -> list[int] | None:
        """Adds pieces where the level's techniques stall, then drops those made spare."""
        fixed: list[int] = []
        position = self._advance(self._start([]))
        while position.open:
            if len(fixed) > MAX_FIXED:
                return None
            unsure = self.lattice.spread(position.open & self.lattice.inner & self.truth)
            fixed.append(rng.choice(list(spots(unsure & self.lattice.cells))))
            position = self._advance(position.assuming(self._joins(fixed[-1:])))
        for piece in fixed[:-1]:
            rest = _without(fixed, piece)
            if not self._advance(self._start(rest)).open:
                fixed = rest
        return fixed if len(fixed) <= MAX_FIXED else None

    def is_good(self, fixed: list[int]) -> bool:
        clues, truth, start = self.clues, self.truth, self._start(fixed)
        if self.level is Level.EXPERT:
            settled = clues.learn(start, 0, truth)
            if not settled.open or falls_to_two(clues, settled, truth):
                return False
        level, try_its = grade(clues, start, truth)
        return (
            level is self.level
            and all(map(_is_fair, try_its))
            and not (level in TRY_IT_HINTS and self._has_spare(fixed))
        )

    def puzzle(self, fixed: list[int]) -> Puzzle:
        lattice, counts = self.lattice, tuple(count for _, count in self.clues.lines)
        pieces = frozenset(
            (lattice.cell_at[spot], frozenset(self._sides(spot, self.truth))) for spot in fixed
        )
        a, b = (self._terminal(side) for side in (self.clues.a, self.clues.b))
        return Puzzle(counts[: lattice.width], counts[lattice.width :], a, b, pieces)

    def _has_spare(self, fixed: list[int]) -> bool:
        starts = (self._start(_without(fixed, piece)) for piece in fixed)
        return any(grade(self.clues, start, self.truth).level is self.level for start in starts)

    def _advance(self, position: Position) -> Position:
        position = self.clues.learn(position, 0, self.truth, loops=self.level is not Level.EASY)
        if self.level in TRY_IT_HINTS:
            return self.clues.try_it(position, self.truth, TRIAL_WAVES)
        return position

    def _start(self, fixed: list[int]) -> Position:
        return self.clues.start(self._joins(fixed))

    def _joins(self, fixed: list[int]) -> int:
        return self.lattice.spread(mask_of(fixed)) & self.truth

    def _sides(self, cell: int, mask: int) -> list[Side]:
        return [side for side, step in self.lattice.steps.items() if mask >> cell + step & 1]

    def _terminal(self, side: int) -> Terminal:
        cell = self.lattice.beside[side][0]
        return Terminal(self.lattice.cell_at[cell], *self._sides(cell, 1 << side))


def _without(fixed: list[int], piece: int) -> list[int]:
    return [other for other in fixed if other != piece]


def _is_fair(plan: Plan) -> bool:
    return is_followable(plan.claims) and len(plan.proof) <= MAX_HINT_STEPS
