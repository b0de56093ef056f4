"""A puzzle with what a player has put on it. Nothing here knows the solution."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from .grid import Cell, Join, Line, Piece, Side, joins_along
from .puzzle import Puzzle


class CountStatus(StrEnum):
    OPEN = "open"
    MET = "met"
    BROKEN = "broken"  # exceeded, or put out of reach by × marks


@dataclass(frozen=True)
class Board:
    puzzle: Puzzle
    joins: frozenset[Join] = frozenset()
    """The player's own; those of fixed pieces are in `track`."""
    empty: frozenset[Cell] = frozenset()
    """Cells marked ×."""
    dots: frozenset[Cell] = frozenset()
    """Cells marked ●: track of unknown shape."""
    walls: frozenset[Join] = frozenset()
    """Sides between two cells that the player has marked as closed."""

    @cached_property
    def track(self) -> frozenset[Join]:
        return self.joins | self.puzzle.fixed_joins

    @cached_property
    def ends(self) -> Mapping[Cell, Piece]:
        """For each cell with a join or a terminal, the sides by which track leaves it."""
        sides: dict[Cell, set[Side]] = {}
        for cell, side in (self.puzzle.a, self.puzzle.b):
            sides.setdefault(cell, set()).add(side)
        for first, second in self.track:
            across = first.row == second.row
            sides.setdefault(first, set()).add(Side.RIGHT if across else Side.DOWN)
            sides.setdefault(second, set()).add(Side.LEFT if across else Side.UP)
        return {cell: frozenset(found) for cell, found in sides.items()}

    @cached_property
    def counted(self) -> frozenset[Cell]:
        """The cells that count towards their row and column."""
        return self.dots.union(self.ends)

    def blank_in(self, line: Line) -> list[Cell]:
        """The line's cells with neither track nor a mark."""
        cells = self.puzzle.cells_in(line)
        return [cell for cell in cells if cell not in self.counted and cell not in self.empty]

    @property
    def blank_in_finished_lines(self) -> frozenset[Cell]:
        """The blank cells of every line that has its count."""
        counted, counts = self.counted, self.puzzle.counts.values()
        finished = (cells for cells, count in counts if len(cells & counted) == count)
        return frozenset[Cell]().union(*finished) - counted - self.empty

    @property
    def loose_ends(self) -> list[Cell]:
        """The cells that track enters and does not yet leave, row by row."""
        loose = (cell for cell, ends in self.ends.items() if len(ends) == 1)
        return sorted(loose, key=lambda cell: cell[::-1])

    def filled(self, line: Line) -> int:
        return len(self.counted & self.puzzle.counts[line][0])

    def status(self, line: Line) -> CountStatus:
        return self.statuses[line]

    @cached_property
    def statuses(self) -> Mapping[Line, CountStatus]:
        found, counted, crossed = {}, self.counted, self.empty - self.counted
        for line, (cells, count) in self.puzzle.counts.items():
            filled = len(counted & cells)
            within_reach = filled < count <= len(cells - crossed)
            short = CountStatus.OPEN if within_reach else CountStatus.BROKEN
            found[line] = CountStatus.MET if filled == count else short
        return found

    @cached_property
    def route(self) -> tuple[Cell, ...]:
        """The cells from A for as far as the track runs."""
        cell, entered = self.puzzle.a
        cells = [cell]
        while len(onward := self.ends[cell] - {entered}) == 1:
            (side,) = onward
            cell, entered = cell.step(side), side.opposite
            if cell not in self.puzzle:
                break
            cells.append(cell)
        return tuple(cells)

    @property
    def linked(self) -> bool:
        """Whether track runs from A all the way to B."""
        return self.route[-1] == self.puzzle.b.cell

    @property
    def stray(self) -> frozenset[Join]:
        """Track that is not part of the route from A."""
        return self.track.difference(joins_along(self.route))

    @property
    def unmet(self) -> dict[Line, int]:
        """Lines whose track, marks aside, is not their count, with the cells it does fill."""
        puzzle = self.puzzle
        laid = {line: len(self.ends.keys() & puzzle.cells_in(line)) for line in puzzle.lines}
        return {line: cells for line, cells in laid.items() if cells != puzzle.count_of(line)}

    @cached_property
    def solved(self) -> bool:
        return self.linked and not self.stray and not self.unmet
