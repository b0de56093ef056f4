from collections import Counter
from random import Random
from statistics import median

import pytest

from railtracks_engine.errors import PuzzleError
from railtracks_engine.formats import fingerprint, puzzle_from_json, puzzle_to_json
from railtracks_engine.generator import SIZE_RANGES, SIZES, generate, generate_for, generate_sized
from railtracks_engine.grid import Side
from railtracks_engine.hints import Pattern, Technique, walkthrough
from railtracks_engine.puzzle import Level
from railtracks_engine.solver import only_solution
from tests.bot.fakes import seeded_puzzle
from tests.oracles import sat
from tests.oracles.levels import check_marks, level_of
from tests.oracles.plan import along

SAMPLE = {Level.EASY: 20, Level.MEDIUM: 20, Level.HARD: 10, Level.EXPERT: 2}


def sample(level):
    return [seeded_puzzle(level, number) for number in range(1, SAMPLE[level] + 1)]


def try_it_hints(data):
    puzzle = puzzle_from_json(data)
    used = Counter(stage.hint.technique for stage in walkthrough(puzzle, only_solution(puzzle)))
    return None if used["reveal"] else used["try-it"]


@pytest.mark.parametrize(
    "level", [*list(Level)[:3], pytest.param(Level.EXPERT, marks=pytest.mark.slow)]
)
def test_puzzles_are_unique_true_to_their_level_and_have_no_spare_piece(level):
    for puzzle, path in sample(level):
        data = puzzle_to_json(puzzle)
        check_marks(data, level, path)
        assert level_of(data, try_it_hints) == level
        for spare in data["fixed"]:
            rest = {cell: piece for cell, piece in data["fixed"].items() if cell != spare}
            assert level_of(data | {"fixed": rest}, try_it_hints) != level


@pytest.mark.parametrize(
    ("level", "size"),
    [
        pytest.param(level, size, marks=[pytest.mark.slow] * (level is Level.EXPERT))
        for level, sizes in SIZE_RANGES.items()
        for size in sizes
        if size != SIZES[level]
    ],
)
def test_every_other_size_is_unique_and_true_to_its_level(level, size):
    puzzle, path = seeded_puzzle(level, 1, size)
    check_marks(data := puzzle_to_json(puzzle), level, path, size)
    assert level_of(data, try_it_hints) == level


def test_at_most_half_of_the_hards_have_a_full_line():
    rng = Random(1)
    puzzles = [generate(Level.HARD, rng)[0] for _ in range(40)]
    assert 0 < sum(7 in puzzle.cols + puzzle.rows for puzzle in puzzles) <= 20


def hints_of(made):
    return [stage.hint for stage in walkthrough(*made)]


@pytest.mark.parametrize(
    ("level", "technique", "earliest"),
    [(Level.MEDIUM, "no-loops", 0.15), (Level.HARD, "try-it", 0.15), (Level.EXPERT, "try-it", 0.1)],
)
def test_the_step_that_defines_a_level_comes_after_a_foothold(level, technique, earliest):
    for hints in map(hints_of, sample(level)):
        before = [hint.technique for hint in hints].index(technique)
        assert earliest <= before / len(hints) and (before + 1) / len(hints) <= 0.65


def test_hards_take_only_patterns_experts_take_more_and_both_are_told_briefly():
    hards, experts = (list(map(hints_of, sample(level))) for level in (Level.HARD, Level.EXPERT))
    assert not any(hint.supposes for hints in hards for hint in hints)
    for hints in experts:
        patterns = {hint.pattern for hint in hints if hint.pattern}
        assert len(patterns) > 1 or any(hint.supposes for hint in hints)
    every = [hint for hints in hards + experts for hint in hints]
    assert max(len(hint.steps) for hint in every) <= 10
    assert max(len(step.text.split()) for hint in every for step in hint.steps) <= 30
    assert median(len(h.tiers[2].text.split()) for h in every if h.technique == "try-it") <= 60


@pytest.mark.parametrize("size", range(6, 11))
def test_a_shared_board_has_its_size_one_solution_and_no_supposition(size):
    puzzle, path = made = generate_sized(size, Random(size))
    assert puzzle.width == puzzle.height == size
    assert sat.solutions(puzzle_to_json(puzzle)) == [along(path)]
    hints = hints_of(made)
    assert any(hint.pattern for hint in hints) and not any(hint.supposes for hint in hints)


@pytest.mark.parametrize("topic", [*Pattern, *list(Technique)[:4]])
def test_practice_turns_on_its_topic(topic):
    puzzle, path = made = generate_for(topic, Random(3))
    assert sat.solutions(puzzle_to_json(puzzle)) == [along(path)]
    used = {hint.pattern or hint.technique for hint in hints_of(made)}
    assert topic in used
    if topic != "try-it":
        assert used <= {topic, "counting", "only-way", "no-loops"}


def test_other_sizes_and_topics_are_refused():
    for size in (5, 11):
        with pytest.raises(PuzzleError, match="from 6 to 10"):
            generate_sized(size, Random(1))
    for level, size, most in ((Level.EASY, 13, 12), (Level.EXPERT, 11, 10), (Level.HARD, 5, 10)):
        with pytest.raises(PuzzleError, match=f"from 6×6 to {most}×{most}"):
            generate(level, Random(1), size)
    with pytest.raises(PuzzleError, match="no practice"):
        generate_for(Technique.REVEAL, Random(1))


def test_puzzles_vary_and_a_seed_repeats_them():
    puzzles = [puzzle for puzzle, _ in sample(Level.EASY) + sample(Level.MEDIUM)]
    assert {p.a.side for p in puzzles} == {p.b.side for p in puzzles} == set(Side)
    assert len(set(map(fingerprint, puzzles))) == len(puzzles)
    assert generate(Level.HARD, Random(7)) == generate(Level.HARD, Random(7))
