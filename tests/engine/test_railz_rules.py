"""Stored games, stations, par, likely cells and the lesson."""

import json
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from benchmarks.support.railz_players import RandomPlayer, games
from railtracks_engine.errors import IllegalMoveError, PuzzleError
from railtracks_engine.grid import Cell
from railtracks_engine.railz import (
    CURRENT_RULES,
    LESSON_TURNS,
    Deal,
    Lesson,
    Railz,
    deal,
    goal,
    house_rules,
    likely_cells,
    par,
    score_lines,
)
from railtracks_engine.railz.dealing import CELLS
from railtracks_engine.railz.planner import choose
from railtracks_engine.railz.routes import all_routes
from railtracks_engine.railz.stations import place_stations
from tests.samples import cells

# Those under rules 1 were played and scored by the released version. Never rewrite a game here.
RECORDS = Path(__file__).with_name("railz_games.jsonl").read_text(encoding="utf-8").splitlines()
STORED = [json.loads(line) for line in RECORDS]


def opened(record):
    stored = Deal.from_json(record["deal"]), cells(record["moves"])
    return Railz(*stored) if record["rules"] == 1 else Railz(*stored, record["rules"])


@pytest.mark.parametrize("record", STORED)
def test_a_stored_game_replays_as_it_was_played(record):
    game = opened(record)
    assert [loop.points for loop in game.loops] == record["points"]
    assert (len(game.board), game.over) == (record["left"], True)
    assert game.deal.to_json() == record["deal"]
    moved = [then.stations for then in game.history() if then.last_loop or not then.moves]
    assert [" ".join(map(str, each)) for each in moved if each] == record.get("stations", [])
    assert [sum(n for _, n in score_lines(loop)) for loop in game.loops] == record["points"]


@pytest.mark.parametrize("rules", [0, 3, "2", None])
def test_unknown_rules_are_refused(rules):
    with pytest.raises(PuzzleError, match="does not know Railz! rules"):
        Railz(deal(Random(1)), rules=rules)


def test_broken_tiles_pile_only_under_the_first_rules():
    game = Lesson(3).game
    broken = [tile for tile in game.deal.tiles if tile.kind == "broken"]
    dealt = replace(game.deal, tiles=(*broken, *(t for t in game.deal.tiles if t not in broken)))
    assert len(Railz(dealt, cells("A1 A1")).board) == 9
    once = Railz(dealt, cells("A1"), CURRENT_RULES)
    assert Cell(0, 0) not in once.free
    with pytest.raises(IllegalMoveError, match="A broken tile needs an empty cell"):
        once.place(Cell(0, 0))


def test_no_loop_shorter_than_14_passes_all_the_first_stations():
    for seed in range(50):
        game = Railz(deal(Random(seed)), rules=CURRENT_RULES)
        steps = [abs(a.col - b.col) + abs(a.row - b.row) for a, b in combinations(game.stations, 2)]
        assert sum(steps) == 14
        assert not {*game.stations} & {*game.board, *cells("A1 G1 A7 G7")}


def test_stations_find_room_on_a_crowded_board():
    board = {*CELLS} - {*cells("A1 B1 A2 B2")}
    assert place_stations(deal(Random(1)).opening, 1, board) == cells("B1 A2 B2")


@pytest.mark.parametrize("seen", [1, 25, 50])
def test_nothing_depends_on_tiles_not_yet_drawn(seen):
    dealt = deal(Random(seen))
    tiles = list(dealt.tiles)
    for start in range(0, 72, 18):
        hidden = slice(max(start, seen), start + 18)
        tiles[hidden] = tiles[hidden][::-1]

    def shown(dealt):
        start = Railz(dealt, rules=CURRENT_RULES)
        played = [start, *games(choose, start)]
        offered = [likely_cells(game, 5) for game in played[:seen]]
        return (offered, [(g.moves, g.stations) for g in played[: seen + 1]]), played[-1]

    (one, finished), (other, otherwise) = shown(dealt), shown(replace(dealt, tiles=tuple(tiles)))
    assert one == other
    assert finished.moves != otherwise.moves
    assert par(dealt) == finished.score


def test_par_stays_the_same():
    records = [record for record in STORED if "par" in record]
    assert [par(Deal.from_json(r["deal"])) for r in records] == [r["par"] for r in records]


def test_the_planner_knows_every_loop():
    """A 2 by 2 square fits 36 ways, a 2 by 3 oblong 60, and 8 tiles have 7 outlines."""
    of_length = all_routes().of_length
    assert [of_length[length].bit_count() for length in (4, 6, 8)] == [36, 60, 2 * 24 + 5 * 25]


@pytest.mark.parametrize("rules", [1, CURRENT_RULES])
def test_likely_cells_are_free_and_in_board_order(rules):
    rng = Random(4)
    for game in games(RandomPlayer(rng), Railz(deal(rng), rules=rules)):
        for count in (0, 1, 5, 60):
            likely = likely_cells(game, count)
            assert len(likely) == min(count, len(game.free))
            assert likely == tuple(cell for cell in game.free if cell in likely)


def test_the_cell_that_closes_a_loop_is_likely():
    last = Lesson(LESSON_TURNS - 1)
    assert likely_cells(last.game, 1) == (last.cell,)


def test_the_lesson_plays_one_loop_through_every_station():
    lesson = Lesson()
    while lesson.cell:
        assert str(lesson.cell) in str(lesson.text)
        assert {*lesson.game.stations} < lesson.plan.keys()
        with pytest.raises(IllegalMoveError, match=f"goes at {lesson.cell}"):
            lesson.place(Cell(0, 0))
        lesson = lesson.place(lesson.cell)
    assert [(str(why), points) for why, points in score_lines(lesson.game.last_loop)] == [
        ("3 stations", 1000),
        ("3 bonuses on stations", 150),
        ("1 broken tile", -20),
    ]
    assert "1,130" in str(lesson.text)
    with pytest.raises(IllegalMoveError, match="lesson is over"):
        lesson.place(Cell(0, 0))
    with pytest.raises(IllegalMoveError, match="no turn 11"):
        Lesson(11)


@pytest.mark.parametrize(("rules", "scoring"), [(1, "length squared"), (2, "1,000 for all three")])
def test_the_rules_fit_one_screen(rules, scoring):
    said = " ".join(map(str, (goal(rules), *house_rules(rules))))
    assert scoring in said
    assert len(said) < 500
