"""The deal, and play checked against a second, plainer statement of the rules."""

import json
from collections import Counter
from fractions import Fraction
from math import comb, floor
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.support.railz_players import Greedy, RandomPlayer, games
from railtracks_engine.errors import IllegalMoveError, PuzzleError
from railtracks_engine.grid import Cell, piece_name
from railtracks_engine.railz import CURRENT_RULES, SIZE, TILES, Deal, Kind, Railz, deal
from railtracks_engine.railz.planner import choose
from tests.samples import cells

seeds = st.integers(0, 2**32)
SHAPES = ("UD", "UL", "UR", "DL", "DR", "LR")
DECK = [[shape, kind] for shape in SHAPES for kind in ("normal", "bonus", "broken")]
OPENING = dict(zip(["F1", "G1", "G2", "G3", "G4", "G5", "G6", "G7"], SHAPES * 2, strict=False))


def stacked(*first):
    """A game whose first tiles are these, such as "DR" or "DR bonus", with columns A to E clear."""
    top = [[*name.split(), "normal"][:2] for name in first]
    tiles = top + [tile for tile in DECK if tile not in top]
    return Railz(Deal.from_json({"opening": OPENING, "tiles": tiles + DECK}))


def played(game, names):
    for cell in cells(names):
        game = game.place(cell)
    return game


@given(seeds)
def test_a_deal_keeps_the_original_rules(seed):
    dealt = deal(Random(seed))
    assert {tile.kind for tile in dealt.opening.values()} == {Kind.NORMAL}
    written = json.loads(json.dumps(dealt.to_json()))
    rows = Counter(name[1:] for name in written["opening"])
    assert sorted(rows) == list("1234567")
    assert sorted(rows.values()) == [1, 1, 1, 1, 1, 1, 2]
    assert {name[0] for name in written["opening"]} <= set("ABCDEFG")
    assert max(Counter(written["opening"].values()).values()) <= 3
    assert len(written["tiles"]) == 72
    for at in range(0, 72, 18):
        assert sorted(written["tiles"][at : at + 18]) == sorted(DECK)
    assert Deal.from_json(written) == dealt == deal(Random(seed))
    assert hash(Deal.from_json(written)) == hash(dealt)


def test_deals_have_the_odds_of_a_fair_shuffle():
    rng, deals = Random(1), 3000
    dealt = [deal(rng) for _ in range(deals)]

    def assert_fits(seen, odds):
        total = sum(seen.values())
        for outcome, chance in odds.items():
            spread = (total * chance * (1 - chance)) ** 0.5
            assert abs(seen[outcome] - total * chance) < 4 * spread, outcome

    # Eight of the eighteen hold k of a shape's three tiles.
    copies = Counter(list(d.opening.values()).count(TILES[0]) for d in dealt)
    assert_fits(copies, {k: comb(3, k) * comb(15, 8 - k) / comb(18, 8) for k in range(4)})
    evenly = dict.fromkeys(range(SIZE), 1 / SIZE)
    assert_fits(Counter(sum(cell.row for cell in d.opening) - 21 for d in dealt), evenly)
    assert_fits(Counter(cell.col for d in dealt for cell in d.opening), evenly)
    for at in (0, 17, 18, 71):
        assert_fits(Counter(d.tiles[at] for d in dealt), dict.fromkeys(TILES, 1 / 18))
    assert_fits(Counter(d.tiles[0] == d.tiles[18] for d in dealt), {True: 1 / 18})


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (None, "looks like"),
        ({"opening": OPENING}, "looks like"),
        ({"opening": [], "tiles": DECK}, "looks like"),
        ({"opening": OPENING, "tiles": [["UU", "normal"]]}, "looks like"),
        ({"opening": OPENING, "tiles": []}, "18 tiles once"),
        ({"opening": OPENING, "tiles": DECK + DECK[:1]}, "18 tiles once"),
        ({"opening": OPENING, "tiles": DECK[:1] * 18}, "18 tiles once"),
        ({"opening": {**OPENING, "A2": "UD"}, "tiles": DECK}, "two tiles in one row"),
        ({"opening": {k.replace("F", "H"): v for k, v in OPENING.items()}, "tiles": DECK}, "row"),
        ({"opening": dict.fromkeys(OPENING, "UD"), "tiles": DECK}, "three of a shape"),
    ],
)
def test_a_malformed_deal_is_refused(written, cause):
    with pytest.raises(PuzzleError, match=cause):
        Deal.from_json(written)


@pytest.mark.parametrize(
    ("kinds", "points"),
    [
        ("normal normal normal normal", 16),
        ("bonus normal normal normal", 32),
        ("bonus bonus normal bonus", 64),
        ("normal normal normal broken", 8),
        ("bonus broken bonus broken", 12),
        ("broken broken broken broken", 1),
    ],
)
def test_a_loop_scores_and_leaves_the_board(kinds, points):
    start = stacked(*map(" ".join, zip(("DR", "DL", "UR", "UL"), kinds.split(), strict=True)))
    assert played(start, "A1 B1 A2").last_loop is None
    game = played(start, "A1 B1 A2 B2")
    assert (game.score, game.last_loop.points) == (points, points)
    assert set(game.last_loop.tiles) == set(cells("A1 B1 A2 B2"))
    assert game.board == start.board
    later = played(game, "A1")
    assert (later.last_loop, later.loops, later.score) == (None, game.loops, points)


def test_only_a_broken_tile_can_be_replaced():
    game = played(stacked("DR", "DL bonus", "UR", "LR broken", "UL"), "A1 B1 A2 B2")
    for name in ("A1", "B1", "G1"):
        with pytest.raises(IllegalMoveError, match=f"{name} is taken"):
            played(game, name)
    assert played(game, "B2").score == 32
    assert len(game.board) == 12


@pytest.mark.parametrize("name", ["H1", "A8"])
def test_a_cell_off_the_board_is_refused(name):
    with pytest.raises(IllegalMoveError, match=f"{name} is not on the board"):
        played(stacked(), name)


def test_the_game_ends_when_the_tiles_run_out():
    game = played(stacked(*(f"{shape} broken" for shape in SHAPES)), "A1 " * 6)
    while not game.over:
        game = game.place(game.free[-1])
    assert (len(game.moves), game.cycle, game.cycles) == (36, 2, 2)
    assert (game.next_tile, game.to_come, game.free) == (None, (), ())
    with pytest.raises(IllegalMoveError, match="every tile has been played"):
        game.place(Cell(0, 0))


def test_the_game_ends_when_the_board_is_full():
    game = Railz(deal(Random(0)))
    while not game.over:
        game = game.place(game.free[0])
    assert len(game.board) == SIZE * SIZE
    assert len(game.moves) < 72
    with pytest.raises(IllegalMoveError, match="no cell can take"):
        game.place(Cell(0, 0))


def test_a_replay_refuses_what_a_move_would():
    with pytest.raises(IllegalMoveError, match="A1 is taken"):
        _ = Railz(stacked().deal, cells("A1 A1")).score


@given(seeds, st.integers(0, 40))
@settings(max_examples=40)
def test_the_tiles_to_come_hide_their_order(seed, turns):
    game = Railz(deal(Random(seed)))
    for _ in range(turns):
        game = game.place(game.free[0])
    seen = game.deal.tiles[turns - turns % 18 : turns + 1]
    assert game.next_tile == seen[-1]
    assert game.to_come == tuple(tile for tile in TILES if tile not in seen)
    assert game.cycle == turns // 18 + 1


def looped(board):
    """The cells on loops, found without following track: drop loose ends until none is left."""
    steps = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}
    ends = {
        (col, row): {
            (2 * col + steps[side][0], 2 * row + steps[side][1]) for side in piece_name(tile.piece)
        }
        for (col, row), tile in board.items()
    }
    while True:
        uses = Counter(end for both in ends.values() for end in both)
        kept = {cell: both for cell, both in ends.items() if all(uses[end] == 2 for end in both)}
        if len(kept) == len(ends):
            return set(kept)
        ends = kept


def scored(tiles, stations, rules):
    kinds = [tile.kind for tile in tiles.values()]
    if rules == 1:
        whole = len(kinds) ** 2 * (1 + kinds.count("bonus"))
        return floor(Fraction(whole, 2 ** kinds.count("broken")))
    passed = [tiles[cell].kind for cell in stations if cell in tiles]
    points = 10 ** len(passed) + 50 * passed.count("bonus") - 20 * kinds.count("broken")
    return max(points, 0) if passed else 0


@pytest.mark.parametrize("rules", [1, CURRENT_RULES])
@pytest.mark.parametrize("seed", range(9))
def test_play_agrees_with_an_independent_referee(seed, rules):
    rng = Random(seed)
    dealt = deal(rng)
    start = Railz(dealt, rules=rules)
    player = (RandomPlayer(rng), Greedy(rng), choose)[seed % 3]
    board, score, stations = dict(dealt.opening), 0, start.stations
    for tile, game in zip(dealt.tiles, games(player, start), strict=False):
        board[game.moves[-1]] = tile
        gone = {cell: board.pop(cell) for cell in looped(board)}
        score += scored(gone, stations, rules)
        assert (game.board, game.score) == (board, score)
        assert (game.last_loop is not None) == bool(gone)
        if gone.keys() & stations:
            assert len(game.stations) == 3
            assert not board.keys() & game.stations
        else:
            assert game.stations == stations
        stations = game.stations
    replayed = Railz(dealt, game.moves, rules)
    assert (replayed.board, replayed.loops, replayed.over) == (game.board, game.loops, True)
    if player is choose and rules == CURRENT_RULES:
        assert any(len(loop.stations) == 3 for loop in game.loops), "these must be checked too"
