import base64
import json
import zlib
from dataclasses import replace
from random import Random

import pytest

from railtracks_bot.play.games.tracks_saves import export_state, read_state, write_state
from railtracks_engine.board import Board
from railtracks_engine.errors import IllegalMoveError
from railtracks_engine.grid import Cell, Join, Side
from railtracks_engine.moves import Action, Edit, apply, read_move
from railtracks_engine.puzzle import Puzzle, Terminal
from tests.samples import BLANK, BLANK_SOLUTION, cells

LARGE = Puzzle(
    (6,) * 12, (6,) * 12, Terminal(Cell(0, 0), Side.LEFT), Terminal(Cell(11, 11), Side.DOWN)
)
RELEASED = {
    "moves": ["lay A6 A5 A4", "cross B2 B3", "dot G3", "lift A5 A4;lay A5 B5"],
    "position": 3,
    "cursor": "A5",
    "pen_down": False,
    "stroke": [],
    "stroke_is_move": False,
    "coaching": {"wrong_cells": "C1"},
    "asked": None,
    "hints": {"mistake": 1},
    "gave_up": False,
}


class Table:
    """One game, stored as JSON between any two actions."""

    def __init__(self, state=None, puzzle=BLANK, **settings):
        self.puzzle, self.settings, self.stored = puzzle, settings, json.dumps(state or {})

    def seen(self, player=0):
        state = read_state(self.puzzle, BLANK_SOLUTION, json.loads(self.stored), player)
        return replace(state, **self.settings)

    def do(self, player, action, *arguments):
        after = getattr(self.seen(player), action)(*arguments)
        self.stored = json.dumps(write_state(after))
        return after

    def play(self, player, text):
        return self.do(player, "play", read_move(text))

    def arrows(self, player, start, *sides):
        if start:
            self.do(player, "go_to", Cell.named(start))
        for side in sides:
            self.do(player, "arrow", Side(side))

    @property
    def board(self):
        return self.seen().board


def board_after(text):
    return apply(Board(BLANK), read_move(text))


def random_action(rng, puzzle):
    cell, side = rng.choice(puzzle.cells[:24]), rng.choice(list(Side))
    return rng.choice(
        [("arrow", side)] * 8
        + [("undo",), ("redo",)] * 2
        + [("go_to", cell), ("wall", side), ("start_pencil",), ("keep_pencil",), ("drop_pencil",)]
        + [("mark", action) for action in (Action.CROSS, Action.DOT, Action.CLEAR)]
    )


def test_a_released_game_opens_with_its_undo_and_redo():
    table = Table(RELEASED)
    state = table.seen()
    assert state.board == board_after("lay A6 A5 A4;cross B2 B3;dot G3")
    assert (str(state.pad.cursor), state.pad.pen_down, state.hints) == ("A5", False, {"mistake": 1})
    assert table.do(0, "redo").board == board_after("lay A6 A5 B5;cross B2 B3;dot G3")
    for _ in range(4):
        state = table.do(0, "undo")
    assert state.board == Board(BLANK) and not state.game.can_undo


def test_the_stored_form_is_fixed():
    table = Table()
    table.arrows(0, None, "up")
    table.do(2, "start_pencil")
    table.play(2, "cross C3;wall D1 D2")
    assert json.loads(table.stored) == {
        "version": 2,
        "board": "_D1@2 xC3@2 |A5",
        "auto_crossed": "",
        "players": [
            {"cursor": "A5", "stroke": "A6 A5", "stroke_is_move": True, "done": "A6 A5//|A5;"},
            {},
            {"cursor": "A6", "done": "//_D1@2 xC3@2;", "pencil": "//_D1@2 xC3@2", "pencilled": 1},
        ],
        "coaching": {},
        "asked": None,
        "hints": {},
        "gave_up": False,
    }


def test_the_export_has_the_released_keys_and_no_free_hint():
    table = Table(RELEASED)
    exported = export_state(table.seen())
    assert RELEASED.keys() - exported.keys() == {"coaching", "asked"}
    assert board_after(";".join(exported["moves"][: exported["position"]])) == table.board
    assert board_after(";".join(exported["moves"])) == table.seen().redo().board
    assert export_state(table.do(0, "give_up"))["coaching"] == RELEASED["coaching"]
    assert export_state(table.seen(1))["moves"] == []


def test_ordinary_play_keeps_200_undos():
    table = Table()
    for turn in range(231):
        table.play(0, ("lay", "lift")[turn % 2] + " A1 B1 C1 D1 E1 F1 G1 G2 G3")
    state = table.seen()
    for _ in range(200):
        state = state.undo()
    with pytest.raises(IllegalMoveError, match="remembers no earlier move"):
        state.undo()


@pytest.mark.parametrize("players", [1, 25])
def test_the_largest_moves_leave_a_small_state(players):
    table, rng = Table(puzzle=LARGE), Random(1)
    for turn in range(75):
        action = rng.choice([Action.CROSS, Action.DOT, Action.CLEAR])
        table.do(turn % players, "play", (Edit(action, tuple(rng.choices(LARGE.cells, k=150))),))
    assert len(table.stored) < 20_000
    assert len(base64.b64encode(zlib.compress(table.stored.encode()))) < 10_000
    assert table.seen(74 % players).undo().board != table.board


def test_each_player_has_a_cursor_and_undoes_only_their_own_moves():
    table = Table()
    table.arrows(0, "A1", "right")
    table.arrows(1, "C5", "down")
    table.arrows(0, None, "right")
    table.play(2, "cross G1")
    assert table.seen(2).cursors == {0: Cell.named("C1"), 1: Cell.named("C6")}
    assert table.seen().contributors == {0, 1}
    assert table.do(0, "undo").board == board_after("lay C5 C6;cross G1")
    assert table.seen().contributors == {1}
    with pytest.raises(IllegalMoveError, match="nothing to undo"):
        table.do(0, "undo")


@pytest.mark.parametrize(
    ("mine", "theirs", "where"),
    [
        (["lay A1 B1"], ["clear B1"], "A1 and B1"),
        (["lay A1 B1"], ["clear B1", "lay A1 B1"], "A1 and B1"),
        (["lay A1 B1", "lift A1 B1"], ["lay B2 B1 C1"], "A1 and B1"),
        (["lay A1 B1", "lift A1 B1"], ["cross B1"], "A1 and B1"),
        (["lay A1 B1", "lift A1 B1"], ["wall A1 B1"], "A1 and B1"),
        (["cross B1", "clear B1"], ["lay A1 B1"], "B1"),
        (["cross B1", "clear B1"], ["dot B1"], "B1"),
    ],
)
def test_an_undo_that_later_moves_make_impossible_says_where(mine, theirs, where):
    table = Table()
    for player, moves in enumerate((mine, theirs)):
        for move in moves:
            table.play(player, move)
    with pytest.raises(IllegalMoveError, match=f"undone: another player has changed {where}\\."):
        table.do(0, "undo")


def test_a_redo_can_become_impossible_and_possible_again():
    table = Table()
    table.play(0, "lay A1 B1")
    table.do(0, "undo")
    table.play(1, "cross A1")
    with pytest.raises(IllegalMoveError, match="cannot be redone"):
        table.do(0, "redo")
    table.do(1, "undo")
    assert table.do(0, "redo").board == board_after("lay A1 B1")


def test_undoing_a_restart_gives_each_player_their_track_back():
    table = Table()
    table.play(1, "lay A1 B1")
    table.do(0, "restart")
    assert table.do(0, "undo").contributors == {1}
    assert table.do(1, "undo").board == Board(BLANK)


@pytest.mark.parametrize(
    ("theirs", "expected"),
    [
        ("lay E5 E6", "lay A1 B1 C1 D1;lay E5 E6"),
        ("lay C1 D1", "lay A1 B1 C1 D1"),
        ("cross A1", "lay B1 C1 D1;cross A1"),
        ("lift A1 B1", "lay B1 C1 D1"),
    ],
)
def test_a_stroke_goes_on_without_losing_a_partners_move(theirs, expected):
    table = Table()
    table.arrows(0, "A1", "right", "right")
    table.play(1, theirs)
    table.arrows(0, None, "right")
    assert table.board == board_after(expected)


@pytest.mark.parametrize("theirs", ["cross B1", "wall A1 B1"])
def test_an_arrow_stops_at_a_partners_mark(theirs):
    table = Table()
    table.play(1, theirs)
    with pytest.raises(IllegalMoveError, match="Another player's mark"):
        table.arrows(0, "A1", "right")


@pytest.mark.parametrize("seed", range(6))
def test_whatever_three_players_do_the_board_stays_sound(seed):
    table, rng = Table(auto_cross=seed % 2 == 1), Random(seed)
    for _ in range(300):
        player, action, before = rng.randrange(3), random_action(rng, BLANK), table.seen().game
        try:
            after = table.do(player, *action)
        except IllegalMoveError:
            continue
        board = after.board
        assert board == table.board and all(len(ends) <= 2 for ends in board.ends.values())
        assert not board.walls & board.joins and not board.empty & board.dots
        assert board.empty.isdisjoint(cell for join in board.joins for cell in join)
        assert len({mark[:2] for mark in after.game.marks}) == len(after.game.marks)
        if action[0] == "arrow":
            assert all(m.player == player or m.sign == "o" for m in before.marks - after.game.marks)


@pytest.mark.parametrize("seed", range(4))
def test_alone_every_move_undoes_and_the_export_replays(seed):
    table, rng = Table(), Random(seed)
    for _ in range(200):
        try:
            table.do(0, *random_action(rng, BLANK))
        except IllegalMoveError as error:
            assert "another player" not in str(error).lower()
    state = table.seen().start_pencil().keep_pencil()
    exported = export_state(state)
    assert board_after(";".join(exported["moves"][: exported["position"]])) == state.board
    while state.game.can_undo:
        assert state.undo().redo().board == state.board
        state = state.undo().start_pencil().keep_pencil()
    assert state.board == Board(BLANK)


def test_the_pad_sets_a_wall_and_takes_it_away():
    table = Table()
    table.do(0, "aim_wall")
    table.arrows(0, None, "right", "up")
    assert table.board == board_after("wall A6 B6;lay A6 A5")
    table.do(0, "go_to", Cell.named("B6"))
    table.do(0, "mark", Action.DOT)
    assert table.do(0, "mark", Action.DOT).board == board_after("wall A6 B6;lay A6 A5")
    assert table.do(0, "wall", Side.LEFT).board == board_after("lay A6 A5")


def pencil_trial():
    table = Table()
    table.play(0, "lay A1 B1;cross C2")
    table.do(0, "start_pencil")
    table.play(0, "lift A1 B1;lay C1 C2")
    table.play(0, "cross G7")
    return table


def test_dropping_the_pencil_is_one_step_that_puts_back_what_it_replaced():
    table = pencil_trial()
    tried = table.board
    assert table.seen(1).game.pencilled == board_after("lay C1 C2;cross G7")
    dropped = table.do(0, "drop_pencil")
    assert dropped.board == board_after("lay A1 B1;cross C2") and not dropped.game.in_pencil
    back = table.do(0, "undo")
    assert back.board == tried and back.game.pencilled == board_after("lay C1 C2;cross G7")
    assert table.seen().undo().game.pencilled == board_after("lay C1 C2")
    assert table.seen().drop_pencil().board == dropped.board
    assert not table.do(0, "redo").game.in_pencil and table.board == dropped.board


def test_keeping_the_pencil_inks_it():
    table = pencil_trial()
    tried, kept = table.board, table.do(0, "keep_pencil")
    assert kept.board == tried and kept.game.pencilled == Board(BLANK)
    with pytest.raises(IllegalMoveError, match="not in pencil"):
        table.do(0, "drop_pencil")


def test_undo_works_inside_the_pencil_and_stops_at_its_start():
    table = pencil_trial()
    assert table.do(0, "undo").game.pencilled == board_after("lay C1 C2")
    assert not table.do(0, "undo").game.can_undo
    with pytest.raises(IllegalMoveError, match="nothing to undo in pencil"):
        table.do(0, "undo")
    assert table.do(0, "redo").game.pencilled == board_after("lay C1 C2")


def test_dropping_the_pencil_leaves_a_partners_moves():
    table = pencil_trial()
    table.play(1, "cross A1")
    assert table.do(0, "drop_pencil").board == board_after("cross A1 C2")


def test_a_trial_is_not_charged_as_a_mistake_and_wins_if_it_is_right():
    table = pencil_trial()
    with pytest.raises(IllegalMoveError, match="Keep or drop"):
        table.do(0, "hint")
    won = table.do(0, "type_path", " ".join(map(str, BLANK_SOLUTION)))
    assert won.over and won.game.pencilled == Board(BLANK)


@pytest.mark.parametrize("taken_away", [("undo",), ("play", read_move("clear B1")), ("restart",)])
def test_finished_lines_are_crossed_out_only_while_they_are_finished(taken_away):
    table = Table(auto_cross=True)
    table.play(0, "cross B7")
    assert table.play(0, "lay B1 C1").board.empty == set(cells("B2 B3 B4 B5 B6 B7"))
    table.settings = {}
    assert table.do(0, *taken_away).board.empty <= {Cell.named("B7")}


def test_track_can_be_laid_over_an_automatic_cross():
    table = Table(auto_cross=True)
    table.play(0, "dot B1")
    board = table.play(0, "lay A2 B2").board
    assert board.joins == {Join(*cells("A2 B2"))} and not board.empty
    assert table.do(0, "undo").board.empty == set(cells("B2 B3 B4 B5 B6 B7"))


def test_one_key_goes_round_the_loose_ends():
    table = Table()
    table.play(0, "lay A6 A5;lay C2 D2")
    stops = [table.do(0, "next_loose_end").pad.cursor for _ in range(5)]
    assert stops == list(cells("E7 C2 D2 A5 E7"))


def test_the_jump_follows_a_hint_and_tells_no_more_than_it_shows():
    table = Table()
    table.play(0, "lay G4 G5;lay C3 C4")
    first = table.do(0, "hint").hint_on_show()
    assert first.highlight.join is None
    assert table.seen().next_loose_end().pad.cursor in table.board.loose_ends
    while (hint := table.do(0, "hint").hint_on_show()).tier < hint.tiers:
        pass
    table.do(0, "go_to", Cell.named("G1"))
    jumped = table.do(0, "next_loose_end")
    assert jumped.pad.cursor in hint.highlight.join and jumped.hint_on_show() == hint
