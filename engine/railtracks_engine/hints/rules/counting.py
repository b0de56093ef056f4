"""Counting. The place is a line."""

from __future__ import annotations

from collections.abc import Iterator

from ...logic.techniques import Clues, Wave
from ...messages import all_of, tr, trn
from ..types import Technique
from .rule import Argued, Deduction, Rule, Sentence, stated


def _finished(clues: Clues, index: int, wave: Wave) -> Iterator[Deduction]:
    line, count = clues.lines[index]
    track, room = wave[0] & line, wave[1] & line
    if track != room and track.bit_count() == count:
        yield Deduction(FINISHED_LINE, index, track, no=room ^ track)


def _advise_finished(clues: Clues, step: Argued) -> Sentence:
    line = clues.lattice.lines[step.deduction.place]
    message = tr(
        "Use Counting on {line}. Once it has as many track cells as its count, it is finished "
        "and the rest is empty. Then look for track with only one way to go.",
        line=line,
    )
    return Sentence(message, line)


def _tell_finished(clues: Clues, step: Argued) -> Iterator[Sentence]:
    line = clues.lattice.lines[step.deduction.place]
    if step.trial:
        message = tr("Then {line} is finished, so the rest of it is empty.", line=line)
    elif step.deduction.rests_on:
        message = tr("{line:capital} is finished, so the rest of it is empty.", line=line)
    else:
        message = tr("{line:capital} has a count of 0, so all of it is empty.", line=line)
    yield stated(step, message, line)


def _needed(clues: Clues, index: int, wave: Wave) -> Iterator[Deduction]:
    line, count = clues.lines[index]
    track, room = wave[0] & line, wave[1] & line
    if track != room and room.bit_count() == count:
        yield Deduction(NEEDED_LINE, index, line ^ room, yes=room ^ track)


def _advise_needed(clues: Clues, step: Argued) -> Sentence:
    line = clues.lattice.lines[step.deduction.place]
    message = tr(
        "Use Counting on {line}. When it has no cell to spare, every one that is left holds "
        "track. Then look for track with only one way to go.",
        line=line,
    )
    return Sentence(message, line)


def _tell_needed(clues: Clues, step: Argued) -> Iterator[Sentence]:
    line = clues.lattice.lines[step.deduction.place]
    cells = clues.lattice.cells_of(step.deduction.yes)
    if step.trial:
        message = trn(
            "Then {line} has no cell to spare, so {cells} holds track.",
            "Then {line} has no cell to spare, so {cells} hold track.",
            len(cells),
            line=line,
            cells=all_of(cells),
        )
    else:
        message = trn(
            "{line:capital} has no cell to spare, so {cells} holds track.",
            "{line:capital} has no cell to spare, so {cells} hold track.",
            len(cells),
            line=line,
            cells=all_of(cells),
        )
    yield stated(step, message, line)


FINISHED_LINE = Rule(Technique.COUNTING, _finished, _advise_finished, _tell_finished)
NEEDED_LINE = Rule(Technique.COUNTING, _needed, _advise_needed, _tell_needed)
