"""The whole review: its cards, what it could not cover, and one thing to practise."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..board import Board
from ..hints import KeyMoment, Pattern, Technique, key_moments
from ..messages import Text, duration, tr
from ..record import Record
from ..solver import Solution
from .cards import Card
from .faring import key_moments_card
from .mistake import mistake_card
from .pause import pause_card
from .timeline import Frame, Timeline


@dataclass(frozen=True)
class Review:
    cards: tuple[Card, ...]
    """The last is always the key moments."""
    note: Text
    """Why a card is missing, or how much of the game was timed. It may be empty."""
    practise: Technique | Pattern | None
    replay: tuple[Frame, ...]


def review(
    board: Board,
    solution: Solution,
    record: Record,
    seconds: int,
    keys: Sequence[KeyMoment] | None = None,
) -> Review:
    """Of a game that ended on `board` after `seconds`. `keys` spares working them out again."""
    keys = key_moments(board.puzzle, solution) if keys is None else keys
    timeline = Timeline.of(board, solution, record, seconds)
    pause = None if timeline.is_one_move else pause_card(timeline)
    mistake = mistake_card(timeline)
    cards = tuple(filter(None, (pause, mistake, key_moments_card(timeline, board, keys))))
    practise: Technique | Pattern | None = None
    if setbacks := [card.setback for card in cards if card.setback]:
        practise = max(setbacks).topic
    elif keys:
        practise = max(keys, key=lambda key: len(key.opens)).topic
    return Review(
        cards, _note(timeline, went_wrong=mistake is not None), practise, timeline.frames()
    )


def _note(timeline: Timeline, *, went_wrong: bool) -> Text:
    if timeline.is_empty:
        return tr("This game has no timed moves to review.")
    if timeline.is_one_move:
        return tr("You laid the whole line in one move, so there are no times to review.")
    if timeline.from_the_start and timeline.to_the_end:
        return "" if went_wrong else tr("You made no wrong move.")
    start, end = (duration(timeline.moments[at].seconds) for at in (0, -1))
    return tr("Only the moves from {start} to {end} were timed.", start=start, end=end)
