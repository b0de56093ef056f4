"""Only way. The place is a cell."""

from __future__ import annotations

from collections.abc import Iterator

from ...logic.techniques import Clues, Wave
from ...messages import tr
from ..types import Technique
from .rule import Argued, Deduction, Rule, Sentence, stated


def _only_way(clues: Clues, cell: int, wave: Wave) -> Iterator[Deduction]:
    (yes, may), around = wave, clues.lattice.around[cell]
    ways = around & may
    if yes >> cell & 1 and ways.bit_count() == 2 and ways & ~yes:
        yield Deduction(ONLY_WAY, cell, around ^ ways | 1 << cell, yes=ways & ~yes)


def _advise_only_way(_: Clues, step: Argued) -> Sentence:
    if step.deduction.yes.bit_count() == 1:
        message = tr(
            "Use Only way here. Track never just stops, so every loose end must carry on. "
            "One of them has only one way left to go."
        )
    else:
        message = tr(
            "Use Only way here. Track needs a way in and a way out. "
            "One cell that must hold track has only two sides left to use."
        )
    return Sentence(message)


def _tell_only_way(clues: Clues, step: Argued) -> Iterator[Sentence]:
    lattice, spot = clues.lattice, step.deduction.place
    cell = lattice.cell_at[spot]
    one, *others = lattice.cells_of(lattice.spread(step.deduction.yes) ^ 1 << spot)
    if others and step.trial:
        message = tr(
            "Then the track in {cell} has only two ways, so it must join {one} and {other}.",
            cell=cell,
            one=one,
            other=others[0],
        )
    elif others:
        message = tr(
            "The track in {cell} has only two ways, so it must join {one} and {other}.",
            cell=cell,
            one=one,
            other=others[0],
        )
    elif step.trial:
        message = tr("Then {cell} has one way left, so it must join {other}.", cell=cell, other=one)
    else:
        message = tr("{cell} has one way left, so it must join {other}.", cell=cell, other=one)
    yield stated(step, message, cells=1 << spot)


def _dead_end(clues: Clues, cell: int, wave: Wave) -> Iterator[Deduction]:
    (yes, may), around = wave, clues.lattice.around[cell]
    ways = around & may
    if (yes ^ may) >> cell & 1 and ways.bit_count() < 2:
        yield Deduction(DEAD_END, cell, around ^ ways, no=1 << cell)


def _advise_dead_end(_: Clues, __: Argued) -> Sentence:
    return Sentence(
        tr(
            "Use Only way here. Track needs a way in and a way out, so a cell that is a dead end "
            "is empty. Then look for track with only one way to go."
        )
    )


def _tell_dead_end(clues: Clues, step: Argued) -> Iterator[Sentence]:
    cell = clues.lattice.cell_at[step.deduction.place]
    if step.trial:
        message = tr("Then {cell} is a dead end, so it is empty.", cell=cell)
    else:
        message = tr("{cell} is a dead end, so it is empty.", cell=cell)
    yield stated(step, message, cells=step.deduction.no)


ONLY_WAY = Rule(Technique.ONLY_WAY, _only_way, _advise_only_way, _tell_only_way)
DEAD_END = Rule(Technique.ONLY_WAY, _dead_end, _advise_dead_end, _tell_dead_end)
