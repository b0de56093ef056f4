"""Where the player paused longest, and the easiest thing that was there to see."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from ..hints import Remark, next_hint
from ..messages import duration, joined, tr
from .cards import Card, CardKind, Page, Setback, argument_for, easiest_join, marked_wrong, topic_of
from .timeline import Timeline, is_blank

SHORTEST_PAUSE = 5
"""Seconds. Anything shorter is only the time that a move takes."""


def pause_card(timeline: Timeline) -> Card | None:
    gaps = [after.seconds - before.seconds for before, after in pairwise(timeline.moments)]
    if (length := max(gaps, default=0)) < SHORTEST_PAUSE:
        return None
    at = gaps.index(length)
    before, after = timeline.moments[at : at + 2]
    board, wrong = before.board, timeline.wrong_part(before.board)
    when = tr(
        "Your longest pause was {length}, from {start} on the clock.",
        length=duration(length),
        start=duration(before.seconds),
    )
    then = tr("Then you took a hint.") if after.hinted else None
    if not is_blank(wrong):
        why = (
            tr("You were in pencil, and what the picture marks could not work.")
            if before.in_pencil
            else tr("Your board held a mistake by then, which the picture marks.")
        )
        remark = Remark(joined(" ", when, why, then), marked_wrong(wrong))
        return Card(CardKind.PAUSE, Page(board, remark), moment=at)
    hint = next_hint(board, timeline.solution)
    topic, highlight = topic_of(hint), hint.tiers[1].highlight
    if topic and hint.join in after.board.joins:
        then = tr("Your next move made it.")
    highlight = replace(highlight, join=hint.join if topic else None)
    remark = Remark(joined(" ", when, easiest_join(hint), then), highlight)
    setback = Setback(length, topic) if topic else None
    return Card(CardKind.PAUSE, Page(board, remark), argument_for(board, hint), at, setback)
