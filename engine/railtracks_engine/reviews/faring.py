"""How the player fared at each of the puzzle's key moments.

A player need not follow the walkthrough's order, so a key moment is timed by the joins that it
opens up: from the player's last new join before them, to the first of them.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..board import Board
from ..grid import Cell, Join
from ..hints import Facts, Highlight, KeyMoment, Remark, Step
from ..messages import Text, duration, joined, tr, trn
from .cards import Card, CardKind, Page, Setback
from .timeline import Timeline


class Faring(NamedTuple):
    seconds: int
    hinted: bool


def farings(timeline: Timeline, keys: Sequence[KeyMoment]) -> dict[KeyMoment, Faring]:
    """For those whose time the record shows."""
    if timeline.is_one_move:
        return {}
    start, *moves = timeline.moments
    laid: set[Join] = set(start.board.joins)
    since, hinted = start.seconds, False
    found: dict[KeyMoment, Faring] = {}
    for moment in moves:
        hinted |= moment.hinted
        if new := (moment.board.joins & timeline.line) - laid:
            reached = (key for key in keys if key.opens & new and key.opens.isdisjoint(laid))
            found |= dict.fromkeys(reached, Faring(moment.seconds - since, hinted))
            laid |= new
            since, hinted = moment.seconds, False
    return found


def key_moments_card(timeline: Timeline, board: Board, keys: Sequence[KeyMoment]) -> Card:
    """`board` is the game's last."""
    fared, lines = farings(timeline, keys), []
    is_whole = timeline.from_the_start and timeline.to_the_end and not timeline.is_empty
    for number, key in enumerate(keys, 1):
        if key in fared:
            outcome: Text | None = _took(fared[key])
        else:
            outcome = tr("You did not get there.") if is_whole and not board.solved else None
        opened = trn(
            "{topic} at {join} leads to {count} join.",
            "{topic} at {join} leads to {count} joins.",
            len(key.opens),
            topic=key.topic,
            join=key.join,
        )
        lines.append(joined(" ", f"{number}.", opened, outcome))
    how = tr("Each time runs from your previous new join to the first of those.") if fared else None
    remark = Remark(joined("\n", *lines, how), Highlight(steps=_numbered(keys)))
    setbacks = [Setback(faring.seconds, key.topic) for key, faring in fared.items()]
    return Card(CardKind.KEY_MOMENTS, Page(board, remark), setback=max(setbacks, default=None))


def _took(faring: Faring) -> Text:
    if faring.hinted:
        return tr("You took {length}, with a hint.", length=duration(faring.seconds))
    return tr("You took {length}.", length=duration(faring.seconds))


def _numbered(keys: Sequence[KeyMoment]) -> tuple[Step, ...]:
    """Joins of one line seldom leave a key moment no cell of its own. It then has no number."""
    steps: list[Step] = []
    taken: set[Cell] = set()
    for number, key in enumerate(keys, 1):
        cell = next((cell for cell in key.join if cell not in taken), key.join.first)
        steps.append(Step(0 if cell in taken else number, cell, Facts()))
        taken.add(cell)
    return tuple(steps)
