"""What a review is made of, and the sentences that its cards share."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ..board import Board
from ..hints import Highlight, Hint, Pattern, Remark, Technique
from ..messages import Message, Text, tr


class CardKind(StrEnum):
    PAUSE = "pause"
    MISTAKE = "mistake"
    KEY_MOMENTS = "key-moments"

    @property
    def label(self) -> Message:
        return _LABELS[self]


_LABELS = {
    CardKind.PAUSE: tr("Longest pause"),
    CardKind.MISTAKE: tr("First mistake"),
    CardKind.KEY_MOMENTS: tr("Key moments"),
}


class Page(NamedTuple):
    """Words, and the board that they are about."""

    board: Board
    remark: Remark


class Setback(NamedTuple):
    """Time that went on one technique or pattern. The longest decides what to practise."""

    seconds: int
    topic: Technique | Pattern


@dataclass(frozen=True)
class Card:
    kind: CardKind
    summary: Page
    why: tuple[Page, ...] = ()
    """The argument behind it, a sentence at a time."""
    moment: int | None = None
    """Which frame of the replay it shows."""
    setback: Setback | None = None


def topic_of(hint: Hint) -> Technique | Pattern | None:
    """None for a join that is given without an argument."""
    return None if hint.technique is Technique.REVEAL else hint.pattern or hint.technique


def easiest_join(hint: Hint) -> Text:
    if not (hint.join and (topic := topic_of(hint))):
        return tr("No short argument gave a join there.")
    one, other = hint.join
    return tr(
        "The easiest join to find was {one} to {other}, by {topic}.",
        one=one,
        other=other,
        topic=topic,
    )


def argument_for(board: Board, hint: Hint) -> tuple[Page, ...]:
    return tuple(Page(board, step) for step in hint.steps) if topic_of(hint) else ()


def marked_wrong(wrong: Board) -> Highlight:
    return Highlight(
        wrong_joins=wrong.joins, wrong_cells=wrong.empty | wrong.dots, wrong_walls=wrong.walls
    )
