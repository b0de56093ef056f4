"""No loops. The place is a side."""

from __future__ import annotations

from collections.abc import Iterator

from ...logic.techniques import Clues, Wave
from ...messages import tr
from ..types import Technique
from .rule import Argued, Deduction, Rule, Sentence, stated


def _pieces(clues: Clues, side: int, wave: Wave) -> tuple[int, int]:
    """The two pieces of track whose ends face each other across an open side, or zeros."""
    lattice, (yes, may) = clues.lattice, wave
    one, other = lattice.beside[side]
    if (yes ^ may) >> side & 1 and yes & lattice.around[one] and yes & lattice.around[other]:
        piece = lattice.connected(1 << one, yes)
        return piece, piece if piece >> other & 1 else lattice.connected(1 << other, yes)
    return 0, 0


def _loop(clues: Clues, side: int, wave: Wave) -> Iterator[Deduction]:
    one, other = _pieces(clues, side, wave)
    if one & other:
        yield Deduction(LOOP, side, one & clues.lattice.inner, no=1 << side)


def _advise_loop(_: Clues, __: Argued) -> Sentence:
    return Sentence(
        tr(
            "Use No loops here. The line never closes on itself, so two ends of the same piece "
            "cannot be joined. Then look for track with only one way to go."
        )
    )


def _tell_loop(clues: Clues, step: Argued) -> Iterator[Sentence]:
    one, other = clues.lattice.join_at[step.deduction.place]
    if step.trial:
        message = tr(
            "Then {one} cannot join {other}, as that would close a loop.", one=one, other=other
        )
    else:
        message = tr("{one} cannot join {other}, as that would close a loop.", one=one, other=other)
    yield stated(step, message, cells=clues.lattice.mask([one, other]))


def _shortcut(clues: Clues, side: int, wave: Wave) -> Iterator[Deduction]:
    one, other = _pieces(clues, side, wave)
    both, lattice = one | other, clues.lattice
    linked = one != other and both & clues.terminals == clues.terminals
    if linked and (both & lattice.cells).bit_count() < clues.length:
        yield Deduction(SHORTCUT, side, both & lattice.inner, no=1 << side)


def _advise_shortcut(_: Clues, __: Argued) -> Sentence:
    return Sentence(
        tr(
            "Use No loops here. The track from A cannot meet the track from B until every count "
            "is met. Then look for track with only one way to go."
        )
    )


def _tell_shortcut(clues: Clues, step: Argued) -> Iterator[Sentence]:
    one, other = clues.lattice.join_at[step.deduction.place]
    if step.trial:
        message = tr(
            "Then {one} cannot join {other}, as that would link A to B too soon.",
            one=one,
            other=other,
        )
    else:
        message = tr(
            "{one} cannot join {other}, as that would link A to B too soon.", one=one, other=other
        )
    yield stated(step, message, cells=clues.lattice.mask([one, other]))


LOOP = Rule(Technique.NO_LOOPS, _loop, _advise_loop, _tell_loop)
SHORTCUT = Rule(Technique.NO_LOOPS, _shortcut, _advise_shortcut, _tell_shortcut)
