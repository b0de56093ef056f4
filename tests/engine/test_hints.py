import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from railtracks_engine.board import Board
from railtracks_engine.formats import puzzle_to_json, read_puzzle
from railtracks_engine.grid import Cell, Join, joins_along
from railtracks_engine.hints import Coaching, Facts, next_hint, walkthrough
from railtracks_engine.lessons import LESSONS
from railtracks_engine.puzzle import Level
from railtracks_engine.solver import only_solution, solve
from tests.bot.fakes import seeded_puzzle
from tests.oracles.pencil import Broken, Pencil
from tests.oracles.plan import along, join
from tests.samples import BLANK, BLANK_SOLUTION, cells

BEYOND_TRY_IT = '{"cols":[4,5,6,5,2,3,5],"rows":[4,4,5,3,4,5,5],"a":["B1","up"],"b":["G3","right"]}'


def listed(facts):
    """As the pencil writes them."""
    return {
        *((str(cell), True) for cell in facts.track),
        *((str(cell), False) for cell in facts.empty),
        *((join(*each), True) for each in facts.joined),
        *((join(*each), False) for each in facts.closed),
    }


@st.composite
def true_boards(draw):
    """Any part of a solution, in any order, with or without marks."""
    puzzle, path = seeded_puzzle(draw(st.sampled_from(Level)), draw(st.integers(1, 8)))
    rng, laid, marked = (
        Random(draw(st.integers())),
        *draw(st.tuples(*[st.sampled_from((0, 0.1, 0.3, 0.8))] * 2)),
    )
    joins = frozenset(each for each in joins_along(path) if rng.random() < laid)
    board = Board(puzzle, joins - puzzle.fixed_joins)
    marks = {cell for cell in puzzle.cells if cell not in board.ends and rng.random() < marked}
    assume(not board.solved)
    return replace(board, empty=frozenset(marks - {*path}), dots=frozenset(marks & {*path})), path


def check_proof(board, known, hint):
    """Each step must be one use of one technique, on the board and the steps before it."""
    pencil = Pencil(puzzle_to_json(board.puzzle))
    shown = Facts(board.dots, board.empty, board.joins) | known
    sure, trial = pencil.noted(pencil.start(), listed(shown)), None
    for step in hint.tiers[-1].highlight.steps:
        facts = listed(step.facts)
        if step.assumed and trial is None:
            (supposed,) = facts
            trial = [supposed]
        elif step.assumed:
            assert follows(pencil, sure, trial, facts), hint.tiers[-1].text
            trial += facts
        elif trial:
            with pytest.raises(Broken):
                pencil.deductions(pencil.noted(sure, trial))
            assert facts == {(supposed[0], not supposed[1])}
            sure, trial = pencil.noted(sure, facts), None
        else:
            assert facts <= pencil.deductions(sure), hint.tiers[-1].text
            sure = pencil.noted(sure, facts)
    assert sure.get(join(*hint.join)) is True


def follows(pencil, sure, trial, facts):
    return facts <= pencil.deductions(pencil.noted(sure, trial))


@settings(max_examples=600)
@given(true_boards())
def test_a_hint_is_true_and_its_steps_prove_its_join(case):
    board, path = case
    hint = next_hint(board, path)
    truth = {*map(str, path), *along(path)}
    steps = hint.tiers[-1].highlight.steps
    said = listed(hint.proved).union(*(listed(s.facts) for s in steps if not s.assumed))
    assert all((thing in truth) == value for thing, value in said)
    assert hint.join in set(joins_along(path)) - board.track
    check_proof(board, Facts(), hint)


@pytest.mark.parametrize("level", list(Level))
def test_every_hint_of_a_walkthrough_is_proved_by_what_is_on_show(level):
    for number in range(1, 5):
        for board, known, hint in walkthrough(*seeded_puzzle(level, number)):
            check_proof(board, known, hint)


@given(true_boards())
def test_a_tier_gives_away_no_more_than_its_own(case):
    hint = next_hint(*case)
    where, which, why = hint.tiers
    assert hint.technique.label not in where.text and hint.technique.label in which.text
    assert where.highlight.lines or len(where.highlight.cells) >= 4
    for tier in (where, which):
        assert tier.highlight.join is None and not tier.highlight.steps
    assert not set(map(str, hint.join)) <= set(re.findall(r"[A-H]\d", which.text))
    *numbered, last = why.text.splitlines()
    assert [int(line.partition(".")[0]) for line in numbered] == [
        s.number for s in why.highlight.steps
    ]
    assert set(re.findall(r"[A-H]\d", last)) == set(map(str, hint.join))


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ({"joins": frozenset([Join(*cells("F1 G1"))])}, "from F1 to G1 is not"),
        ({"empty": frozenset(cells("A3 G1"))}, "A3 is marked ×"),
        ({"dots": frozenset(cells("A3 G1"))}, "G1 is marked ●"),
    ],
)
def test_a_mistake_is_shown_instead_and_charged_once(mistake, words):
    board = Board(BLANK, **mistake)
    first = Coaching().press(board, BLANK_SOLUTION)
    assert words in first.text and first.technique is None and first.fresh
    assert not first.coaching.press(board, BLANK_SOLUTION).fresh


def test_presses_say_more_about_one_step_until_it_is_made():
    board, coaching, seen = Board(BLANK), Coaching(), []
    for _ in range(4):
        press = coaching.press(board, BLANK_SOLUTION)
        coaching = Coaching.from_json(press.coaching.to_json())
        seen.append((press.tier, press.fresh))
    assert seen == [(1, True), (2, True), (3, True), (3, False)]
    assert press.text == next_hint(board, BLANK_SOLUTION).tiers[2].text
    board = replace(board, joins=frozenset([press.highlight.join]))
    assert coaching.known(board) != Facts()
    assert coaching.press(board, BLANK_SOLUTION).tier == 1


def test_where_the_techniques_stop_a_hint_says_so_and_reveals_a_join():
    puzzle = read_puzzle(BEYOND_TRY_IT)
    assert solve(puzzle).needs == "search"
    hints = [stage.hint for stage in walkthrough(puzzle, only_solution(puzzle))]
    reveal = next(hint for hint in hints if hint.technique == "reveal")
    assert "cannot go on" in reveal.tiers[2].text and str(reveal.join.first) in reveal.tiers[2].text


def test_each_lesson_needs_what_it_teaches():
    needs = [solve(lesson.puzzle).needs for lesson in LESSONS]
    assert needs == ["only-way", "only-way", "only-way", "no-loops", "try-it"]
    assert LESSONS[0].solution[1] == Cell.named("A2")
