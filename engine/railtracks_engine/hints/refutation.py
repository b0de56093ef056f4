"""Why one wrong mark cannot be: suppose it, and follow it until a rule breaks."""

from __future__ import annotations

from typing import NamedTuple

from ..board import Board
from ..grid import Cell, Join
from ..logic.techniques import Clues, Position, Wave, decide
from ..solver import Solution
from .planner import BUDGET
from .proof import Trail, prove
from .rules.rule import Argued, Claim
from .rules.try_it import CLOSED_LOOP, LINKED_EARLY, STUCK, SUPPOSE_CLOSED, SUPPOSE_JOINED
from .tiers import steps_of
from .types import Remark, Technique

SHORT = 4
"""A refutation of more deductions than this is a Try it in earnest, and no oversight."""


class Refutation(NamedTuple):
    steps: tuple[Remark, ...]
    technique: Technique
    """The one that would have caught the mistake."""


def refute(board: Board, solution: Solution, place: Cell | Join) -> Refutation | None:
    """Supposes that `place` is not as in the solution. The board must hold no mistake.

    Gives None if Counting, Only way and No loops find nothing wrong with that.
    """
    clues = Clues.of(board.puzzle)
    lattice, truth = clues.lattice, clues.truth(solution)
    spot = lattice.side_of[place] if isinstance(place, Join) else lattice.spot_of[place]
    marked = clues.start(
        lattice.mask(board.dots, board.track), lattice.mask(board.empty, board.walls)
    )
    start = clues.tidy(marked.yes, marked.may)[:2]
    waves: list[Wave] = []
    if clues.settle(decide(Position(*start), 1 << spot, ~truth), trail=waves):
        return None
    rule = SUPPOSE_CLOSED if truth >> spot & 1 else SUPPOSE_JOINED
    supposed = {Claim(rule, spot, spot): rule.effort}
    trail = Trail(clues, waves, Trail(clues, [start]), {spot: supposed}, spot)
    outline = supposed | trail.refutation()
    if not (proof := prove(clues, start, outline, truth, BUDGET, goal=1 << spot)):
        return None
    sentences = [sentence for step in proof for sentence in step.deduction.rule.tell(clues, step)]
    return Refutation(tuple(steps_of(lattice, sentences, None)), _technique_of(proof))


def _technique_of(proof: list[Argued]) -> Technique:
    rules = [step.deduction.rule for step in proof]
    if len(rules) > SHORT:
        return Technique.TRY_IT
    if any(r in (CLOSED_LOOP, LINKED_EARLY) or r.technique is Technique.NO_LOOPS for r in rules):
        return Technique.NO_LOOPS
    return Technique.ONLY_WAY if rules[-1] is STUCK else Technique.COUNTING
