"""What fingers and keys do, including the clumsy things."""

from dataclasses import replace
from itertools import pairwise

import pytest
from playwright.async_api import expect

from railtracks_engine.grid import Cell, Side
from tests.samples import BLANK, BLANK_SOLUTION, LARGEST

pytestmark = pytest.mark.slow

WITH_A_PIECE = replace(
    BLANK, fixed=frozenset({(Cell.named("C2"), frozenset({Side.UP, Side.RIGHT}))})
)


async def test_resting_a_finger_before_dragging_leaves_no_dot(board):
    await board.drag("C3 E3", "touch", hold=0.8)
    assert await board.stored() == "C3-D3 D3-E3"
    await board.drag("C5 D5 C5", "touch", hold=0.8)
    await board.drag("C3 E3", "touch", hold=0.8)
    assert await board.stored() == ""


async def test_no_mark_hides_under_the_puzzles_own_track(tab, games):
    await tab.open(await games.link_to(WITH_A_PIECE))
    for cell in ("A6", "E7", "C1", "D2", "C2"):  # the stations, beside the piece, and the piece
        await tab.drag(cell, "touch")
        await tab.keys("x o")
    await tab.shows("That track is part of the puzzle")
    assert (await tab.game())["version"] == 0
    await tab.drag("A6 A5")
    await tab.drag("A6")
    assert await tab.stored() == ""


async def test_a_slip_into_a_fixed_piece_keeps_the_rest_of_the_stroke(tab, games):
    await tab.open(await games.link_to(WITH_A_PIECE))
    await tab.drag("A3 A2 C2 C4", "touch")
    assert await tab.stored() == "A2-A3 A2-B2 C3-C4"
    await tab.shows("The piece at C2 is fixed")
    await tab.drag("G1 G3")
    await tab.drag("E4 E2 G2")
    assert await tab.stored() == "A2-A3 A2-B2 C3-C4 E2-E3 E2-F2 E3-E4 G1-G2 G2-G3"
    await tab.shows("Track cannot branch, so none was added to G2.")


async def test_turning_the_phone_ends_a_drag_where_it_was(board):
    await board.drag("B2 D2", "touch", release=False)
    await board.holds("D2", "track left")
    await board.page.set_viewport_size({"width": 640, "height": 360})
    await board.touch("touchMove", await board.centre("F6"))
    await board.touch("touchEnd")
    assert await board.stored() == "B2-C2 C2-D2"


async def test_crosses_are_dragged_as_one_move_that_spares_track(board):
    await board.drag("C3 C4")
    await board.press("Crosses")
    await board.drag("A3 E3", "touch")
    assert await board.stored() == "C3-C4 xA3 xB3 xD3 xE3"
    await board.drag("B3 D3", "touch")
    assert await board.stored() == "C3-C4 xA3 xE3"
    await board.press("Undo")
    await board.press("Undo")
    assert await board.stored() == "C3-C4"
    await board.press("Track")
    await board.drag("G1 G3", "right")
    assert await board.stored() == "C3-C4 xG1 xG2 xG3"


async def test_the_keyboard_alone(board):
    await board.keys("ArrowRight x ArrowRight o Shift+ArrowUp Shift+ArrowUp Shift+ArrowDown")
    assert await board.stored() == "C5-C6 xB6"
    for keys, expected in (
        ("Delete", "xB6"),
        ("Control+z", "C5-C6 xB6"),
        ("Control+y", "xB6"),
        ("Meta+z", "C5-C6 xB6"),
        ("Meta+Shift+z", "xB6"),
        ("ArrowDown ArrowLeft Backspace ArrowLeft", ""),
    ):
        await board.keys(keys)
        assert await board.stored() == expected, keys
    assert await board.cursor() == "A6"
    sides = (one.side_towards(other) for one, other in pairwise(BLANK_SOLUTION))
    await board.keys(" ".join(f"Shift+Arrow{side.title()}" for side in sides))
    await board.shows("Solved!")


async def test_keys_work_on_any_layout(board):
    async def press(key, code, control=False):
        event = {"type": "keyDown", "key": key, "code": code, "modifiers": 2 * control}
        await board.devtools.send("Input.dispatchKeyEvent", event)
        return await board.stored()

    await board.keys("ArrowRight")
    assert await press("ч", "KeyX") == "xB6"
    assert await press("я", "KeyZ", control=True) == ""
    assert await press("q", "KeyX") == ""  # Dvorak has its X elsewhere
    assert await press("x", "KeyB") == "xB6"


async def test_the_cursor_follows_undo_and_redo(board):
    await board.keys("Shift+ArrowUp Shift+ArrowUp")
    await board.drag("D1 F1")
    await board.drag("G5")
    await board.page.reload()
    await board.holds("G5", "marked empty")
    for key, cell in zip("zzzyy", ("G5", "D1", "A5", "A4", "F1"), strict=True):
        await board.keys(f"Control+{key}")
        await board.saved()
        assert await board.cursor() == cell


@pytest.mark.parametrize("level", ["expert", "railz"])
async def test_the_whole_board_and_its_controls_are_on_the_screen(site, guest, level):
    await guest.open(f"{site.url}/#level={level}")
    for width, height in ((667, 330), (568, 300), (320, 620), (390, 664), (1280, 720)):
        await guest.page.set_viewport_size({"width": width, "height": height})
        await expect(guest.page.locator("#board")).to_be_in_viewport(ratio=0.999)
        await expect(guest.page.locator("#controls")).to_be_in_viewport(ratio=0.999)
        assert await guest.page.evaluate("document.documentElement.scrollWidth") == width


async def test_a_pinch_zooms_a_large_grid_and_lays_no_track(tab, games):
    await tab.open(await games.link_to(LARGEST))

    async def cell_width():
        return (await tab.page.locator("#H8").bounding_box())["width"]

    whole = await cell_width()
    near, far = [[await tab.centre(cell) for cell in two] for two in (("G8", "I8"), ("F8", "J8"))]
    await tab.touch("touchStart", near[0])
    await tab.touch("touchStart", *near)
    await tab.touch("touchMove", *far)
    await tab.touch("touchEnd")
    assert await cell_width() == pytest.approx(2 * whole, rel=0.05)
    await tab.drag("G8 H8", "touch")
    assert await tab.stored() == "G8-H8"
    await tab.press("Zoom")
    assert await cell_width() == pytest.approx(whole)


async def test_a_double_tap_on_hint_counts_once(board):
    hint = await board.page.get_by_role("button", name="Hint").bounding_box()
    for count in (1, 2):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": hint["x"] + 20, "y": hint["y"] + 20, "button": "left"}
            await board.devtools.send("Input.dispatchMouseEvent", event | {"clickCount": count})
        await board.shows("Hint 1 of 3")
    assert (await board.game())["hints"] == 1
