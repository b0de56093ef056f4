import json
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

BLANK = Path(__file__).parents[1] / "data" / "blank.json"
SOLUTION = "UUUUURRDRDLDRRURRDDDLDL"


def run(*arguments, file=BLANK, stdin=None):
    command = [sys.executable, "-c", "from railtracks_bot.cli import main; main()", "play", file]
    return subprocess.run(
        [*command, *arguments], input=stdin, capture_output=True, encoding="utf-8"
    )


def state(*arguments, **options):
    return json.loads(run(*arguments, "--json", **options).stdout)


def test_the_cursor_carries_from_move_to_move():
    assert state(
        "--move", "B3 right; x D4; wall F2 up", "--move", "down", file="-", stdin=BLANK.read_text()
    ) == {
        "joins": [["B3", "C3"], ["C3", "C4"]],
        "empty": ["D4"],
        "walls": [["F1", "F2"]],
        "solved": False,
    }


def test_moves_and_paths_apply_in_the_order_given():
    assert state("--move", "B3 right", "--path", SOLUTION)["solved"] is True
    between = state("--move", "x G1", "--path", "up 2", "--move", "right")
    assert between["joins"] == [["A4", "A5"], ["A4", "B4"], ["A5", "A6"]]
    assert between["empty"] == ["G1"]


def test_a_linked_line_is_told_why_it_does_not_win():
    shown = run("--path", "A6 A7 E7", "--move", "F1 right").stdout
    assert shown.startswith("Replaced your track with A6 → A7 → E7.\nLaid F1 → G1.\n")
    assert "row 7 has 5 and needs 2" in shown
    assert "not part of it: F1–G1." in shown


def test_a_hint_gives_a_right_join_or_the_mistake():
    hint = state("--hint")["hint"]
    won = state("--path", SOLUTION, "--hint")
    assert sorted(hint["join"]) in won["joins"]
    assert won["hint"] is None
    assert f"Hint 3: {hint['tiers'][2]}" in run("--hint").stdout
    assert state("--move", "F1 right", "--hint")["hint"]["technique"] == "mistake"


def test_the_picture_shows_the_moves(tmp_path):
    before, after = tmp_path / "before.png", tmp_path / "after.png"
    run("--png", before)
    assert run("--path", SOLUTION, "--png", after).stdout.endswith("Solved!\n")
    with Image.open(before) as one, Image.open(after) as other:
        assert (one.format, one.size) == ("PNG", other.size)
        assert one.tobytes() != other.tobytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--move", ""], "Nothing was typed"),
        (["--move", "up", "--move", "G3 right"], "Move 2 of 2: G3 right leaves the grid"),
        (["--png", BLANK.parent], "Cannot write"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause):
    result = run(*arguments, "--json")
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith(cause)
    assert result.stderr.count("\n") == 1
