import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from hashlib import sha256
from io import BytesIO
from itertools import combinations

import pytest
from hypothesis import given, settings
from PIL import Image, ImageChops, ImageColor

from railtracks_engine.board import Board
from railtracks_engine.grid import Axis, Cell, Join, Line, Side
from railtracks_engine.hints.types import Facts, Highlight, Step
from railtracks_engine.puzzle import Puzzle, Terminal
from railtracks_renderer import Scene, Theme, draw_board
from railtracks_renderer.canvas.layout import layout_of
from railtracks_renderer.canvas.themes import COLOURS
from railtracks_renderer.tracks.board import compose
from tests.renderer.pictures import (
    SOLVED,
    changed_box,
    joins,
    named,
    on_a_grey_phone,
    opened,
    picture,
    plainly_different,
    scenes,
    snake,
    terminals,
    within,
)
from tests.samples import BLANK

# No count of this board is met or broken by a cell or two, so only the grid changes.
ROOMY = Puzzle((5,) * 8, (5,) * 8, BLANK.a, Terminal(Cell.named("E8"), Side.DOWN))
LAYOUT = layout_of(ROOMY)
D4, E4 = Cell.named("D4"), Cell.named("E4")
HERE, JOIN = named("D4"), joins("D4 E4")
PLAIN = Scene(Board(ROOMY))


def hinted(board=PLAIN.board, **highlight):
    return Scene(board, highlight=Highlight(**highlight))


def stepped(assumed, **facts):
    return hinted(steps=(Step(0, D4, Facts(**facts), assumed),))


def pencilled(**marks):
    return Scene(Board(ROOMY, **marks), pencil=Board(ROOMY, **marks))


IN_ONE_CELL = {
    "pencil cross": pencilled(empty=HERE),
    "pencil dot": pencilled(dots=HERE),
    "another player": replace(PLAIN, others={1: D4}),
    "cross": Scene(Board(ROOMY, empty=HERE)),
    "dot": Scene(Board(ROOMY, dots=HERE)),
    "pen down": replace(PLAIN, cursor=D4),
    "pen up": replace(PLAIN, cursor=D4, pen_down=False),
    "known track": replace(PLAIN, known=Facts(track=HERE)),
    "known empty": replace(PLAIN, known=Facts(empty=HERE)),
    "look": hinted(cells=HERE),
    "breaks": hinted(broken_cells=HERE),
    "wrong cross": hinted(Board(ROOMY, empty=HERE), wrong_cells=HERE),
    "wrong dot": hinted(Board(ROOMY, dots=HERE), wrong_cells=HERE),
    "proved track": stepped(False, track=HERE),
    "proved empty": stepped(False, empty=HERE),
    "assumed track": stepped(True, track=HERE),
    "assumed empty": stepped(True, empty=HERE),
}
ON_ONE_SIDE = {
    "wall": Scene(Board(ROOMY, walls=JOIN)),
    "pencil wall": pencilled(walls=JOIN),
    "pencil join": pencilled(joins=JOIN),
    "join": Scene(Board(ROOMY, JOIN)),
    "wrong join": hinted(Board(ROOMY, JOIN), wrong_joins=JOIN),
    "join to make": hinted(join=Join(D4, E4)),
    "known closed": replace(PLAIN, known=Facts(closed=JOIN)),
    "proved join": stepped(False, joined=JOIN),
    "proved closed": stepped(False, closed=JOIN),
    "assumed join": stepped(True, joined=JOIN),
    "assumed closed": stepped(True, closed=JOIN),
}


@pytest.mark.parametrize("state", IN_ONE_CELL)
def test_a_cells_state_changes_that_cell_only(state):
    assert within(changed_box(picture(PLAIN), picture(IN_ONE_CELL[state])), LAYOUT.box(D4))


@pytest.mark.parametrize("state", ON_ONE_SIDE)
def test_a_sides_state_changes_its_two_cells_only(state):
    box = changed_box(picture(PLAIN), picture(ON_ONE_SIDE[state]))
    assert within(box, LAYOUT.box(D4)[:2] + LAYOUT.box(E4)[2:])
    assert box[0] < LAYOUT.box(E4)[0] < box[2]


@pytest.mark.parametrize("theme", Theme)
def test_all_states_can_be_told_apart_on_a_grey_phone(theme):
    states = {"plain": PLAIN, **IN_ONE_CELL, **ON_ONE_SIDE}
    seen = {name: on_a_grey_phone(picture(scene, theme)) for name, scene in states.items()}
    alike = [pair for pair in combinations(seen, 2) if plainly_different(*map(seen.get, pair)) < 10]
    # A player's trial in pencil is drawn like a hint's, on purpose.
    assert [(a, b) for a, b in alike if not ("pencil" in a and "assumed" in b)] == []


@pytest.mark.parametrize("theme", Theme)
def test_the_last_move_stands_out_in_grey(theme):
    plain, recent = picture(PLAIN, theme), picture(replace(PLAIN, recent=HERE), theme)
    assert within(changed_box(plain, recent), LAYOUT.box(D4))
    assert ImageChops.difference(plain.convert("L"), recent.convert("L")).getextrema()[1] >= 24


@pytest.mark.parametrize("theme", Theme)
@pytest.mark.parametrize("piece", list(combinations(Side, 2)))
def test_rails_reach_exactly_a_pieces_ends_and_a_fixed_one_looks_different(piece, theme):
    laid = Board(ROOMY, frozenset(Join.between(D4, D4.step(side)) for side in piece))
    fixed = Board(replace(ROOMY, fixed=frozenset({(D4, frozenset(piece))})))
    tile, bolted = (picture(Scene(board), theme).crop(LAYOUT.box(D4)) for board in (laid, fixed))
    last, rail = LAYOUT.pixels - 1, round(LAYOUT.pixels * 0.365)
    edges = {
        Side.UP: (rail, 1),
        Side.DOWN: (rail, last - 1),
        Side.LEFT: (1, rail),
        Side.RIGHT: (last - 1, rail),
    }
    steel = ImageColor.getrgb(COLOURS[theme].rail)
    assert {side for side, at in edges.items() if tile.getpixel(at) == steel} == set(piece)
    assert plainly_different(tile.convert("L"), bolted.convert("L")) > LAYOUT.pixels**2 / 3


@pytest.mark.parametrize("theme", Theme)
@pytest.mark.parametrize("count", [2, 10])
def test_a_counts_status_shows_by_colour_and_by_shape(count, theme):
    puzzle = replace(snake(12, 12).puzzle, cols=(count,) * 12, rows=(count,) * 12)
    colours, box = COLOURS[theme], layout_of(puzzle).label_box(Cell(11, 3), Side.RIGHT)
    shapes = []
    for dots, colour in ((0, colours.ink), (count, colours.good), (count + 1, colours.bad)):
        board = Board(puzzle, dots=frozenset(Cell(col, 3) for col in range(dots)))
        label = picture(Scene(board), theme).crop(box)
        assert ImageColor.getrgb(colour) in {used for _, used in label.getcolors()}
        ink = ImageChops.difference(label, Image.new("RGB", label.size, colours.page))
        shapes.append(ink.convert("L").point(lambda level: 255 * (level > 50)))
    assert all(plainly_different(*pair) > 40 for pair in combinations(shapes, 2))


def test_a_highlighted_line_takes_in_its_count_and_nothing_beside_it():
    column = frozenset({Line(Axis.COLUMN, 3)})
    left, top, right, _ = LAYOUT.label_box(Cell(3, 0), Side.UP)
    for scene in (hinted(lines=column), hinted(broken_lines=column)):
        box = changed_box(picture(PLAIN), picture(scene))
        assert within(box, (left, top, right, LAYOUT.grid[3]))
        assert box[1] < LAYOUT.grid[1] - LAYOUT.frame


def test_a_steps_number_is_drawn_in_its_cell():
    pictures = [picture(hinted(steps=(Step(number, D4, Facts()),))) for number in (0, 1, 2, 12)]
    for one, other in combinations(pictures, 2):
        assert within(changed_box(one, other), LAYOUT.box(D4))


def test_known_facts_do_not_cover_the_players_own_marks():
    scene = Scene(Board(ROOMY, empty=HERE, dots=named("F2")))
    known = Facts(track=named("F2"), empty=HERE, closed=JOIN)
    assert draw_board(replace(scene, known=known)) == draw_board(scene)


def test_stations_counts_and_coordinates_never_overlap():
    for a, b in combinations(terminals(3, 4), 2):
        layout = layout_of(Puzzle((0,) * 3, (0,) * 4, a, b))
        boxes = [layout.grid, layout.lane_box(*a), layout.lane_box(*b)]
        boxes += [layout.label_box(*place) for place in terminals(3, 4)]
        assert all(within(box, (0, 0, *layout.size)) for box in boxes)
        for one, other in combinations(boxes, 2):
            assert any(one[at] >= other[at + 2] or other[at] >= one[at + 2] for at in (0, 1))


@settings(max_examples=40)
@given(scenes())
def test_any_board_shows_which_station_is_where(scene):
    puzzle = scene.board.puzzle
    swapped = replace(scene.board, puzzle=replace(puzzle, a=puzzle.b, b=puzzle.a))
    difference = ImageChops.difference(picture(scene), picture(replace(scene, board=swapped)))
    assert max(difference.size) <= 1200
    for terminal in (puzzle.a, puzzle.b):
        box = layout_of(puzzle).lane_box(*terminal)
        assert difference.crop(box).getbbox()
        difference.paste(0, box)
    assert difference.getbbox() is None


def test_a_solved_board_drops_its_marks():
    assert draw_board(Scene(replace(SOLVED, empty=named("G1 B2")))) == draw_board(Scene(SOLVED))


@pytest.mark.parametrize("theme", Theme)
def test_a_full_expert_sized_board_is_a_small_paletted_png(theme):
    data = draw_board(Scene(snake(8, 8), D4), theme)
    assert data.startswith(b"\x89PNG") and data[25] == 3
    assert len(data) <= 60_000


def test_threads_draw_what_one_thread_draws():
    jobs = [(Scene(snake(size, 5), D4), theme) for size in (5, 9, 13) for theme in Theme] * 4
    with ThreadPoolExecutor(8) as pool:
        drawn = list(pool.map(lambda job: draw_board(*job), jobs))
    assert drawn == [draw_board(*job) for job in jobs]


def digest():
    states = (*IN_ONE_CELL.values(), *ON_ONE_SIDE.values(), Scene(SOLVED))
    return sha256(b"".join(map(draw_board, states))).hexdigest()


def test_another_process_draws_the_same_bytes(pytestconfig):
    code = "from tests.renderer.test_board_picture import digest; print(digest())"
    there = subprocess.check_output([sys.executable, "-c", code], cwd=pytestconfig.rootpath)
    assert there.decode().strip() == digest()


@settings(max_examples=30)
@given(scenes())
def test_the_png_holds_exactly_what_was_drawn(scene):
    drawn, page = draw_board(scene), compose(scene, COLOURS[Theme.LIGHT]).image
    Image.open(BytesIO(drawn)).verify()
    assert changed_box(opened(drawn), page.convert("RGB")) is None
