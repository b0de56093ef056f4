"""Counts solutions with a SAT solver. Loops are forbidden as they turn up."""

from itertools import combinations

from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Solver

from .plan import Plan


def solutions(puzzle, most=2):
    """Each as its set of joins."""
    plan, pool, found = Plan(puzzle), IDPool(), []
    with Solver(name="minisat22", bootstrap_with=list(_clauses(plan, pool))) as solver:
        while len(found) < most and solver.solve():
            true = set(solver.get_model())
            joins = {each for each in plan.joins if pool.id(each) in true}
            piece_of = plan.pieces(joins)
            loops = {frozenset(piece_of[min(each)]) for each in joins} - {
                frozenset(piece_of[plan.a])
            }
            for cells in loops or [piece_of[plan.a]]:
                solver.add_clause([-pool.id(each) for each in joins if each <= cells])
            found += [] if loops else [joins]
    return found


def _clauses(plan, pool):
    yield from ([pool.id(each)] for each in (plan.a, plan.b, *plan.fixed))
    for cell, joins in plan.around.items():
        track, sides, needed = pool.id(cell), list(map(pool.id, joins)), plan.needed[cell]
        yield from ([-side, track] for side in sides)
        yield from ([-side for side in some] for some in combinations(sides, needed + 1))
        yield from ([-track, *some] for some in combinations(sides, len(sides) - needed + 1))
    for cells, count in plan.lines:
        yield from CardEnc.equals(list(map(pool.id, cells)), count, vpool=pool).clauses
