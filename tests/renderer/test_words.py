import re
from dataclasses import replace

from hypothesis import given, settings

from railtracks_engine.board import Board
from railtracks_engine.grid import Axis, Cell, Join, Line, Side
from railtracks_engine.hints.types import Facts, Highlight
from railtracks_renderer import Scene, alt_text, text_board
from tests.renderer.pictures import SHOUTED, SOLVED, joins, named, scenes, snake
from tests.samples import BLANK

PUZZLE = replace(BLANK, fixed=frozenset({(Cell.named("D3"), frozenset({Side.UP, Side.LEFT}))}))
BOARD = Board(PUZZLE, joins("A6 A5 A4"), named("E1 F1 G1 A7"), named("B1 B2"))
SCENE = Scene(BOARD, Cell.named("A4"), pen_down=False)


def crowded(size):
    """Every cell a fixed piece, none like its neighbour, every count over, and a huge hint."""
    up, down, left, right = Side
    pieces = frozenset(
        (Cell(col, row), frozenset({up if row % 2 else down, left if col % 2 else right}))
        for col in range(size)
        for row in range(size)
    )
    puzzle = snake(size, size).puzzle
    counts = (size - 1,) * size
    pieces = frozenset(
        item for item in pieces if max(item[0]) < size - 2 or min(item[0]) < size - 2
    )
    a, b = (puzzle.b._replace(cell=Cell(size - at, size - 1)) for at in (1, 2))
    puzzle = replace(puzzle, cols=counts, rows=counts, a=a, b=b, fixed=pieces)
    everywhere, lines = frozenset(puzzle.cells), frozenset(puzzle.lines)
    sides = puzzle.fixed_joins
    highlight = Highlight(lines, everywhere, (), lines, everywhere, None, sides, everywhere)
    board = Board(puzzle, dots=everywhere.difference(puzzle.pieces))
    known = Facts(everywhere, everywhere, sides, sides)
    return Scene(board, puzzle.cells[-1], highlight=highlight, known=known)


def test_an_empty_boards_alt_text_states_only_the_puzzle():
    assert alt_text(Scene(Board(PUZZLE))) == (
        "Rail Tracks, 7 columns by 7 rows. Station A is left of A6, station B is below E7. "
        "Column counts, left to right: 6, 1, 4, 3, 3, 3, 4. "
        "Row counts, top to bottom: 3, 3, 6, 5, 2, 3, 2. Fixed pieces: D3 up-left."
    )


def test_alt_text_tells_how_the_game_stands():
    assert alt_text(SCENE).endswith(
        "Track is in 9 of 24 cells, and from A it reaches A4. Counts met: 0 of 14. "
        "Counts broken: column B. Cursor at A4, pen up."
    )
    assert alt_text(Scene(SOLVED)).endswith("Solved: the line runs from A to B through 24 cells.")


def test_the_text_board_reads_row_by_row():
    assert text_board(SCENE).splitlines() == [
        "Rail Tracks, 7 columns by 7 rows. Station A is left of A6, station B is below E7.",
        "Cursor at A4, pen up.",
        "Columns: A 3 of 6; B 2 of 1 over; C 1 of 4; D 2 of 3; E 1 of 3; F 0 of 3; G 0 of 4.",
        "Row 1, 1 of 3: B1 marked track; E1 to G1 marked empty.",
        "Row 2, 2 of 3: B2 marked track; D2 half down.",
        "Row 3, 2 of 6: C3 half right; D3 fixed up-left.",
        "Row 4, 1 of 5: A4 half down.",
        "Row 5, 1 of 2: A5 up-down.",
        "Row 6, 1 of 3: A6 up-left.",
        "Row 7, 1 of 2: A7 marked empty; E7 half down.",
    ]


def test_a_count_put_out_of_reach_is_blocked_and_one_reached_is_met():
    text = text_board(Scene(Board(BLANK, empty=named("A1 A2"), dots=named("B4"))))
    assert "Columns: A 1 of 6 blocked; B 1 of 1 met;" in text


def test_words_say_what_a_hint_shows_and_no_more():
    look = Highlight(lines=frozenset({Line(Axis.ROW, 2)}))
    join = replace(look, join=Join(Cell.named("A3"), Cell.named("A4")))
    wrong = Highlight(wrong_joins=joins("A4 A5"), wrong_cells=named("B2"))
    for words in (alt_text, text_board):
        assert words(replace(SCENE, highlight=look)).endswith("Hint: look at row 3.")
        assert words(replace(SCENE, highlight=join)).endswith("Hint: join A3 to A4.")
        assert words(replace(SCENE, highlight=wrong)).endswith("Mistakes: A4–A5 and B2.")
    assert text_board(replace(SCENE, known=Facts(empty=named("B5 E1")))).endswith("empty: B5.")


def test_walls_pencil_and_other_players_are_told():
    board = replace(BOARD, walls=joins("B3 C3"))
    pencil = Board(PUZZLE, joins("A5 A4"), named("A7"))
    scene = Scene(board, pencil=pencil, others={1: Cell.named("G7")})
    for words in (alt_text, text_board):
        told = " ".join(words(scene).splitlines())
        assert told.endswith("Walls: B3–C3. In pencil: A4–A5 and A7. Another player is at G7.")


def test_a_board_full_of_walls_still_fits_and_says_that_there_are_more():
    puzzle = snake(12, 12).puzzle
    sides = (
        Join(cell, cell.step(side)) for cell in puzzle.cells for side in (Side.RIGHT, Side.DOWN)
    )
    text = text_board(Scene(Board(puzzle, walls=frozenset(j for j in sides if j.second in puzzle))))
    assert len(text) <= 1900 and "Row 12" in text and text.endswith("and 256 more.")


def test_the_solution_after_giving_up_is_not_called_solved():
    for words in (alt_text, text_board):
        assert "Solved" in words(Scene(SOLVED))
        shown = words(Scene(SOLVED, gave_up=True))
        assert "Solved" not in shown and "solution" in shown


def test_every_word_is_in_the_language_given():
    busy = replace(crowded(6), pencil=BOARD, others={1: Cell(0, 0)})
    for scene in (SCENE, busy, Scene(SOLVED), Scene(SOLVED, gave_up=True)):
        assert not re.search("[a-z]", alt_text(scene, SHOUTED) + text_board(scene, SHOUTED))


def test_the_most_crowded_board_in_chat_fits_a_message_whole():
    text = text_board(crowded(12))
    # "blocked" is longer than "over", and the four cells by the stations could say more.
    assert len(text.split("\nMistakes")[0].replace("over", "blocked")) + 4 * 2 <= 1900
    assert len(text) <= 1900
    assert "U, D, L, R: a piece's ends." in text
    assert "Row 12, 12 of 11 over: A URf, B ULf, " in text
    assert "J ULf, K D, L D." in text


def test_the_most_crowded_board_has_alt_text_that_fits():
    text = alt_text(crowded(20))
    assert len(text) <= 1024
    assert text.count("19") >= 40 and "and 380 more" in text


@settings(max_examples=50)
@given(scenes(largest=12))
def test_the_text_board_changes_with_any_cell(scene):
    text, board = text_board(scene), scene.board
    assert len(text) <= 1900 and len(alt_text(scene)) <= 1024
    for cell in board.empty:
        assert text_board(replace(scene, board=replace(board, empty=board.empty - {cell}))) != text
    for join in board.joins:
        assert text_board(replace(scene, board=replace(board, joins=board.joins - {join}))) != text
