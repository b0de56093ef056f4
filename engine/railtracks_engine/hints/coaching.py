"""What one game has been told, so that each press of Hint says more and none is charged twice.

Every hinted join has one record, and every fact is proved once, so the size is bounded by the grid.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import or_
from typing import Any, NamedTuple

from ..board import Board
from ..grid import Cell, Join
from ..messages import Text
from ..solver import Solution
from .advice import next_hint, unseen
from .types import Facts, Highlight, Hint, Pattern, Remark, Technique

TIERS = 3


class Told(NamedTuple):
    join: Join
    tier: int
    """The highest so far."""
    proofs: int
    """How many proofs the hint took as known. With the same number it reads the same again."""
    board: str
    """A digest of the board that it was last asked about."""


@dataclass(frozen=True)
class Press:
    coaching: Coaching
    """To store in place of the one that was pressed."""
    technique: Technique | None
    """None when the hint shows a mistake."""
    tier: int
    tiers: int
    message: Text
    highlight: Highlight
    fresh: bool
    """Whether it says something that this game has not been told before, and so is charged."""
    next_is_fresh: bool = False
    """Whether one more press on the same board would be."""
    pattern: Pattern | None = None
    steps: tuple[Remark, ...] = ()
    """At the third tier, the same argument a sentence at a time."""

    @property
    def text(self) -> str:
        """The message in English."""
        return str(self.message)

    def step_after(self, step: int) -> int:
        """The step that a further press shows. Steps count from 1, and the last leads to it."""
        return step % len(self.steps) + 1 if self.steps else 1


@dataclass(frozen=True)
class Coaching:
    told: tuple[Told, ...] = ()
    """The latest is last."""
    tier: int = 0
    """The tier last shown of the latest."""
    proofs: tuple[Facts, ...] = ()
    """What each third tier added to what was known. Its joins are in `told`."""
    wrong_joins: frozenset[Join] = frozenset()
    wrong_cells: frozenset[Cell] = frozenset()
    wrong_walls: frozenset[Join] = frozenset()
    """With `wrong_joins` and `wrong_cells`, the mistakes that have been pointed out."""

    def press(self, board: Board, solution: Solution) -> Press:
        """Raises `IllegalMoveError` if the board is solved."""
        digest = _digest(board)
        hint, proofs = self._hint(board, solution, digest)
        if hint.join is None:
            return self._show_mistake(hint)
        if proofs is None:
            return _press(self, hint, TIERS, highest=TIERS)
        tier, highest = self._next_tier(hint.join, digest)
        # A hint can prove two joins at once. The one that it names goes last.
        joins = [*sorted(hint.proved.joined - {hint.join}), hint.join]
        before = {told.join: told.tier for told in self.told}
        told = (Told(j, max(tier, highest, before.get(j, 0)), proofs, digest) for j in joins)
        after = replace(
            self,
            told=(*(old for old in self.told if old.join not in joins), *told),
            tier=tier,
            proofs=self._with(hint.proved) if tier == TIERS else self.proofs,
        )
        return _press(after, hint, tier, highest)

    def is_free(self, board: Board) -> bool:
        """Whether the next press is sure to say nothing new. It works out no hint.

        It does not look at the solution either, or a button's label would give mistakes away.
        So it vouches only for a board that was asked about, with at most the hinted joins added.
        """
        digest = _digest(board)
        if asked := [told for told in self.told if told.board == digest]:
            tier, highest = self._next_tier(asked[-1].join, digest)
            return tier <= highest
        if not self._proved.joined - board.track:
            return False
        latest = self.told[-1]
        hinted = {told.join for told in self.told if told.board == latest.board}
        without = replace(board, joins=board.joins - hinted)
        return latest.tier == TIERS and _digest(without) == latest.board

    def known(self, board: Board) -> Facts:
        """What third tiers have proved and the board does not show."""
        return unseen(self._proved, board) if self.told else Facts()

    def to_json(self) -> dict[str, Any]:
        """The stored form. Keys whose values are empty are left out."""
        if self is _UNTOLD:
            return {}
        data = {
            "told": [[_names([told.join]), *told[1:]] for told in self.told],
            "tier": self.tier,
            "proofs": [_names(p.track, p.empty, p.closed) for p in self.proofs],
            "wrong_joins": _names(self.wrong_joins),
            "wrong_cells": _names(self.wrong_cells),
            "wrong_walls": _names(self.wrong_walls),
        }
        return {key: value for key, value in data.items() if value}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Coaching:
        if not data:
            return _UNTOLD
        proofs = (proof.split("/") for proof in data.get("proofs", ()))
        return cls(
            tuple(Told(_join(join), *rest) for join, *rest in data.get("told", ())),
            data.get("tier", 0),
            tuple(Facts(_cells(yes), _cells(no), closed=_joins(shut)) for yes, no, shut in proofs),
            _joins(data.get("wrong_joins", "")),
            _cells(data.get("wrong_cells", "")),
            _joins(data.get("wrong_walls", "")),
        )

    @cached_property
    def _proved(self) -> Facts:
        joins = frozenset(told.join for told in self.told if told.tier == TIERS)
        return reduce(or_, self.proofs, Facts(joined=joins))

    def _hint(self, board: Board, solution: Solution, digest: str) -> tuple[Hint, int | None]:
        """The hint, and how many proofs it takes as known: None if it only repeats a proved join.

        A step already begun is read as it was first given, not cut short by its own proof.
        """
        asked_here = [told for told in self.told if told.board == digest]
        for told in (asked_here or self.told)[-1:]:
            knows_more_now = told.tier == TIERS or told.proofs < len(self.proofs)
            if knows_more_now and told.join not in board.joins:
                hint = next_hint(board, solution, reduce(or_, self.proofs[: told.proofs], Facts()))
                if hint.join in (told.join, None):
                    return hint, told.proofs
        hint = next_hint(board, solution, self._proved)
        return hint, None if hint.join in self._proved.joined else len(self.proofs)

    def _next_tier(self, join: Join, digest: str) -> tuple[int, int]:
        """The tier to show, and the highest that has been paid for.

        What was paid on this very board counts too, though an older version chose another join.
        """
        paid = [told for told in self.told if told.join == join or told.board == digest]
        highest = max((told.tier for told in paid), default=0)
        if highest == TIERS:
            return TIERS, highest
        return self.tier + 1 if paid and paid[-1] is self.told[-1] else 1, highest

    def _with(self, proved: Facts) -> tuple[Facts, ...]:
        old = self._proved
        new = Facts(
            proved.track - old.track, proved.empty - old.empty, closed=proved.closed - old.closed
        )
        return self.proofs if new == Facts() else (*self.proofs, new)

    def _show_mistake(self, hint: Hint) -> Press:
        shown = hint.tiers[0].highlight
        after = replace(
            self,
            wrong_joins=self.wrong_joins | shown.wrong_joins,
            wrong_cells=self.wrong_cells | shown.wrong_cells,
            wrong_walls=self.wrong_walls | shown.wrong_walls,
        )
        return _press(after, hint, 1, highest=1 if after == self else 0)


_UNTOLD = Coaching()


def _press(after: Coaching, hint: Hint, tier: int, highest: int) -> Press:
    shown, tiers = hint.tiers[tier - 1], len(hint.tiers)
    return Press(
        after,
        hint.technique,
        tier,
        tiers,
        shown.message,
        shown.highlight,
        fresh=tier > highest,
        next_is_fresh=highest <= tier < tiers,
        pattern=hint.pattern,
        steps=tuple(_with_join(step, hint.join) for step in hint.steps if tier == TIERS),
    )


def _with_join(step: Remark, join: Join | None) -> Remark:
    """Marks the answer on a step's picture, unless it would clash with something supposed."""
    if any(drawn.assumed for drawn in step.highlight.steps):
        return step
    return replace(step, highlight=replace(step.highlight, join=join))


def _digest(board: Board) -> str:
    """Digests are stored, so that of a board without walls must never change."""
    text = _names(board.joins, board.empty, board.dots, *filter(None, [board.walls]))
    return hashlib.blake2s(text.encode(), digest_size=4).hexdigest()


def _names(*groups: Iterable[Cell] | Iterable[Join]) -> str:
    """Such as `A1 B2/B3-C3`."""
    text = "/".join(" ".join(sorted(map(str, group))) for group in groups)
    return text.replace("–", "-")


def _cells(names: str) -> frozenset[Cell]:
    return frozenset(map(Cell.named, names.split()))


def _joins(names: str) -> frozenset[Join]:
    return frozenset(map(_join, names.split()))


def _join(name: str) -> Join:
    return Join(*map(Cell.named, name.split("-")))
