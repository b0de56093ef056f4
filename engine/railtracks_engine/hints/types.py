"""What a hint is: words, and what the picture points at while they are read."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from ..grid import Cell, Join, Line


class Technique(StrEnum):
    COUNTING = "counting"
    ONLY_WAY = "only-way"
    NO_LOOPS = "no-loops"
    TRY_IT = "try-it"
    REVEAL = "reveal"  # the four techniques cannot go on

    @property
    def label(self) -> str:
        return self.replace("-", " ").capitalize()


@dataclass(frozen=True)
class Facts:
    """Things said about cells and the sides between them."""

    track: frozenset[Cell] = frozenset()
    empty: frozenset[Cell] = frozenset()
    joined: frozenset[Join] = frozenset()
    closed: frozenset[Join] = frozenset()

    def __or__(self, other: Facts) -> Facts:
        return Facts(
            self.track | other.track,
            self.empty | other.empty,
            self.joined | other.joined,
            self.closed | other.closed,
        )


@dataclass(frozen=True)
class Step:
    """One numbered step of a third tier."""

    number: int
    cell: Cell
    """Where the picture puts the number."""
    facts: Facts
    assumed: bool = False
    """It holds only under a Try it's assumption, so it is drawn as a ghost."""


@dataclass(frozen=True)
class Highlight:
    lines: frozenset[Line] = frozenset()
    cells: frozenset[Cell] = frozenset()
    """With `lines`, where to look."""
    steps: tuple[Step, ...] = ()
    broken_lines: frozenset[Line] = frozenset()
    broken_cells: frozenset[Cell] = frozenset()
    """With `broken_lines`, where a Try it's assumption breaks."""
    join: Join | None = None
    """The join to make."""
    wrong_joins: frozenset[Join] = frozenset()
    wrong_cells: frozenset[Cell] = frozenset()
    """With `wrong_joins`, the player's mistakes."""


@dataclass(frozen=True)
class Tier:
    text: str
    """Plain text, a step to a line."""
    highlight: Highlight


@dataclass(frozen=True)
class Hint:
    technique: Technique | None
    """None when the hint shows a mistake."""
    join: Join | None
    tiers: tuple[Tier, ...]
    """Three for a step; a mistake may have fewer."""
    proved: Facts = Facts()
    """What the last tier shows to be true, apart from the join."""
