"""Other ways people write the same moves, and what they are told when it cannot be read."""

from dataclasses import replace

import pytest

from railtracks_engine.board import Board
from railtracks_engine.errors import IllegalMoveError, UnreadableMoveError
from railtracks_engine.grid import Cell, Side, joins_along
from railtracks_engine.moves import apply
from railtracks_engine.notation import MAX_TEXT, read_cell, read_path, read_steps
from railtracks_engine.puzzle import Puzzle, Terminal
from tests.samples import BLANK, BLANK_SOLUTION, cells

EMPTY = Board(BLANK)
FIXED = Board(
    replace(BLANK, fixed=frozenset({(Cell.named("D2"), frozenset({Side.LEFT, Side.DOWN}))}))
)


def after(text, board=EMPTY, **options):
    return apply(board, read_steps(text, board, **options).move)


def track(*strokes):
    return frozenset(join for names in strokes for join in joins_along(cells(names)))


def spellings(texts):
    return pytest.mark.parametrize("text", [text.strip(" \n") for text in texts.split("¦")])


@spellings("""
    3b3c ¦ 3br ¦ 3 B right ¦ 3-B right ¦ B-3 right ¦ (B,3) right ¦ B 3 C 3 ¦ 3B->3C ¦ B03 r ¦
    B3 => C3 ¦ B3 --> C3 ¦ B3–>C3 ¦ B3>C3 ¦ B3➡️C3 ¦ B3 → C3 ¦ B3/C3 ¦ B3..C3 ¦ B3 -> ¦ C3 <- ¦
    B3 right C3 ¦ B3; right ¦ B3\nC3 ¦ B3: right! ¦ join B3 and C3 ¦ connect b3 with c3 ¦ C3 w ¦
    row 3 column B right ¦ r3c2 right ¦ 🇧3️⃣➡️ ¦ 🅱️3 👉🏽 ¦ B3 :arrow_right: ¦ Β٣ right ¦ ВЗ СЗ ¦
    > B3 right ¦ <@123> B3 right ¦ move B3 right ¦ !move B3 r ¦ /railtracks move B3 right ¦
    </move:123> B3 right ¦ steps: B3 right ¦ ```text\nB3 right``` ¦ B3 RİGHT ¦ 𝐁𝟑 𝐫𝐢𝐠𝐡𝐭 ¦
    B3 -> right
""")
def test_one_step(text):
    assert after(text) == Board(BLANK, track("B3 C3"))


@spellings("""
    B3 R2 D3 ¦ b3r2d3 ¦ B3 2R 3D ¦ b3 2r3d ¦ B3 r 2 d 3 ¦ B3-R2-D3 ¦ B3 R2, D3 ¦ B3 R2\nD3 ¦
    B3 2 right 3 down ¦ B3, 2 right, 3 down ¦ B3 right 2, down 3 ¦ B3 right 2x down 3x ¦
    B3 2x right 3x down ¦ B3 right×2 down×3 ¦ b3rx2dx3 ¦ B3 right*2 down (3) ¦ B3 →2 ↓3 ¦
    from B3 go right two cells then down three ¦ B3 right twice, down 3 times ¦ B3 >>vvv ¦
    B3 e2 s3 ¦ B3 eesss ¦ B3 east 2 south 3 ¦ b3rightrightdown3 ¦ B3 ➡️➡️⬇️⬇️⬇️ ¦ B3 → D3 → D6 ¦
    B3 -> right 2 -> down 3 ¦ B3toD3toD6 ¦ B3 right to D3 down to D6 ¦ B3;D3;D6 ¦ B3, D3, D6 ¦
    B3-C3 C3-D3 D3-D6 ¦ B3 right 2; down 3 ¦ D6 up 3 left 2 ¦ B3 right 2. Down 3. ¦ B3 D3 D6
""")
def test_runs(text):
    assert after(text) == Board(BLANK, track("B3 C3 D3 D4 D5 D6"))


@spellings("""
    B3 right; D5 down ¦ B3 right, D5 down ¦ B3 right and D5 down ¦ B3 right. D5 down. ¦
    B3-C3, D5-D6 ¦ B3-C3 D5-D6 ¦ B3 C3, D5 D6 ¦ B3->C3, D5->D6 ¦ 1. B3 right\n2. D5 down ¦
    - B3 r\n- D5 d
""")
def test_two_strokes(text):
    assert after(text) == Board(BLANK, track("B3 C3", "D5 D6"))


@spellings("""
    xd4d5d6 ¦ x 4D 5D 6D ¦ ❌ D4 D5 D6 ¦ ✖️D4-D6 ¦ x D4 to D6 ¦ x D4:D6 ¦ x D4 down 2 ¦ D4 D5 D6 x ¦
    D4 x D5 x D6 x ¦ x D4 x D5 x D6 ¦ x D4; D5; D6 ¦ mark D4, D5 and D6 as empty ¦ :x: D4-D6 ¦
    cross out D4-D6 ¦ d4x d5x d6x
""")
def test_crosses(text):
    assert after(text) == Board(BLANK, empty=frozenset(cells("D4 D5 D6")))


@spellings("""
    B3 right x D4 ¦ B3 right x 4D ¦ B3 right 1 x D4 ¦ B3 right, x D4 ¦ x D4, B3 right ¦
    B3 right, D4 x ¦ x D4 then join B3 C3 ¦ b3r;xd4 ¦ B3 right; d4x
""")
def test_a_stroke_and_a_mark(text):
    assert after(text) == Board(BLANK, track("B3 C3"), frozenset(cells("D4")))


@spellings("dot D4 ¦ dotd4 ¦ o D4 ¦ ● D4 ¦ ⚫D4 ¦ D4 dot ¦ x D4; dot D4")
def test_dots(text):
    assert after(text) == Board(BLANK, dots=frozenset(cells("D4")))


@pytest.mark.parametrize(
    ("text", "crossed"),
    [
        ("x row 3", "A3 E3 F3 G3"),
        ("row 3 x", "A3 E3 F3 G3"),
        ("xrow3", "A3 E3 F3 G3"),
        ("x col b", "B1 B2 B4 B5 B6 B7"),
        ("xcolb", "B1 B2 B4 B5 B6 B7"),
        ("x column 2", "B1 B2 B4 B5 B6 B7"),
        ("x row 3, D5", "A3 E3 F3 G3 D5"),
        ("F3 right; x row 3", "A3 E3"),
        ("x cols B-D; erase rows 1, 2, 4 to 6", "B7 C7 D7"),
    ],
)
def test_a_line_is_crossed_only_where_blank(text, crossed):
    board = after(text, after("B3 right; dot D3"))
    assert board.empty == set(cells(crossed))
    assert board.joins >= track("B3 C3")
    assert board.dots == set(cells("D3"))


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("erase C3", ["D3 E3"]),
        ("erase C3 right", ["B3 C3", "D3 E3"]),
        ("erase C3 D3", ["B3 C3", "D3 E3"]),
        ("delete B3-D3", ["D3 E3"]),
        ("clear B3 E3", ["C3 D3"]),
        ("erase B3 right, E3 left", ["C3 D3"]),
        ("erase row 3", []),
        ("erase C3 right, then join C3 C4", ["B3 C3 C4", "D3 E3"]),
        ("erase A1 right", ["B3 C3 D3 E3"]),
    ],
)
def test_erasing(text, left):
    assert after(text, after("B3 to E3")).joins == track(*left)


@spellings("x D4; remove x D4 ¦ x D4-D6; erase D4 down 2 ¦ dot D4; unmark D4 ¦ B3 right left")
def test_moves_that_leave_nothing(text):
    assert after(text) == EMPTY


def test_typed_track_never_erases():
    assert after("B3 right", after("B3 right")).joins == track("B3 C3")


def test_directions_start_at_the_cursor_and_marks_leave_it():
    reading = read_steps("down; x G1; right", EMPTY, Cell.named("B3"))
    assert apply(EMPTY, reading.move).joins == track("B3 B4 C4")
    assert reading.cursor == Cell.named("C4")


def test_a_stroke_may_end_by_stepping_out_to_a_terminal():
    assert after("F7 left down").joins == track("F7 E7")


@spellings("B3 dsa ¦ b3 d s a ¦ B3 D1 S1 A1 ¦ B3 right down left")
def test_wasd(text):
    assert after(text, wasd=True).joins == track("B3 C3 C4 B4")


def test_a_wide_grid_turns_runs_into_cells():
    ends = Terminal(Cell(0, 0), Side.UP), Terminal(Cell(1, 0), Side.UP)
    board = Board(Puzzle((1,) * 20, (1,) * 20, *ends))
    assert after("N3 L3", board).joins == track("N3 M3 L3")
    assert after("N3 L3 down", board).joins == track("N3 M3 L3 K3 K4")
    assert after("o3 r3", board).joins == track("O3 P3 Q3 R3")
    assert len(after("r3c3", board).joins) == 15


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("b3 r3 d2; x d4", "Laid B3 → E3 → E5; marked × at D4."),
        ("x rows 1-3", "Marked × in the blank cells of row 1, row 2 and row 3."),
        ("dot D4 D5", "Marked ● at D4 and D5."),
        ("B3 r; erase left", "Laid B3 → C3; erased C3 → B3."),
        ("B3 right left", "Laid nothing, as the steps lead back to B3."),
    ],
)
def test_the_reading_is_said(text, said):
    assert read_steps(text, EMPTY).said == said


@pytest.mark.parametrize(
    ("text", "error", "cause", "form"),
    [
        ("", UnreadableMoveError, "Nothing was typed", "B3 right"),
        ("B3", UnreadableMoveError, "B3 alone", "B3 right"),
        ("B3 D2", UnreadableMoveError, "B3 and D2 are not in line", "B3 down 2"),
        ("B3 C4", UnreadableMoveError, "diagonal", "B3 C3 C4"),
        ("B3 ↘️", UnreadableMoveError, "diagonal", "B3 right down"),
        ("2,3 right", UnreadableMoveError, "which is the row", "B3 right"),
        ("B3 sideways", UnreadableMoveError, "“sideways” is not a direction", "B3 right"),
        ("B3 red", UnreadableMoveError, "“red” is not a direction", "B3 right"),
        ("B3 rigth", UnreadableMoveError, "Did you mean right?", "B3 right"),
        ("B3 downn", UnreadableMoveError, "Did you mean down?", "B3 right"),
        ("B3 вправо", UnreadableMoveError, "letters A to Z", "B3 right"),
        ("B3 right -2", UnreadableMoveError, "whole number", "B3 right 2"),
        ("B3 right 1.5 up", UnreadableMoveError, "whole number", "B3 right 2"),
        ("B3 right 0", UnreadableMoveError, "run of 0", "right 2"),
        ("B right", UnreadableMoveError, "lacks a row number", "B3 right"),
        ("B3 left C3", UnreadableMoveError, "C3 is not left from B3", "B3 to C3"),
        ("B3 R2 x", UnreadableMoveError, "Say where", "x B3"),
        ("row 3", UnreadableMoveError, "whole row", "x row 3"),
        ("undo", UnreadableMoveError, "/undo", "B3 right"),
        ("@everyone", UnreadableMoveError, "commercial at", "B3 right"),
        ("H3 left", IllegalMoveError, "no column H", "B3 right"),
        ("D9 up", IllegalMoveError, "no row 9", "B3 right"),
        ("x row 8", IllegalMoveError, "no row 8", "B3 right"),
        ("G3 right", IllegalMoveError, "G3 right leaves the grid", "G3 left"),
        ("B4 right " + "9" * 1990, IllegalMoveError, "G4 right leaves the grid", "B4 right 5"),
        ("B5 r2; C5 up", IllegalMoveError, "C5 up would give C5 three ends", "erase C5 left"),
        ("D1 down", IllegalMoveError, "D1 down would change the fixed piece", "D2 down"),
        ("x D1 D2", IllegalMoveError, "D2 is a fixed piece", "x D1"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_the_cause_and_a_form_that_works(text, error, cause, form):
    with pytest.raises(error) as refusal:
        read_steps(text, FIXED)
    assert cause in str(refusal.value)
    assert form in str(refusal.value)
    assert read_steps(form, after("B5 r2", FIXED) if "erase" in form else FIXED).move


@pytest.mark.parametrize("read", [read_steps, read_path, lambda text, _: read_cell(text)])
def test_the_length_limit(read):
    text = "B3" if read not in (read_steps, read_path) else "up"
    assert read(text.ljust(MAX_TEXT), EMPTY)
    with pytest.raises(UnreadableMoveError, match="2,001 characters"):
        read(text.ljust(MAX_TEXT + 1), EMPTY)


@spellings("""
    R U5 R2 D R D L D R2 U R2 D3 L D L D ¦ A U5 R2 D R D L D R2 U R2 D3 L D L B ¦
    A6 U5 R2 D R D L D R2 U R2 D3 L D L D ¦ 5U 2R D R D L D 2R U 2R 3D L D L ¦
    U5\nR2\nD1\nR1\nD1\nL1\nD1\nR2\nU1\nR2\nD3\nL1\nD1\nL1 ¦ /path steps:nnnnneeseswseeneessswsw ¦
    A6 → A1 → C1 → C2 → D2 → D3 → C3 → C4 → E4 → E3 → G3 → G6 → F6 → F7 → E7 ¦
    U5 -> R2 -> D -> R -> D -> L -> D -> R2 -> U -> R2 -> D3 -> L -> D -> L ¦
    →↑↑↑↑↑→→↓→↓←↓→→↑→→↓↓↓←↓←↓ ¦ E7 RURUUULLDLLURULULLDDDDDL ¦ B RURUUULLDLLURULULLDDDDD A
""")
def test_a_path_replaces_the_track(text):
    board = after("A6 right 3; x B2 C3")
    board = apply(board, read_path(text, board).move)
    assert board == Board(BLANK, frozenset(joins_along(BLANK_SOLUTION)), frozenset(cells("B2")))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("RRRRD", "A6 → E6 → E7."),
        ("R5 D", "A6 → E6 → E7."),  # the first R is the step in
        ("D1 R4", "A6 → A7 → E7."),
        ("RUUU", "A6 → A3; it does not link A to B."),  # column B has room for one
        ("A6 RUUU", "A6 → B6 → B3; it does not link A to B."),
    ],
)
def test_how_a_path_starts(text, said):
    assert read_path(text, EMPTY).said == f"Replaced your track with {said}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x D4", "only track"),
        ("A6", "stays at A6"),
        ("A to B", "no steps"),
        ("UUUUUU", "A1 up leaves the grid"),
        ("UUURDL", "B4 left would give A4 three ends"),
    ],
)
def test_a_path_refused(text, cause):
    with pytest.raises((UnreadableMoveError, IllegalMoveError), match=cause):
        read_path(text, EMPTY)


@spellings("D3 ¦ d 3 ¦ 3d ¦ `Ｄ３`. ¦ d-3 ¦ r3c4 ¦ column D row 3 ¦ /railz place cell:D3 ¦ at 🇩3️⃣")
def test_one_cell(text):
    assert read_cell(text) == Cell.named("D3")


@spellings(" ¦ D ¦ 3 ¦ 3,4 ¦ D0 ¦ D100 ¦ D3 D4 ¦ D3 up ¦ row 3 ¦ r1c99 ¦ <@1>")
def test_not_one_cell(text):
    with pytest.raises(UnreadableMoveError, match="such as B3"):
        read_cell(text)
