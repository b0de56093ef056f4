from dataclasses import replace
from random import Random

import pytest

from railtracks_engine.board import Board
from railtracks_engine.formats import read_puzzle
from railtracks_engine.game import Game
from railtracks_engine.grid import Join, joins_along
from railtracks_engine.hints import Coaching, Facts, next_hint
from railtracks_engine.lessons import LESSONS
from railtracks_engine.moves import read_move
from railtracks_engine.puzzle import Level
from railtracks_engine.solver import only_solution
from tests.bot.fakes import seeded_puzzle
from tests.samples import BLANK, BLANK_SOLUTION, cells

SMALL = read_puzzle('{"cols":[2,3,3,2],"rows":[2,3,2,3],"a":["A2","left"],"b":["B4","down"]}')
LAST_CELL = next(lesson for lesson in LESSONS if lesson.key == "last-cell")


def side(names):
    return Join.between(*cells(names))


def presses(coaching, board, solution, times):
    """Stored and loaded between presses, as a game does."""
    found = []
    for _ in range(times):
        found.append(coaching.press(board, solution))
        coaching = Coaching.from_json(found[-1].coaching.to_json())
        assert coaching == found[-1].coaching
    return found


def with_join(board, join):
    return replace(board, joins=board.joins | {join})


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ({"joins": frozenset([side("F1 G1")])}, "from F1 to G1 is not"),
        ({"empty": frozenset(cells("A3 G1"))}, "A3 is marked ×"),
        ({"dots": frozenset(cells("A3 G1"))}, "G1 is marked ●"),
        ({"walls": frozenset([side("F1 G1"), joins_along(BLANK_SOLUTION)[0]])}, "There is a wall"),
    ],
)
def test_a_mistake_is_shown_instead_and_charged_once(mistake, words):
    first, again = presses(Coaching(), Board(BLANK, **mistake), BLANK_SOLUTION, 2)
    assert words in first.text and first.technique is None and "Something else" not in first.text
    assert (first.fresh, first.next_is_fresh, again.fresh) == (True, False, False)


def test_one_wrong_wall_is_shown_at_a_time():
    walls = frozenset(joins_along(BLANK_SOLUTION))
    press = Coaching().press(Board(BLANK, walls=walls - BLANK.fixed_joins), BLANK_SOLUTION)
    assert len(press.highlight.wrong_walls) == 1 and "Something else" in press.text


def test_presses_say_more_about_one_step_until_it_is_made():
    board, hint = Board(LAST_CELL.puzzle), next_hint(Board(LAST_CELL.puzzle), LAST_CELL.solution)
    seen = presses(Coaching(), board, LAST_CELL.solution, 4)
    assert [(p.tier, p.fresh, p.next_is_fresh, len(p.steps)) for p in seen] == [
        (1, True, True, 0),
        (2, True, True, 0),
        (3, True, False, len(hint.steps)),
        (3, False, False, len(hint.steps)),
    ]
    assert seen[-1].text == hint.tiers[2].text and seen[-1].pattern == "last-cell"
    assert [p.coaching.is_free(board) for p in seen] == [False, False, True, True]
    assert seen[1].coaching.known(board) == Facts()


def test_the_second_join_of_a_hint_stays_on_the_picture_and_is_free():
    board, solution = Board(LAST_CELL.puzzle), LAST_CELL.solution
    told = presses(Coaching(), board, solution, 3)[-1]
    assert told.coaching.known(board).joined == {side("B1 B2"), side("B1 C1")}
    board = with_join(board, side("B1 B2"))
    assert told.coaching.known(board).joined == {side("B1 C1")} and told.coaching.is_free(board)
    press = told.coaching.press(board, solution)
    assert (press.tier, press.fresh, press.highlight.join) == (3, False, side("B1 C1"))
    board = with_join(board, side("B1 C1"))
    assert not press.coaching.is_free(board)
    assert press.coaching.press(board, solution).fresh


def test_the_price_shown_does_not_give_a_mistake_away():
    board, solution = Board(LAST_CELL.puzzle), LAST_CELL.solution
    coaching = presses(Coaching(), board, solution, 3)[-1].coaching
    for cell in LAST_CELL.puzzle.cells:
        assert not coaching.is_free(replace(board, empty=frozenset([cell])))


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
def test_however_a_player_wanders_prices_are_kept_and_no_join_is_paid_for_twice(level):
    rng, (puzzle, path) = Random(3), seeded_puzzle(level, 1)
    line = sorted(set(joins_along(path)) - puzzle.fixed_joins)
    board, coaching, last, told = Board(puzzle), Coaching(), None, set()
    for _ in range(400):
        if board.solved or rng.random() < 0.3:
            known = sorted(coaching.known(board).joined)
            join = rng.choice(known if known and rng.random() < 0.8 else line)
            board, last = replace(board, joins=board.joins ^ {join}), None
            continue
        press = coaching.press(board, path)
        assert not (coaching.is_free(board) and press.fresh)
        assert last is None or last.next_is_fresh == press.fresh
        if press.tier == 3:
            assert press.fresh == (press.highlight.join not in told)
            told |= press.coaching.known(board).joined
        coaching, last = press.coaching, press
    assert len(told) > 10


@pytest.mark.parametrize("join", ["D3-D4", "A1-A2"], ids=["same join", "another join"])
@pytest.mark.parametrize("tier", [1, 2, 3])
def test_what_the_first_release_told_is_not_charged_again(join, tier):
    stored = {"told": [[join, tier, 0, "fedc3ee4"]], "tier": tier}
    stored |= {"proofs": ["C4 D4/A4/A3-A4"]} if tier == 3 else {}
    assert side(join.replace("-", " ")) in joins_along(only_solution(SMALL))
    seen = presses(Coaching.from_json(stored), Board(SMALL), only_solution(SMALL), 4)
    assert [press.tier for press in seen if press.fresh] == list(range(tier + 1, 4))


def test_a_wrong_dot_is_named_and_not_the_automatic_crosses_that_follow_from_it():
    game = Game(BLANK).play(read_move("dot B4")).with_finished_lines_crossed()
    assert cells("B1")[0] in game.auto_crossed
    press = Coaching().press(game.board, BLANK_SOLUTION)
    assert press.text == "B4 is marked ●, but the line does not run through it. Clear that mark."


def test_a_third_press_marks_its_join_from_the_first_step_and_further_ones_go_round():
    press = Coaching().press(Board(BLANK), BLANK_SOLUTION)
    for _ in range(2):
        press = press.coaching.press(Board(BLANK), BLANK_SOLUTION)
    assert {step.highlight.join for step in press.steps} == {press.highlight.join}
    assert (press.step_after(1), press.step_after(len(press.steps))) == (2, 1)
