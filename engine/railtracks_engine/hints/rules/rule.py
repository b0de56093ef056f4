"""A rule of reasoning, and the forms that one use of it takes on the way to a hint.

A `Rule` finds a `Deduction`. A proof is planned as `Claim`s, which say only where to apply which
rule. Making the claims in order gives `Argued` steps, and the rule tells each as `Sentence`s.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ...grid import Line
from ...logic.lattice import Lattice
from ...logic.techniques import Clues, Wave
from ...messages import Message, Text, all_of, tr, trn
from ..types import Pattern, Technique


@dataclass(frozen=True, eq=False)
class Rule:
    """The planner and the tiers only call these fields, so no rule can be worded as another."""

    technique: Technique
    deduce: Callable[[Clues, int, Wave], Iterator[Deduction]]
    """What it gives at one place, that a wave does not yet hold."""
    advise: Callable[[Clues, Argued], Sentence]
    """The second tier of a hint that is named after it."""
    tell: Callable[[Clues, Argued], Iterator[Sentence]]
    """Its sentences in a third tier."""
    effort: int = 1
    """How hard a person finds it, in plain steps."""
    pattern: Pattern | None = None


class Deduction(NamedTuple):
    """One use of a rule. `rests_on`, `yes` and `no` are bitboards."""

    rule: Rule
    place: int
    """An index into the lattice's lines, a spot, or a bitboard of cells, as the rule likes."""
    rests_on: int
    yes: int = 0
    no: int = 0
    extra_effort: int = 0

    @property
    def effort(self) -> int:
        return self.rule.effort + self.extra_effort

    def claim(self, trial: int = 0) -> Claim:
        return Claim(self.rule, self.place, trial, self.yes | self.no if self.rule.pattern else 0)


class Claim(NamedTuple):
    """Where to apply which rule."""

    rule: Rule
    place: int
    trial: int = 0
    """The side that a Try it is assuming something of, or 0 outside one."""
    about: int = 0
    """Which spots are meant, since a pattern can give several deductions at one place."""


class Argued(NamedTuple):
    """A claim as it works out when the claims are made one by one."""

    deduction: Deduction
    trial: int
    before: Wave

    @property
    def claim(self) -> Claim:
        return self.deduction.claim(self.trial)


class Standing(Enum):
    """How long what a sentence says stays on the picture."""

    PROVED = auto()  # for good
    ASSUMED = auto()  # until the assumption breaks
    BROKEN = auto()  # it shows where the assumption breaks
    EXAMPLE = auto()  # for this sentence only
    FAILED = auto()  # for this sentence only, and it shows where the example breaks


class Sentence(NamedTuple):
    """Words of a hint, and what the picture marks. `cells`, `yes` and `no` are bitboards."""

    message: Text
    line: Line | None = None
    cells: int = 0
    """With `line`, where to look."""
    yes: int = 0
    no: int = 0
    standing: Standing = Standing.PROVED


def stated(step: Argued, message: Text, line: Line | None = None, cells: int = 0) -> Sentence:
    """The sentence that states what a step gives."""
    standing = Standing.ASSUMED if step.trial else Standing.PROVED
    return Sentence(message, line, cells, step.deduction.yes, step.deduction.no, standing)


def conclusion(lattice: Lattice, found: Deduction) -> Message:
    """The sentence that ends an argument of several."""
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
