from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from railtracks_engine.errors import PuzzleError
from railtracks_engine.formats import puzzle_from_json, puzzle_to_json, read_puzzle
from railtracks_engine.grid import Cell, Side
from railtracks_engine.hints import walkthrough
from railtracks_engine.logic import search
from railtracks_engine.puzzle import Puzzle, Terminal
from railtracks_engine.solver import only_solution, solve
from tests.oracles import sat
from tests.oracles.plan import along
from tests.published import published
from tests.samples import AMBIGUOUS, IMPOSSIBLE


@pytest.mark.slow
def test_published_puzzles_get_their_solution_and_needs_and_hints_finish_them():
    records = published()
    assert len(records) == 190
    for record in records:
        puzzle = puzzle_from_json(record)
        verdict = solve(puzzle)
        found = (verdict.solutions, list(map(str, verdict.path)), verdict.needs)
        assert found == (1, record["solution"], record["needs"]), record["name"]
        last = walkthrough(puzzle, verdict.path)[-1]
        assert replace(last.board, joins=last.board.joins | {last.hint.join}).solved
        if record.get("game_id"):
            assert solve(read_puzzle(record["game_id"])).path == verdict.path


@pytest.mark.parametrize(
    ("puzzle", "count", "cause"), [(AMBIGUOUS, 2, "more than one"), (IMPOSSIBLE, 0, "no solution")]
)
def test_ambiguous_and_impossible_puzzles_are_recognised(puzzle, count, cause):
    assert solve(puzzle).solutions == len(sat.solutions(puzzle_to_json(puzzle))) == count
    with pytest.raises(PuzzleError, match=cause):
        only_solution(puzzle)


def wandering(rng, width, height):
    """A random line's counts, with no fixed piece. Half the time they are shuffled."""
    inside = {Cell(col, row) for col in range(width) for row in range(height)}

    def exits(cell):
        return [Terminal(cell, side) for side in Side if cell.step(side) not in inside]

    path = [rng.choice(sorted(filter(exits, inside)))]
    while ways := sorted(inside.intersection(map(path[-1].step, Side)).difference(path)):
        path.append(rng.choice(ways))
    while not exits(path[-1]):
        path.pop()
    a, b = rng.choice(exits(path[0])), rng.choice(exits(path[-1]))
    cols = [sum(cell.col == col for cell in path) for col in range(width)]
    rows = [sum(cell.row == row for cell in path) for row in range(height)]
    if rng.random() < 0.5:
        rng.shuffle(cols)
    return Puzzle(tuple(cols), tuple(rows), a, b) if a != b else wandering(rng, width, height)


@settings(max_examples=200)
@given(st.integers(), st.integers(3, 9), st.integers(3, 9))
def test_the_solver_agrees_with_sat(seed, width, height):
    puzzle = wandering(Random(seed), width, height)
    verdict, expected = solve(puzzle), sat.solutions(puzzle_to_json(puzzle))
    assert verdict.solutions == len(expected)
    if verdict.solutions == 1:
        assert [along(verdict.path)] == expected


def test_the_search_stops_at_its_budget(monkeypatch):
    monkeypatch.setattr(search, "BUDGET", 2000)
    wide_open = Puzzle(
        (10,) * 20, (10,) * 20, Terminal(Cell(0, 3), Side.LEFT), Terminal(Cell(9, 19), Side.DOWN)
    )
    with pytest.raises(PuzzleError, match="work budget"):
        solve(wide_open)
