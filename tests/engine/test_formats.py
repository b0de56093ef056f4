import json
from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from railtracks_engine.errors import PuzzleError
from railtracks_engine.formats import fingerprint, puzzle_to_json, read_puzzle
from tests.samples import BLANK

GAME_ID = "4x4:CnC,2,1,3,S1,S1,3,1,2"


def written(**changes):
    return json.dumps(puzzle_to_json(BLANK) | changes)


@pytest.mark.parametrize(
    "text",
    [
        GAME_ID,
        GAME_ID.replace("4x4", "4x4dt"),
        f"\ufeff `{GAME_ID.replace(',', ', ')}`\r\n",
        f"https://example.org/tracks.html#{quote(GAME_ID)}",
    ],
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
    ],
    ids=range(10),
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
