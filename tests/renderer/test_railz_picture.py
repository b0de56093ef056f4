from dataclasses import replace
from functools import partial
from itertools import combinations
from random import Random

import pytest

from railtracks_engine.grid import Cell, Side
from railtracks_engine.messages import Language
from railtracks_engine.railz import (
    CURRENT_RULES,
    LESSON_TURNS,
    TILES,
    Deal,
    Kind,
    Lesson,
    Railz,
    Tile,
    deal,
)
from railtracks_renderer import Theme, draw_railz, draw_railz_cover, railz_alt_text, railz_text
from railtracks_renderer.railz import (
    draw_railz_lesson,
    draw_railz_replay,
    draw_railz_scoring,
    railz_replay_alt_text,
    railz_scoring_alt_text,
)
from tests.renderer.pictures import changed_box, on_a_grey_phone, opened, plainly_different
from tests.samples import cells

UP, DOWN, LEFT, RIGHT = Side
DEAL = deal(Random(1))


def normal(*sides):
    return Tile(frozenset(sides), Kind.NORMAL)


def starting_with(*tiles):
    """A one-cycle game whose opening leaves columns A to E empty."""
    opening = dict(zip(cells("F1 G1 G2 G3 G4 G5 G6 G7"), TILES[:4] * 2, strict=True))
    return Railz(Deal(opening, (*tiles, *(tile for tile in TILES if tile not in tiles))))


def played_out(seed):
    rng = Random(seed)
    game = Railz(deal(rng), rules=CURRENT_RULES)
    while not game.over:
        game = game.place(rng.choice(game.free))
        yield game


SQUARE = starting_with(normal(DOWN, RIGHT), normal(DOWN, LEFT), normal(UP, LEFT), normal(UP, RIGHT))
LOOPED = replace(SQUARE, moves=cells("A1 B1 B2 A2"))


@pytest.mark.parametrize("show", [draw_railz, railz_alt_text, railz_text])
def test_only_the_next_tile_gives_away_its_place_in_the_shuffle(show):
    first, second, *rest = DEAL.tiles[:18]
    reshuffled = (first, *reversed(rest), second, *reversed(DEAL.tiles[18:]))
    swapped = (second, first, *DEAL.tiles[2:])
    assert show(Railz(replace(DEAL, tiles=reshuffled))) == show(Railz(DEAL))
    assert show(Railz(replace(DEAL, tiles=swapped))) != show(Railz(DEAL))


@pytest.mark.parametrize("theme", Theme)
def test_all_eighteen_tiles_differ_on_the_board_of_a_grey_phone(theme):
    games = (starting_with(tile).place(Cell(2, 2)) for tile in TILES)
    boards = [on_a_grey_phone(opened(draw_railz(g, theme))).crop((0, 0, 265, 265)) for g in games]
    assert min(plainly_different(*pair) for pair in combinations(boards, 2)) >= 30


def test_a_closed_loop_is_shown_where_it_was():
    elsewhere = replace(SQUARE, moves=cells("C1 D1 D2 C2"))
    assert LOOPED.board == elsewhere.board
    left, top, right, bottom = changed_box(*(opened(draw_railz(g)) for g in (LOOPED, elsewhere)))
    assert (round((right - left) / 80), round((bottom - top) / 80)) == (4, 2)  # cells A1 to D2


def test_the_text_gives_the_whole_game():
    lines = railz_text(LOOPED).splitlines()
    assert lines[:4] == [
        f"Railz!, 7 by 7. Score {LOOPED.score}. Cycle 1 of 1. Tiles on the board: 8.",
        f"A2 closed a loop of 4 for {LOOPED.score} points.",
        "Next tile: up-down.",
        "Row 1: F1 up-down; G1 up-left.",
    ]
    assert lines[-1].startswith("Still to come this cycle: normal tiles (left-right); bonus tiles")


def test_a_whole_game_stays_within_discords_limits():
    games = list(played_out(2))
    assert all(len(railz_alt_text(g)) <= 1024 and len(railz_text(g)) <= 1900 for g in games)
    assert len({draw_railz(game) for game in games}) == len(games)
    assert len(draw_railz(games[-1])) < 100_000
    assert "The game is over." in railz_alt_text(games[-1])


def test_the_cover_follows_the_theme():
    covers = [opened(draw_railz_cover(theme)) for theme in Theme]
    assert len({cover.getpixel((0, 0)) for cover in covers}) == len(Theme)
    assert all(len(cover.getcolors()) > 20 for cover in covers)


TAUGHT = Lesson(LESSON_TURNS).game


@pytest.mark.parametrize("theme", Theme)
@pytest.mark.parametrize("labelled", ["", "C2 E5 B6"])
def test_stations_show_on_a_grey_phone_empty_built_on_or_labelled(theme, labelled):
    game = Lesson(7).game
    pair = (draw_railz(g, theme, cells(labelled)) for g in (game, replace(game, rules=1)))
    with_stations, without = (on_a_grey_phone(opened(picture)) for picture in pair)
    for col, row in game.stations:
        box = [round(n * 265 / 640) for n in (56 + 80 * col, 84 + 80 * row)]
        box += [n + 33 for n in box]
        assert plainly_different(with_stations.crop(box), without.crop(box)) >= 150
    assert "Stations: C2, E5 and B6." in railz_alt_text(game)


def test_a_label_stays_in_its_cell():
    pictures = (opened(draw_railz(LOOPED, labelled=named)) for named in ((), cells("C3")))
    left, top, right, bottom = changed_box(*pictures)
    assert 216 <= left < right <= 296
    assert 244 <= top < bottom <= 324


def test_par_shows_only_at_the_end():
    *_, playing, over = played_out(2)
    assert draw_railz(playing, par=900) == draw_railz(playing)
    assert draw_railz(over, par=900) != draw_railz(over, par=901)


def test_the_replay_shows_each_loop():
    assert opened(draw_railz_replay(TAUGHT)).height > opened(draw_railz_replay(SQUARE)).height
    assert railz_replay_alt_text(SQUARE) == "Score 0. No loop closed."
    assert railz_replay_alt_text(LOOPED) == "Score 16. Tile 4 closed a loop for 16: 4 tiles."
    assert "Tile 10 closed a loop for 1,130: 3 stations, " in railz_replay_alt_text(TAUGHT)


class Shouting(Language):
    def template(self, message):
        return f"{super().template(message)}!!"


@pytest.mark.parametrize(
    "show",
    [
        partial(draw_railz, TAUGHT),
        partial(draw_railz_lesson, Lesson()),
        partial(draw_railz_replay, TAUGHT),
        partial(railz_alt_text, TAUGHT),
        partial(railz_text, TAUGHT),
        partial(railz_replay_alt_text, TAUGHT),
        draw_railz_cover,
        draw_railz_scoring,
        railz_scoring_alt_text,
    ],
)
def test_everything_follows_the_language(show):
    assert show(language=Shouting()) != show()
