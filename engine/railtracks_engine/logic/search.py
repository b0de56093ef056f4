"""Solving without knowing the answer, within a work budget."""

from __future__ import annotations

from ..errors import PuzzleError
from ..messages import tr
from .lattice import spots
from .techniques import Clues, Position

BUDGET = 150_000
"""Waves of the techniques. Counting work, not time, gives the same verdict on every machine.

Every step of the search is a call of `_settle`, which checks it, so nothing else needs a limit.
"""


class Search:
    def __init__(self, clues: Clues) -> None:
        self.clues = clues
        self.lattice = clues.lattice

    def try_it(self, position: Position) -> Position | None:
        """The position once Try it gives no more; None if it breaks."""
        return self._look_ahead(position)[0]

    def solutions(self, position: Position) -> list[int]:
        """Up to two, as their `yes` bitboards."""
        found: list[int] = []
        stack = [position]
        while stack and len(found) < 2:
            settled, branches = self._look_ahead(stack.pop())
            if settled and not settled.open:
                found.append(settled.yes)
            stack += branches
        return found

    def _look_ahead(self, position: Position) -> tuple[Position | None, list[Position]]:
        """Tries every open side both ways. Returns what holds, and the best side's two outcomes."""
        while True:
            before, best, branches = position, -1, []
            for side in spots(position.open & self.lattice.inner):
                bit = 1 << side
                if not position.open & bit:
                    continue
                joined = self._settle(position.assuming(yes=bit))
                closed = self._settle(position.assuming(no=bit))
                if joined and closed:
                    size = position.open.bit_count()
                    gain = (size - joined.open.bit_count()) * (size - closed.open.bit_count())
                    if gain > best:
                        best, branches = gain, [closed, joined]
                elif survivor := joined or closed:
                    position = survivor
                else:
                    return None, []
            if position is before:
                return position, branches

    def _settle(self, position: Position) -> Position | None:
        if self.clues.work > BUDGET:
            raise PuzzleError(
                tr(
                    "This puzzle is too open to solve within the work budget. "
                    "It may have many solutions: check that no fixed piece is missing."
                )
            )
        return self.clues.settle(position)
