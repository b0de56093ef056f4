"""What a hint is: words, and what the picture points at while they are read."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from ..grid import Cell, Join, Line
from ..messages import Message, Text, tr, trc


class Technique(StrEnum):
    COUNTING = "counting"
    ONLY_WAY = "only-way"
    NO_LOOPS = "no-loops"
    TRY_IT = "try-it"
    REVEAL = "reveal"  # a join that is given without an argument

    @property
    def label(self) -> Message:
        return _LABELS[self]


class Pattern(StrEnum):
    """A short, named form of Try it, which supposes nothing. The easiest is first."""

    LAST_CELL = "last-cell"
    CROSSINGS = "crossings"
    LINE_FIT = "line-fit"

    @property
    def label(self) -> Message:
        return _LABELS[self]


_LABELS: dict[Technique | Pattern, Message] = {
    Technique.COUNTING: tr("Counting"),
    Technique.ONLY_WAY: tr("Only way"),
    Technique.NO_LOOPS: tr("No loops"),
    Technique.TRY_IT: tr("Try it"),
    Technique.REVEAL: trc("technique", "Reveal"),
    Pattern.LAST_CELL: tr("Last cell"),
    Pattern.CROSSINGS: tr("Crossings"),
    Pattern.LINE_FIT: tr("Line fit"),
}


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
    """Facts for the picture to draw."""

    number: int
    """The step of the third tier that proved them, or 0 to draw them without a number."""
    cell: Cell
    """Where the picture puts the number. No two numbers share a cell."""
    facts: Facts
    assumed: bool = False
    """They are only supposed, or one way of several, so they are drawn dashed."""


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
    wrong_walls: frozenset[Join] = frozenset()
    """With `wrong_joins` and `wrong_cells`, the player's mistakes."""


@dataclass(frozen=True)
class Remark:
    """Words and their picture: a tier of a hint, or one step of its last tier."""

    message: Text
    highlight: Highlight

    @property
    def text(self) -> str:
        """The message in English."""
        return str(self.message)


@dataclass(frozen=True)
class Hint:
    technique: Technique | None
    """None when the hint shows a mistake."""
    join: Join | None
    tiers: tuple[Remark, ...]
    """Three for a join, and one for a mistake."""
    proved: Facts = Facts()
    """What the last tier shows to be true, the join included."""
    steps: tuple[Remark, ...] = ()
    """The third tier, a sentence at a time. Each picture shows only what holds at that step."""
    pattern: Pattern | None = None
    """The hardest that it uses, unless it has to suppose something."""
    supposes: int = 0
    """How many assumptions it makes."""
