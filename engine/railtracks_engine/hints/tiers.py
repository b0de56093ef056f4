"""Turns a plan into three tiers: where to look, which technique, and the join with its reasons."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..board import Board
from ..grid import Cell, Join, Line
from ..logic.lattice import Lattice
from ..logic.techniques import Clues
from ..messages import Text, all_of, joined, tr
from ..puzzle import Puzzle
from .planner import Plan
from .rules.rule import Sentence, Standing
from .types import Facts, Highlight, Hint, Remark, Step, Technique

MAX_TEXT = 1500
"""English characters in a tier, which leaves room in one Discord message for longer languages."""
MOST_LINES = 4
"""How many lines a second tier points at."""


def hint_of(board: Board, clues: Clues, plan: Plan) -> Hint:
    """For a plan that has a proof."""
    lattice, key, sentences = clues.lattice, plan.key, plan.sentences(clues)
    join = lattice.join_at[plan.join]
    advice = key.deduction.rule.advise(clues, key)
    if key.deduction.place in lattice.cell_at and not key.deduction.rule.pattern:
        about = [lattice.cell_at[key.deduction.place]]
    else:
        # The first tier must hold all that the second points at, which can be a large area.
        decided = lattice.spread(key.deduction.yes | key.deduction.no)
        about = lattice.cells_of(decided | advice.cells)
    where = _where(board.puzzle, advice.line or about)
    steps = tuple(steps_of(lattice, sentences, join))
    tiers = (
        where,
        _which(clues, plan, advice, where.highlight),
        _why(board, lattice, sentences, join),
    )
    proved = _facts(lattice, *plan.proved)
    return Hint(plan.technique, join, tiers, proved, steps, plan.pattern, plan.supposes)


def revealed(board: Board, join: Join) -> Hint:
    """For when no argument was found within the budget."""
    warning = tr(
        "No short argument gives a join here: this puzzle takes deeper trial and error. "
        "The next hint will reveal one join."
    )
    one, other = _outwards(board, join)
    answer = tr(
        "No short argument gives a join here, but in the solution {one} joins {other}.",
        one=one,
        other=other,
    )
    return _given(board, join, warning, answer)


def recalled(board: Board, join: Join) -> Hint:
    """For a join that was proved before, and is not on the board."""
    one, other = _outwards(board, join)
    answer = tr("An earlier hint showed that {one} must join {other}.", one=one, other=other)
    return _given(board, join, tr("An earlier hint showed a join here."), answer)


def _given(board: Board, join: Join, second: Text, third: Text) -> Hint:
    where, step = _where(board.puzzle, join), Remark(third, Highlight(join=join))
    answer = replace(step, message=joined("\n", third, _instruction(*_outwards(board, join))))
    tiers = (where, replace(where, message=second), answer)
    return Hint(Technique.REVEAL, join, tiers, Facts(joined=frozenset([join])), (step,))


def _where(puzzle: Puzzle, place: Line | Sequence[Cell]) -> Remark:
    if isinstance(place, Line):
        return Remark(tr("Take a look at {line}.", line=place), Highlight(frozenset([place])))
    cols = _span([cell.col for cell in place], puzzle.width, place[0].row)
    rows = _span([cell.row for cell in place], puzzle.height, place[0].col)
    cells = frozenset(Cell(col, row) for col in cols for row in rows)
    message = tr("Take a look at the area from {one} to {other}.", one=min(cells), other=max(cells))
    return Remark(message, Highlight(cells=cells))


def _span(inside: list[int], size: int, shift: int) -> range:
    """A few lines that hold `inside`. It is not always in the middle: that would give it away."""
    length = max(3 if size > 4 else 2, max(inside) - min(inside) + 1)
    starts = range(max(max(inside) - length + 1, 0), min(min(inside), size - length) + 1)
    start = starts[shift % len(starts)]
    return range(start, start + length)


def _which(clues: Clues, plan: Plan, advice: Sentence, where: Highlight) -> Remark:
    """The key step's advice, and the other lines that the argument counts."""
    counted = dict.fromkeys(
        clues.lattice.lines[found.place]
        for found, trial, _ in plan.proof
        if found.rule.technique is Technique.COUNTING and not trial
    )
    others = [line for line in counted if line != advice.line][:MOST_LINES]
    also = tr("It helps to count {lines} too.", lines=all_of(others)) if others else None
    if advice.cells:  # more outlines would run into this one
        where = Highlight(cells=frozenset(clues.lattice.cells_of(advice.cells)))
    elif plan.technique is not Technique.TRY_IT:
        where = replace(where, lines=where.lines.union(others))
    return Remark(joined(" ", advice.message, also), where)


def steps_of(lattice: Lattice, sentences: list[Sentence], join: Join | None) -> Iterator[Remark]:
    """Each sentence with all that is proved so far, and what is supposed at that moment."""
    proved = assumed = Facts()
    anywhere = Cell(0, 0)  # these steps have no number to place
    for sentence in sentences:
        facts, lines, cells = _facts(lattice, sentence.yes, sentence.no), *_place(lattice, sentence)
        match sentence.standing:
            case Standing.PROVED:
                proved, assumed = proved | facts, Facts()
            case Standing.ASSUMED | Standing.BROKEN:
                assumed |= facts
            case Standing.EXAMPLE | Standing.FAILED:
                assumed = facts
        drawn = (Step(0, anywhere, proved), Step(0, anywhere, assumed, assumed=True))
        shown = Highlight(steps=tuple(step for step in drawn if step.facts != Facts()))
        if sentence.standing is Standing.BROKEN:
            shown = replace(shown, broken_lines=lines, broken_cells=cells)
        elif sentence.standing is Standing.FAILED:
            looked_at, broken = (lines, frozenset()) if cells else (frozenset(), lines)
            shown = replace(shown, lines=looked_at, broken_lines=broken, broken_cells=cells)
        else:
            shown = replace(shown, lines=lines, cells=cells)
        yield Remark(
            sentence.message, replace(shown, join=join) if sentence is sentences[-1] else shown
        )


def _why(board: Board, lattice: Lattice, sentences: list[Sentence], join: Join) -> Remark:
    """The whole argument as one text. Its picture shows only what is proved."""
    start, end = _outwards(board, join)
    if lattice.mask([end]) == sentences[-1].cells:
        start, end = end, start
    lines: list[Text] = [
        joined(". ", n, sentence.message) for n, sentence in enumerate(sentences, 1)
    ]
    lengths, first = [len(str(line)) + 1 for line in lines], 0
    while sum(lengths[first:]) > MAX_TEXT:
        first += 1
    cut = tr("The steps before step {number} do not fit here.", number=first + 1) if first else None
    message = joined("\n", cut, *lines[first:], _instruction(start, end))
    return Remark(message, Highlight(steps=tuple(_numbered(lattice, sentences)), join=join))


def _instruction(start: Cell, end: Cell) -> Text:
    return tr("Join {one} to {other}.", one=start, other=end)


def _numbered(lattice: Lattice, sentences: list[Sentence]) -> Iterator[Step]:
    """Each number goes on a cell that its step is about, and is left off if none is free."""
    taken = 0
    for number, sentence in enumerate(sentences, 1):
        gives = sentence.yes | sentence.no
        if gives and sentence.standing is Standing.PROVED:
            about = gives & lattice.cells or lattice.spread(gives) & (
                sentence.cells or lattice.cells
            )
            free = lattice.cells_of(about & ~taken)
            cell = (free or lattice.cells_of(about))[0]
            taken |= lattice.mask([cell])
            yield Step(number if free else 0, cell, _facts(lattice, sentence.yes, sentence.no))


def _place(lattice: Lattice, sentence: Sentence) -> tuple[frozenset[Line], frozenset[Cell]]:
    return frozenset([sentence.line] if sentence.line else []), frozenset(
        lattice.cells_of(sentence.cells)
    )


def _facts(lattice: Lattice, yes: int, no: int) -> Facts:
    return Facts(
        frozenset(lattice.cells_of(yes)),
        frozenset(lattice.cells_of(no)),
        frozenset(lattice.joins_of(yes)),
        frozenset(lattice.joins_of(no)),
    )


def _outwards(board: Board, join: Join) -> tuple[Cell, Cell]:
    """The join's cells as a player would draw it: from track that is already there."""
    first, second = join
    return (second, first) if second in board.ends and first not in board.ends else (first, second)
