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
from ..solver import Solution
from .advice import next_hint, unseen
from .types import Facts, Highlight, Hint, Technique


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
    text: str
    highlight: Highlight
    fresh: bool
    """Whether it says something that this game has not been told before."""


@dataclass(frozen=True)
class Coaching:
    told: tuple[Told, ...] = ()
    """The latest is last."""
    tier: int = 0
    """The tier last shown of the latest."""
    proofs: tuple[Facts, ...] = ()
    """What each third tier added to what was known."""
    wrong_joins: frozenset[Join] = frozenset()
    wrong_cells: frozenset[Cell] = frozenset()
    """With `wrong_joins`, the mistakes that have been pointed out."""

    def press(self, board: Board, solution: Solution) -> Press:
        """Raises `IllegalMoveError` if the board is solved."""
        digest = _digest(board)
        hint, proofs = self._hint(board, solution, digest)
        if hint.join is None:
            return self._show_mistake(hint)
        same_step = bool(self.told) and self.told[-1].join == hint.join
        tier = min(self.tier + 1, len(hint.tiers)) if same_step else 1
        highest = max((told.tier for told in self.told if told.join == hint.join), default=0)
        others = (told for told in self.told if told.join != hint.join)
        after = replace(
            self,
            told=(*others, Told(hint.join, max(tier, highest), proofs, digest)),
            tier=tier,
            proofs=self._with(hint.proved) if tier == len(hint.tiers) else self.proofs,
        )
        return _press(after, hint, tier, fresh=tier > highest)

    def known(self, board: Board) -> Facts:
        """What third tiers have proved and the board does not show."""
        return unseen(self._proved, board) if self.proofs else Facts()

    def to_json(self) -> dict[str, Any]:
        """The stored form. Keys whose values are empty are left out."""
        data = {
            "told": [[_names([told.join]), *told[1:]] for told in self.told],
            "tier": self.tier,
            "proofs": [_names(p.track, p.empty, p.closed) for p in self.proofs],
            "wrong_joins": _names(self.wrong_joins),
            "wrong_cells": _names(self.wrong_cells),
        }
        return {key: value for key, value in data.items() if value}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Coaching:
        proofs = (proof.split("/") for proof in data.get("proofs", ()))
        return cls(
            tuple(Told(_join(join), *rest) for join, *rest in data.get("told", ())),
            data.get("tier", 0),
            tuple(Facts(_cells(yes), _cells(no), closed=_joins(shut)) for yes, no, shut in proofs),
            _joins(data.get("wrong_joins", "")),
            _cells(data.get("wrong_cells", "")),
        )

    @cached_property
    def _proved(self) -> Facts:
        return reduce(or_, self.proofs, Facts())

    def _hint(self, board: Board, solution: Solution, digest: str) -> tuple[Hint, int]:
        """A step already begun is read as it was first given, not cut short by its own proof."""
        asked_here = [told for told in self.told if told.board == digest]
        for told in (asked_here or self.told)[-1:]:
            if told.proofs < len(self.proofs) and told.join not in board.joins:
                hint = next_hint(board, solution, reduce(or_, self.proofs[: told.proofs], Facts()))
                if hint.join in (told.join, None):
                    return hint, told.proofs
        return next_hint(board, solution, self._proved), len(self.proofs)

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
        )
        return _press(after, hint, 1, fresh=after != self)


def _press(after: Coaching, hint: Hint, tier: int, *, fresh: bool) -> Press:
    shown = hint.tiers[tier - 1]
    return Press(after, hint.technique, tier, len(hint.tiers), shown.text, shown.highlight, fresh)


def _digest(board: Board) -> str:
    text = _names(board.joins, board.empty, board.dots)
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
