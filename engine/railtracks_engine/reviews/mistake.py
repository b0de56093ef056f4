"""The player's first wrong move, how long it stood, and why it could not be."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..board import Board
from ..grid import Cell, Join
from ..hints import Pattern, Remark, Technique, next_hint
from ..hints.refutation import refute
from ..messages import Text, duration, joined, tr
from .cards import Card, CardKind, Page, Setback, argument_for, easiest_join, marked_wrong, topic_of
from .timeline import Timeline, is_blank, without

SLIP = 3
"""A wrong mark that goes again within so many seconds was a slip of the finger."""


class _Mistake(NamedTuple):
    moment: int
    mark: Board
    """A board with the one wrong mark."""
    stood: int
    """Seconds."""
    mended: bool


def mistake_card(timeline: Timeline) -> Card | None:
    """A slip is shown only if the game has no worse mistake."""
    mistakes = _mistakes(timeline)
    if not (first := next(mistakes, None)):
        return None
    mistake = first if _is_real(first) else next(filter(_is_real, mistakes), first)
    at, mark, stood, _ = mistake
    moment = timeline.moments[at]
    time = duration(moment.seconds)
    when = (
        tr("Your first wrong move came at {time}.", time=time)
        if mistake is first
        else tr("Quick slips aside, your first wrong move came at {time}.", time=time)
    )
    sound = _sound_part(timeline, at)
    place, what = _described(mark)
    verdict: Text | None
    why: tuple[Page, ...]
    topic: Technique | Pattern | None
    if sound.solved:
        verdict, why, topic = None, (), None
    elif refutation := refute(sound, timeline.solution, place):
        verdict, topic = tr("The rest of your board already ruled it out."), refutation.technique
        why = tuple(Page(sound, step) for step in refutation.steps)
    else:
        hint = next_hint(sound, timeline.solution)
        verdict = joined(" ", tr("No simple check ruled it out yet."), easiest_join(hint))
        why, topic = argument_for(sound, hint), topic_of(hint)
    words = joined(" ", when, what, _how_long(timeline, mistake), verdict)
    summary = Page(moment.board, Remark(words, marked_wrong(mark)))
    return Card(CardKind.MISTAKE, summary, why, at, Setback(stood, topic) if topic else None)


def _is_real(mistake: _Mistake) -> bool:
    return mistake.stood > SLIP or not mistake.mended


def _mistakes(timeline: Timeline) -> Iterator[_Mistake]:
    """One for each move that went wrong. A mark in pencil counts from when it is kept."""
    moments = timeline.moments
    in_ink = timeline.wrong_part(moments[0].board)
    for at, moment in enumerate(moments):
        if moment.in_pencil:
            continue
        wrong = timeline.wrong_part(moment.board)
        fresh, in_ink = without(wrong, in_ink), wrong
        if not is_blank(fresh):
            mark = _root_of(fresh, without(moment.board, wrong))
            gone = next((m for m in moments[at:] if without(mark, m.board) == mark), None)
            yield _Mistake(at, mark, (gone or moments[-1]).seconds - moment.seconds, bool(gone))


def _root_of(wrong: Board, right: Board) -> Board:
    """The mark that the others follow from: wrong track or a wrong ● can bring automatic ×."""
    blank = Board(wrong.puzzle)
    if wrong.joins:
        astray = min(wrong.joins, key=lambda join: (right.ends.keys().isdisjoint(join), join))
        return replace(blank, joins=frozenset([astray]))
    if wrong.dots:
        return replace(blank, dots=frozenset([min(wrong.dots)]))
    if wrong.empty:
        return replace(blank, empty=frozenset([min(wrong.empty)]))
    return replace(blank, walls=frozenset([min(wrong.walls)]))


def _sound_part(timeline: Timeline, at: int) -> Board:
    """What was right after the move, but for new ×: the mistake may have brought those."""
    before, after = (moment.board for moment in timeline.moments[at - 1 : at + 1])
    sound = without(after, timeline.wrong_part(after))
    return replace(sound, empty=sound.empty & before.empty)


def _described(mark: Board) -> tuple[Cell | Join, Text]:
    if mark.joins:
        one, other = join = min(mark.joins)
        return join, tr("The line does not run from {one} to {other}.", one=one, other=other)
    if mark.walls:
        one, other = wall = min(mark.walls)
        return wall, tr("The line crosses your wall from {one} to {other}.", one=one, other=other)
    cell = min(mark.dots | mark.empty)
    if mark.dots:
        return cell, tr("You marked {cell} ●, but it is empty.", cell=cell)
    return cell, tr("You marked {cell} ×, but it holds track.", cell=cell)


def _how_long(timeline: Timeline, mistake: _Mistake) -> Text:
    if mistake.mended:
        return tr("It stood for {length}.", length=duration(mistake.stood))
    if timeline.to_the_end:
        return tr("It stood to the end.")
    return tr("It stood for at least {length}.", length=duration(mistake.stood))
