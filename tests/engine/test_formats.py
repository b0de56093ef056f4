import json
from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from railtracks_bot.cli.files import read_numbered_puzzles
from railtracks_engine.errors import PuzzleError
from railtracks_engine.formats import EXAMPLE, fingerprint, puzzle_to_json, read_parts, read_puzzle
from railtracks_engine.solver import solve
from tests.samples import BLANK

GAME_ID = "4x4:CnC,2,1,3,S1,S1,3,1,2"
SAVE_FILE = f"""SAVEFILE:41:Simon Tatham's Portable Puzzle Collection
VERSION :1:1
GAME    :12:Train Tracks
PARAMS  :5:8x8dt
CPARAMS :5:4x4dt
SEED    :3:123
DESC    :21:{GAME_ID[4:]}
NSTATES :1:2
STATEPOS:1:2
MOVE    :5:TS0,1
"""
SMALL = {
    "cols": [2, 1, 3, 1],
    "rows": [1, 3, 1, 2],
    "a": ["A1", "left"],
    "b": ["D4", "down"],
    "fixed": {"C2": "DL"},
}
BOXES = {"columns": "2 1 3 1", "rows": "1 3 1 2", "a": "A1 left", "b": "D4 down", "pieces": "C2 DL"}


def written(**changes):
    return json.dumps(puzzle_to_json(BLANK) | changes)


@pytest.mark.parametrize(
    "text",
    [
        GAME_ID,
        GAME_ID.replace("4x4", "4x4dt"),
        f"\ufeff `{GAME_ID.replace(',', ', ')}`\r\n",
        f"https://example.org/tracks.html#{quote(GAME_ID)}",
        SAVE_FILE,
        SAVE_FILE.replace("\n", "\r\n"),
        SAVE_FILE.replace("\n", " "),
        SAVE_FILE.replace("\n", ""),
        SAVE_FILE + "MOVE    :5:TS0,1\n" * 3000,
    ],
    ids=range(9),
)
def test_a_game_id_is_read_however_it_is_pasted(text):
    assert puzzle_to_json(read_puzzle(text)) == {
        "cols": [2, 1, 3, 1],
        "rows": [1, 3, 1, 2],
        "a": ["A1", "left"],
        "b": ["D4", "down"],
        "fixed": {"A1": "DL", "D4": "DL"},
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (written(cols=[1] * 21), "21×7"),
        (written(cols=[7, 1, 4, 3, 3, 3, 4]), "add up to 25"),
        (written(cols=[8, 1, 4, 3, 3, 3, 2]), "column A is 8"),
        (written(a=["C3", "left"]), "not on the border"),
        (written(fixed={"A1": "UR"}), "off the grid"),
        (written(fixed={"B2": "LR", "C2": "UD"}), "do not meet"),
        (written(rows=None), "rows"),
        ("99x99:a,1", "20×20"),
        (GAME_ID[:-2], "counts"),
        ("{" * 100_000, "too long"),
        ("what a nice day", EXAMPLE),
        (SAVE_FILE.replace("12:Train Tracks", "4:Solo"), "another of Tatham's games"),
        (SAVE_FILE[: SAVE_FILE.index("S1")], "cut short"),
        (EXAMPLE.replace("2 1 3 1", "2 ? 3 1"), "column counts must be whole numbers"),
        (EXAMPLE.replace("rows 1 3 1 2", ""), "row counts are missing"),
        (EXAMPLE.replace("rows", "rwos"), "row counts are missing"),
        (EXAMPLE.replace("B D4 down", ""), "Terminal B is missing"),
        (EXAMPLE.replace(" left", ""), "corner A1, so give its side too: up or left"),
        (EXAMPLE.replace("DL", "DX"), "piece at C2"),
        (EXAMPLE.replace("DL", "┼"), "piece at C2"),
        (EXAMPLE.replace("C2", "B2 C2"), "piece at B2"),
        (f"{EXAMPLE} B2", "piece at B2"),
        (f"{EXAMPLE} {EXAMPLE}", "one puzzle at a time"),
    ],
    ids=range(23),
)
def test_a_bad_puzzle_is_told_the_cause(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        read_puzzle(text)


@given(st.sampled_from([GAME_ID, written()]), st.integers(0, 130), st.text(max_size=3))
def test_any_damage_gives_a_puzzle_or_a_refusal(text, at, noise):
    with suppress(PuzzleError):
        puzzle = read_puzzle(text[:at] + noise + text[at + 1 :])
        assert read_puzzle(json.dumps(puzzle_to_json(puzzle))) == puzzle


def test_a_fingerprint_sees_through_a_mirror():
    mirrored = written(cols=BLANK.cols[::-1], a=["G6", "right"], b=["C7", "down"])
    assert fingerprint(read_puzzle(mirrored)) == fingerprint(BLANK)
    assert fingerprint(read_puzzle(written(b=["D7", "down"]))) != fingerprint(BLANK)


def test_a_fingerprint_is_what_the_release_stored():
    assert fingerprint(BLANK) == "8ba5ee3e58b58fbe0782842abad02a98"


@pytest.mark.parametrize(
    "text",
    [
        EXAMPLE,
        EXAMPLE.upper(),
        EXAMPLE.lower().replace(" ", ","),
        "\ufeff" + EXAMPLE.replace("  ", "\r\n"),
        f"```\n{EXAMPLE}\n```",
        *(EXAMPLE.replace("DL", piece) for piece in ("SW", "┐", "╗", "╮", "down-left", "L D")),
        "Columns: 2, 1, 3, 1; Rows: 1, 3, 1, 2; A: A1 (left); B: D4 (bottom); Fixed: C2=DL.",
        "cols 2131 rows 1312 start A1W end D4S C2┐",
        "C2 DL | B at the bottom of D4 | A left A1 | row counts 1-3-1-2 | column counts 2/1/3/1",
        "A hard one from 25 December, 4x4:\n" + EXAMPLE,
        "{cols: [2, 1, 3, 1], rows: [1, 3, 1, 2], a: [A1, left], b: [D4, down], fixed: {C2: DL}}",
        json.dumps(SMALL | {"fixed": {"C2": "╗"}}),
    ],
)
def test_a_puzzle_as_people_type_it(text):
    assert puzzle_to_json(read_puzzle(text)) == SMALL


def test_the_example_has_one_solution():
    assert solve(read_puzzle(EXAMPLE)).solutions == 1


def test_a_side_may_be_left_out_where_there_is_no_choice():
    assert read_puzzle("cols 6 1 4 3 3 3 4 rows 3 3 6 5 2 3 2 A A6 B E7") == BLANK
    assert read_parts("6143334", "3365232", "a6", "e7", "") == BLANK
    assert read_parts(**BOXES | {"a": "A1", "pieces": "A1 ┐"}).a == read_puzzle(EXAMPLE).a


@pytest.mark.parametrize("changes", [{}, {"columns": "cols: 2,1,3,1", "a": "A A1 left"}])
def test_a_form_with_a_box_for_each_part(changes):
    assert puzzle_to_json(read_parts(**BOXES | changes)) == SMALL


@pytest.mark.parametrize(
    ("box", "text", "cause"),
    [
        ("columns", " ", "column counts are missing"),
        ("rows", "1 3 one 2", "row counts must be"),
        ("a", "left", "Terminal A must be"),
        ("b", "B2", "Terminal B is at B2, which is not on the border"),
        ("b", "Z9", "Terminal B is at Z9, outside"),
        ("pieces", "DL", "Each fixed piece"),
    ],
)
def test_a_bad_box_is_named(box, text, cause):
    with pytest.raises(PuzzleError, match=cause):
        read_parts(**BOXES | {box: text})


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\n")])
def test_a_file_may_mix_every_form(tmp_path, encoding, newline):
    tall = "C2 ┐\ncols\n2 1 3 1\n# across\nrows 1 3 1 2\n\nA A1 left\nB D4 down\n"
    entries = [EXAMPLE, EXAMPLE + "\n", tall, f"Monday\n{tall}", GAME_ID, SAVE_FILE, SAVE_FILE]
    entries += [EXAMPLE.replace("  ", "\n"), written(), EXAMPLE]
    file = tmp_path / "puzzles.txt"
    file.write_text("\n".join(entries), encoding, newline=newline)
    lines, puzzles = zip(*read_numbered_puzzles(str(file)), strict=True)
    assert puzzles == tuple(read_puzzle(entry.replace("# across", "")) for entry in entries)
    assert lines == (1, 2, 4, 13, 23, 24, 35, 46, 51, 52)
