import json
import re
from dataclasses import replace
from functools import cache
from random import Random
from unittest.mock import patch

import pytest

from railtracks_engine.board import Board
from railtracks_engine.errors import IllegalMoveError
from railtracks_engine.formats import puzzle_from_json, read_puzzle
from railtracks_engine.grid import Cell, Join, Side, joins_along
from railtracks_engine.hints import Facts, Pattern, next_hint, planner, walkthrough
from railtracks_engine.lessons import FIRST_LESSON, LESSONS
from railtracks_engine.logic.techniques import Clues
from railtracks_engine.puzzle import Level
from railtracks_engine.solver import only_solution, solve
from tests.bot.fakes import seeded_puzzle
from tests.engine.reading import listed, read_back
from tests.oracles import reader
from tests.oracles.plan import along
from tests.published import published
from tests.samples import BLANK, BLANK_SOLUTION, cells

THERE_AND_BACK = (
    '{"cols":[5,5,3,2,2,4,7],"rows":[5,4,4,2,4,3,6],"a":["D1","up"],"b":["A1","up"],'
    '"fixed":{"B2":"LR"}}'
)
LINKS_EARLY = '{"cols":[2,4,3,4,4],"rows":[4,3,4,4,2],"a":["E2","right"],"b":["D1","up"]}'
TWELVE = (
    '{"cols":[9,6,3,2,2,3,2,1,2,6,11,8],"rows":[8,10,6,4,2,4,4,5,5,3,2,2],"a":["A8","left"],'
    '"b":["K12","down"],"fixed":{"E2":"UL","J3":"UD"}}'
)


def solved(text):
    puzzle = read_puzzle(text)
    return puzzle, only_solution(puzzle)


def true_board(puzzle, path, rng):
    """Any part of a solution, in any order, with or without marks and walls."""
    laid, marked, walled = (rng.choice((0, 0, 0.05, 0.15, 0.5)) for _ in range(3))
    line = joins_along(path)
    joins = {each for each in line if rng.random() < laid} - {rng.choice(line)}
    board = Board(puzzle, frozenset(joins) - puzzle.fixed_joins)
    marks = {cell for cell in puzzle.cells if cell not in board.ends and rng.random() < marked}
    sides = (Join(cell, cell.step(to)) for cell in puzzle.cells for to in (Side.RIGHT, Side.DOWN))
    walls = {side for side in sides if side.second in puzzle and rng.random() < walled}
    return replace(
        board,
        empty=frozenset(marks - {*path}),
        dots=frozenset(marks & {*path}),
        walls=frozenset(walls - {*line}),
    )


def hints_on(puzzle, path, rng):
    """Boards with their solution, what was known, and the hint."""
    yield from ((board, path, known, hint) for board, known, hint in walkthrough(puzzle, path))
    for board in (true_board(puzzle, path, rng) for _ in range(8)):
        if not board.solved:
            yield board, path, Facts(), next_hint(board, path)


@cache
def cases():
    rng, puzzles = Random(14), [seeded_puzzle(level, n) for level in Level for n in (1, 2)]
    puzzles += [solved(THERE_AND_BACK), *(seeded_puzzle(Level.HARD, n) for n in range(3, 12))]
    found = [case for each in puzzles for case in hints_on(*each, rng)]
    with patch.dict(planner.FINDERS, clear=True):  # suppositions are otherwise rare
        puzzles.append(solved(LINKS_EARLY))
        found += [case for each in puzzles for case in hints_on(*each, rng) if case[-1].supposes]
    return found


def test_every_sentence_reads_back_as_true_and_proves_the_join():
    for board, path, known, hint in cases():
        read_back(board, known, hint)
        truth = {*map(str, path), *along(path)}
        assert all((thing in truth) == value for thing, value in listed(hint.proved))
        assert hint.join not in board.track
        assert hint.supposes == sum(step.text.startswith("Suppose") for step in hint.steps)
        assert all(s.text.count(".") == 1 and len(s.text.split()) <= 30 for s in hint.steps)


def test_the_cases_use_every_form_of_sentence_that_the_reader_knows():
    said = {
        re.sub("^Then ", "", step.text.replace("But then ", "!"))
        for *_, hint in cases()
        for step in hint.steps
    }
    unused = [form for form, _ in reader.FORMS if not any(re.match(form, text) for text in said)]
    # A branch is rare, and only a review supposes something of a cell.
    assert not [
        form for form in unused if not re.match("!the track branches|Suppose .*holds", form)
    ]


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("must join", "cannot join"),
        ("cannot join", "must join"),
        ("is empty", "holds track"),
        ("are empty", "hold track"),
        ("holds track", "is empty"),
        ("even", "odd"),
        (" joins ", " does not join "),
    ],
)
def test_the_reader_refuses_a_sentence_that_says_the_opposite(right, wrong):
    texts = {}
    for board, _, known, hint in cases():
        for step in (step for step in hint.steps if right in step.text):
            texts.setdefault(step.message.template, (board, known, hint, step.text))
    assert texts
    for board, known, hint, text in texts.values():
        lie = {text: text.replace(right, wrong)}
        with pytest.raises(AssertionError):
            read_back(board, known, hint, lambda each, lie=lie: lie.get(each, each))


@pytest.mark.slow
def test_every_hint_of_the_published_puzzles_reads_back_and_few_suppose():
    rng, without = Random(1), 0
    for record in (record for record in published() if record["needs"] == "try-it"):
        puzzle, path = solved(json.dumps(record))
        stages = walkthrough(puzzle_from_json(record), path)
        without += not any(stage.hint.supposes for stage in stages)
        for board, known, hint in stages:
            assert hint.technique != "reveal"
            if hint.technique == "try-it":
                read_back(board, known, hint)
        for board in (true_board(puzzle, path, rng) for _ in range(3)):
            read_back(board, Facts(), next_hint(board, path))
    assert without >= 81


def test_a_tier_gives_away_no_more_than_its_own():
    for board, *_, hint in cases():
        where, which, why = hint.tiers
        name = str((hint.pattern or hint.technique).label)
        assert name not in where.text and which.text.startswith(f"Use {name} ")
        looked_at = where.highlight.cells.union(*map(board.puzzle.cells_in, where.highlight.lines))
        assert hint.pattern != "crossings" or which.highlight.cells <= looked_at
        assert where.highlight.lines or len(where.highlight.cells) >= 4
        for tier in (where, which):
            assert tier.highlight.join is None and not tier.highlight.steps
        assert "must join" not in which.text
        *numbered, last = why.text.splitlines()
        if not numbered[0].startswith("The steps before"):
            assert numbered == [f"{n}. {step.text}" for n, step in enumerate(hint.steps, 1)]
        assert set(re.findall(r"[A-H]\d", last)) == set(map(str, hint.join))
        badges = [step.cell for step in why.highlight.steps if step.number]
        assert len(badges) == len(set(badges))


def test_a_solvers_short_argument_is_preferred_to_a_supposition():
    hint = walkthrough(*solved(THERE_AND_BACK))[9].hint
    assert (hint.technique, hint.pattern, hint.supposes) == ("try-it", "crossings", 0)
    assert [step.text for step in hint.steps] == [
        "Both stations are on one side of row 4, so the track must cross it and come back.",
        "That takes both its track cells, so track cannot run along row 4.",
        "The track in G4 has only two ways, so it must join G3 and G5.",
    ]


def test_a_hint_builds_on_the_players_walls():
    board, known, _ = walkthrough(*solved(THERE_AND_BACK))[9]
    walled = replace(board, walls=frozenset([Join(*cells("F4 G4"))]))
    hint = next_hint(walled, solved(THERE_AND_BACK)[1], known)
    assert (hint.technique, len(hint.steps)) == ("only-way", 1) and "G4" in hint.steps[0].text


def test_a_solved_board_has_no_hint():
    board = Board(BLANK, frozenset(joins_along(BLANK_SOLUTION)))
    with pytest.raises(IllegalMoveError, match="is solved"):
        next_hint(board, BLANK_SOLUTION)


def test_work_is_bounded_and_past_the_budget_a_true_join_is_revealed(monkeypatch):
    puzzle, path = solved(TWELVE)
    clues = Clues.of(puzzle)
    monkeypatch.setattr(planner, "BUDGET", 600)
    spent = 0
    for _ in planner.Planner(clues, clues.truth(path)).plans(clues.opening(puzzle)):
        assert clues.work - spent < 4 * 600
        spent = clues.work
    reveal = next(s.hint for s in walkthrough(puzzle, path) if s.hint.technique == "reveal")
    assert reveal.join in joins_along(path) and "reveal one join" in reveal.tiers[1].text
    assert set(reader.names(reveal.steps[0].text)) == set(map(str, reveal.join))


def test_a_long_argument_still_fits_a_message_and_keeps_all_its_steps():
    hint = max((stage.hint for stage in walkthrough(*solved(TWELVE))), key=lambda h: len(h.steps))
    text = hint.tiers[2].text
    assert len(text) < 1600 < sum(len(step.text) for step in hint.steps)
    assert text.startswith("The steps before") and hint.steps[-1].text in text


def test_each_lesson_needs_what_it_teaches():
    needs = {lesson.key: solve(lesson.puzzle).needs for lesson in LESSONS}
    assert needs == {
        **dict.fromkeys(("rules", "counting", "only-way"), "only-way"),
        "no-loops": "no-loops",
        **dict.fromkeys(("try-it", *Pattern), "try-it"),
    }
    assert LESSONS[0].solution[1] == Cell.named("A2")
    for lesson in LESSONS:
        assert len(str(lesson.message)) <= 160
        if lesson.key in list(Pattern):
            used = {stage.hint.pattern for stage in walkthrough(lesson.puzzle, lesson.solution)}
            assert used == {None, lesson.key} and lesson.label == Pattern(lesson.key).label


def test_the_try_it_lesson_opens_with_a_supposition_that_no_pattern_can_replace():
    lesson = next(lesson for lesson in LESSONS if lesson.key == "try-it")
    hint = next_hint(Board(lesson.puzzle), lesson.solution)
    assert (hint.pattern, hint.supposes) == (None, 1)
    assert hint.steps[0].text.removesuffix(".") in str(lesson.message)


def test_the_first_lesson_is_won_by_its_three_steps():
    board = Board(FIRST_LESSON.puzzle)
    while step := FIRST_LESSON.step_on(board):
        assert step.start == board.route[-1]
        board = replace(board, joins=board.joins | {step.join})
    assert board.solved and len(board.joins) == 3 and board.route == FIRST_LESSON.solution
