"""How many solutions a puzzle has, and the easiest techniques that settle it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from .errors import PuzzleError
from .grid import Cell
from .logic.search import Search
from .logic.techniques import Clues
from .messages import tr
from .puzzle import Puzzle

Solution = tuple[Cell, ...]
"""The line's cells, from A to B."""


class Needs(StrEnum):
    """Each includes the ones before it, and `ONLY_WAY` includes Counting."""

    ONLY_WAY = "only-way"
    NO_LOOPS = "no-loops"
    TRY_IT = "try-it"
    SEARCH = "search"


@dataclass(frozen=True)
class Verdict:
    solutions: int
    """0, 1, or 2 for two or more."""
    path: Solution
    """A solution; empty if there is none."""
    needs: Needs
    """What it takes to finish the puzzle, or to see that it has no solution or several."""


def solve(puzzle: Puzzle) -> Verdict:
    """Raises `PuzzleError` if the work budget runs out first."""
    clues = Clues.of(puzzle)
    needs, found = _solutions(clues, puzzle)
    return Verdict(len(found), clues.path(found[0]) if found else (), needs)


def only_solution(puzzle: Puzzle) -> Solution:
    """Raises `PuzzleError`, naming the cause, unless the puzzle has exactly one solution."""
    clues = Clues.of(puzzle)
    match _solutions(clues, puzzle)[1]:
        case [solution]:
            return clues.path(solution)
        case [one, other]:
            join = clues.lattice.joins_of(one ^ other)[0]
            raise PuzzleError(
                tr(
                    "This puzzle has more than one solution: {one} may join {other} "
                    "or not. Check that no fixed piece is missing.",
                    one=join.first,
                    other=join.second,
                )
            )
    raise PuzzleError(
        tr("This puzzle has no solution: no line from A to B fits its counts and fixed pieces.")
    )


def _solutions(clues: Clues, puzzle: Puzzle) -> tuple[Needs, list[int]]:
    position = clues.settle(clues.opening(puzzle), loops=False)
    if position is None:
        return Needs.ONLY_WAY, []
    needs = Needs.NO_LOOPS if position.open else Needs.ONLY_WAY
    position = clues.settle(position)
    if position is None:
        return Needs.NO_LOOPS, []
    if position.open:
        search = Search(clues)
        needs, position = Needs.TRY_IT, search.try_it(position)
        if position and position.open:
            return Needs.SEARCH, search.solutions(position)
    return needs, [position.yes] if position else []
