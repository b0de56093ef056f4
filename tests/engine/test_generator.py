from collections import Counter
from itertools import groupby
from random import Random

import pytest

from railtracks_engine.formats import fingerprint, puzzle_from_json, puzzle_to_json
from railtracks_engine.generator import generate
from railtracks_engine.grid import Side
from railtracks_engine.hints import walkthrough
from railtracks_engine.puzzle import Level
from railtracks_engine.solver import only_solution
from tests.bot.fakes import seeded_puzzle
from tests.oracles.levels import check_marks, level_of

SAMPLE = {Level.EASY: 30, Level.MEDIUM: 30, Level.HARD: 15, Level.EXPERT: 4}


def sample(level):
    return [seeded_puzzle(level, number) for number in range(1, SAMPLE[level] + 1)]


def try_it_hints(data):
    puzzle = puzzle_from_json(data)
    used = Counter(stage.hint.technique for stage in walkthrough(puzzle, only_solution(puzzle)))
    return None if used["reveal"] else used["try-it"]


@pytest.mark.parametrize("level", list(Level))
def test_puzzles_are_unique_true_to_their_level_and_have_no_spare_piece(level):
    for puzzle, path in sample(level):
        data = puzzle_to_json(puzzle)
        check_marks(data, level, path)
        assert level_of(data, try_it_hints) == level
        for spare in data["fixed"]:
            rest = {cell: piece for cell, piece in data["fixed"].items() if cell != spare}
            assert level_of(data | {"fixed": rest}, try_it_hints) != level


@pytest.mark.parametrize("level", [Level.HARD, Level.EXPERT])
def test_try_its_can_be_followed_in_the_head(level):
    for stage in (stage for each in sample(level) for stage in walkthrough(*each)):
        steps = stage.hint.tiers[-1].highlight.steps
        trials = [list(run) for assumed, run in groupby(steps, lambda s: s.assumed) if assumed]
        assert len(trials) <= 2 and all(len(trial) <= 8 for trial in trials)


def test_puzzles_vary_and_a_seed_repeats_them():
    puzzles = [puzzle for puzzle, _ in sample(Level.EASY) + sample(Level.MEDIUM)]
    assert {p.a.side for p in puzzles} == {p.b.side for p in puzzles} == set(Side)
    assert len(set(map(fingerprint, puzzles))) == len(puzzles)
    assert generate(Level.HARD, Random(7)) == generate(Level.HARD, Random(7))
