"""Try it: an assumption, and the ways in which it can break.

Hints suppose only things about sides. A review also supposes a player's wrong mark in a cell.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ...grid import Cell
from ...logic.lattice import spots
from ...logic.techniques import Clues, Wave
from ...messages import tr, trn
from ..types import Technique
from .rule import Argued, Deduction, Rule, Sentence, Standing, conclusion, stated


def _joined(_: Clues, side: int, wave: Wave) -> Iterator[Deduction]:
    if bit := (wave[0] ^ wave[1]) & 1 << side:
        yield Deduction(SUPPOSE_JOINED, side, 0, yes=bit)


def _closed(_: Clues, side: int, wave: Wave) -> Iterator[Deduction]:
    if bit := (wave[0] ^ wave[1]) & 1 << side:
        yield Deduction(SUPPOSE_CLOSED, side, 0, no=bit)


def _advise(clues: Clues, step: Argued) -> Sentence:
    lattice = clues.lattice
    spot = max(lattice.beside[step.trial], key=lambda cell: step.before[0] >> cell & 1)
    if step.deduction.rule is SUPPOSE_CLOSED:
        message = tr(
            "Use Try it at {cell}. Pick one of its sides, suppose that track does not cross it, "
            "and follow what must happen next. If a rule breaks, the opposite is true.",
            cell=lattice.cell_at[spot],
        )
    else:
        message = tr(
            "Use Try it at {cell}. Pick one of its sides, suppose that track crosses it, "
            "and follow what must happen next. If a rule breaks, the opposite is true.",
            cell=lattice.cell_at[spot],
        )
    return Sentence(message, cells=1 << spot)


def _tell_assumption(clues: Clues, step: Argued) -> Iterator[Sentence]:
    match _cells_at(clues, step.trial), bool(step.deduction.yes):
        case (one, other), True:
            message = tr("Suppose {one} joins {other}.", one=one, other=other)
        case (one, other), False:
            message = tr("Suppose {one} does not join {other}.", one=one, other=other)
        case cells, True:
            message = tr("Suppose {cell} holds track.", cell=cells[0])
        case cells, _:
            message = tr("Suppose {cell} is empty.", cell=cells[0])
    yield stated(step, message, cells=clues.lattice.mask(_cells_at(clues, step.trial)))


def _cells_at(clues: Clues, spot: int) -> tuple[Cell, ...]:
    """The two cells of a side, or the cell itself."""
    return clues.lattice.join_at.get(spot) or (clues.lattice.cell_at[spot],)


SUPPOSE_JOINED = Rule(Technique.TRY_IT, _joined, _advise, _tell_assumption, effort=4)
SUPPOSE_CLOSED = Rule(Technique.TRY_IT, _closed, _advise, _tell_assumption, effort=5)
ASSUMPTIONS = (SUPPOSE_JOINED, SUPPOSE_CLOSED)


def _break(
    deduce: Callable[[Clues, int, Wave], Iterator[Deduction]],
    describe: Callable[[Clues, Deduction], Sentence],
) -> Rule:
    """A break is told in two sentences: what is wrong, and so what is true."""

    def tell(clues: Clues, step: Argued) -> Iterator[Sentence]:
        found = step.deduction
        yield describe(clues, found)._replace(standing=Standing.BROKEN)
        cells = clues.lattice.mask(_cells_at(clues, step.trial))
        yield Sentence(conclusion(clues.lattice, found), None, cells, found.yes, found.no)

    return Rule(Technique.TRY_IT, deduce, _advise, tell)


def _too_many(clues: Clues, index: int, wave: Wave) -> Iterator[Deduction]:
    line, count = clues.lines[index]
    if (wave[0] & line).bit_count() > count:
        yield Deduction(TOO_MANY, index, wave[0] & line)


def _describe_too_many(clues: Clues, found: Deduction) -> Sentence:
    line = clues.lattice.lines[found.place]
    message = trn(
        "But then {line} has {count} track cell, and its count is only {wanted}.",
        "But then {line} has {count} track cells, and its count is only {wanted}.",
        found.rests_on.bit_count(),
        line=line,
        wanted=clues.lines[found.place][1],
    )
    return Sentence(message, line)


def _too_few(clues: Clues, index: int, wave: Wave) -> Iterator[Deduction]:
    line, count = clues.lines[index]
    if (wave[1] & line).bit_count() < count:
        yield Deduction(TOO_FEW, index, line & ~wave[1])


def _describe_too_few(clues: Clues, found: Deduction) -> Sentence:
    line = clues.lattice.lines[found.place]
    message = trn(
        "But then {line} has no room for its {count} track cell.",
        "But then {line} has no room for its {count} track cells.",
        clues.lines[found.place][1],
        line=line,
    )
    return Sentence(message, line)


def _stuck(clues: Clues, cell: int, wave: Wave) -> Iterator[Deduction]:
    around = clues.lattice.around[cell]
    if wave[0] >> cell & 1 and (around & wave[1]).bit_count() < 2:
        yield Deduction(STUCK, cell, around & ~wave[1] | 1 << cell)


def _describe_stuck(clues: Clues, found: Deduction) -> Sentence:
    cell = clues.lattice.cell_at[found.place]
    message = tr("But then the track in {cell} is at a dead end.", cell=cell)
    return Sentence(message, cells=1 << found.place)


def _branch(clues: Clues, cell: int, wave: Wave) -> Iterator[Deduction]:
    """A wave can join two cells to a third at once. Told one at a time, the later is stuck."""
    ends = clues.lattice.around[cell] & wave[0]
    if ends.bit_count() > 2:
        yield Deduction(BRANCH, cell, ends)


def _describe_branch(clues: Clues, found: Deduction) -> Sentence:
    cell = clues.lattice.cell_at[found.place]
    return Sentence(tr("But then the track branches in {cell}.", cell=cell), cells=1 << found.place)


def _closed_loop(clues: Clues, side: int, wave: Wave) -> Iterator[Deduction]:
    piece = clues.lattice.connected(1 << side, wave[0])
    joins = piece & clues.lattice.inner
    if joins.bit_count() == (piece & clues.lattice.cells).bit_count():
        yield Deduction(CLOSED_LOOP, side, joins)


def _describe_closed_loop(clues: Clues, found: Deduction) -> Sentence:
    cell = clues.lattice.join_at[found.place].first
    message = tr("But then the track through {cell} closes into a loop.", cell=cell)
    return Sentence(message, cells=clues.lattice.spread(found.rests_on) & clues.lattice.cells)


def _linked_early(clues: Clues, side: int, wave: Wave) -> Iterator[Deduction]:
    piece = clues.lattice.connected(1 << side, wave[0])
    linked = piece & clues.terminals == clues.terminals
    if linked and (piece & clues.lattice.cells).bit_count() < clues.length:
        yield Deduction(LINKED_EARLY, side, piece & clues.lattice.inner)


def _describe_linked_early(clues: Clues, found: Deduction) -> Sentence:
    message = tr("But then A is linked to B before every count is met.")
    return Sentence(message, cells=clues.lattice.spread(found.rests_on) & clues.lattice.cells)


TOO_MANY = _break(_too_many, _describe_too_many)
TOO_FEW = _break(_too_few, _describe_too_few)
STUCK = _break(_stuck, _describe_stuck)
BRANCH = _break(_branch, _describe_branch)
CLOSED_LOOP = _break(_closed_loop, _describe_closed_loop)
LINKED_EARLY = _break(_linked_early, _describe_linked_early)
BREAKS = (TOO_MANY, TOO_FEW, STUCK, BRANCH, CLOSED_LOOP, LINKED_EARLY)


def breaks(clues: Clues, wave: Wave, fresh: int) -> Iterator[Deduction]:
    """Every contradiction in a wave. `fresh` holds the joins made since all was well."""
    yes, may = wave
    for index, (line, count) in enumerate(clues.lines):
        if not (yes & line).bit_count() <= count <= (may & line).bit_count():
            yield from _too_many(clues, index, wave)
            yield from _too_few(clues, index, wave)
    for cell in spots(clues.only_way(*wave)[1] & wave[0]):
        yield from _stuck(clues, cell, wave)
    branches = clues.tidy(*wave)[2]
    for cell in spots(branches):
        yield from _branch(clues, cell, wave)
    while fresh and not branches:
        side = fresh.bit_length() - 1
        piece = clues.lattice.connected(1 << side, yes)
        fresh &= ~piece
        # With more cells than joins, a piece is neither a loop nor a link from A to B.
        if (piece & clues.lattice.sides).bit_count() >= (piece & clues.lattice.cells).bit_count():
            yield from _closed_loop(clues, side, wave)
            yield from _linked_early(clues, side, wave)
