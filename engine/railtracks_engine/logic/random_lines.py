"""A random line from border to border, from which a puzzle is made."""

from __future__ import annotations

import random
from collections.abc import Iterator

from .lattice import Lattice, spots
from .techniques import Clues

MAX_EMPTY_LINES = 1


def random_line(
    lattice: Lattice, coverage: range, rng: random.Random, may_be_full: bool = True
) -> tuple[Clues, int]:
    """Its clues and its spots. `coverage` is the percentage of cells that may hold track.

    Unless it `may_be_full`, every row and column is left with an empty cell.
    """
    area = lattice.width * lattice.height
    lengths = [n for n in range(area) if coverage[0] * area <= 100 * n <= coverage[-1] * area]
    # Long walks often trap themselves. Holding to one length keeps them from being rare.
    shortest = rng.choice(lengths[:-2])
    while True:
        for a, b, truth in _walk(lattice, rng, shortest, lengths[-1], may_be_full):
            counts = [(truth & line).bit_count() for line in lattice.line_masks]
            if counts.count(0) <= MAX_EMPTY_LINES:
                return Clues(lattice, counts, a, b), truth


def _walk(
    lattice: Lattice, rng: random.Random, shortest: int, longest: int, may_be_full: bool
) -> Iterator[tuple[int, int, int]]:
    """Wanders in from the border, offering its terminals and spots wherever it could leave."""
    a = rng.choice(lattice.border)
    cell = lattice.beside[a][0]
    truth, steps = 1 << a | 1 << cell, tuple(lattice.steps.values())
    free = lattice.cells
    for length in range(2, longest + 1):
        free ^= 1 << cell
        for index in () if may_be_full else lattice.lines_through(cell):
            if (rest := lattice.line_masks[index] & ~truth).bit_count() == 1:
                free &= ~rest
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
