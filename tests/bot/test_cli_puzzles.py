import json

import pytest

from railtracks_engine.formats import puzzle_to_json
from tests.bot.command import railtracks
from tests.samples import AMBIGUOUS, BLANK, BLANK_SOLUTION, IMPOSSIBLE


def lines(*puzzles):
    return "".join(json.dumps(puzzle_to_json(puzzle)) + "\r\n" for puzzle in puzzles)


def parsed(ran):
    return [json.loads(line) for line in ran.out.splitlines()]


async def test_generated_puzzles_can_be_piped_to_solve_and_explain(tmp_path):
    asked = ("generate", "--level", "Medium", "--count", 3, "--seed", 5, "--size", 8)
    made = await railtracks(*asked, cwd=tmp_path)
    assert made == await railtracks(*asked, cwd=tmp_path)
    assert [len(each["cols"]) for each in parsed(made)] == [8] * 3
    solved = parsed(await railtracks("solve", "-", "--json", stdin=made.out.encode(), cwd=tmp_path))
    assert [(each["solutions"], each["needs"]) for each in solved] == [(1, "no-loops")] * 3
    explained = await railtracks("explain", "-", "--json", stdin=made.out.encode(), cwd=tmp_path)
    for verdict, each in zip(solved, parsed(explained), strict=True):
        assert {hint["technique"] for hint in each["hints"] if hint["key"]} == {"no-loops"}
        assert all(
            len(h["tiers"]) == 3 and set(h["join"]) < set(verdict["path"]) for h in each["hints"]
        )


async def test_explain_names_each_pattern_and_gives_its_steps(tmp_path):
    puzzle = b'{"cols":[2,3,5,4,3],"rows":[4,3,3,3,4],"a":["A4","left"],"b":["D5","down"]}'
    (explained,) = parsed(await railtracks("explain", "-", "--json", stdin=puzzle, cwd=tmp_path))
    first, second, *_ = explained["hints"]
    assert (first["technique"], first["pattern"], first["supposes"]) == ("try-it", "last-cell", 0)
    assert len(first["steps"]) == 3 and first["steps"][0].endswith("so A1 is empty.")
    assert (second["pattern"], second["join"]) == (None, ["B1", "C1"])
    text = (await railtracks("explain", "-", stdin=puzzle, cwd=tmp_path)).out
    assert "Last cell ×1" in text and "Step 1: Last cell (a key moment)" in text


async def test_solve_counts_solutions_in_a_file_saved_by_windows(tmp_path):
    (tmp_path / "p.txt").write_bytes(lines(BLANK, AMBIGUOUS, IMPOSSIBLE).encode("utf-16"))
    found = parsed(await railtracks("solve", "p.txt", "--json", cwd=tmp_path))
    assert [each["solutions"] for each in found] == [1, 2, 0]
    assert found[0]["path"] == list(map(str, BLANK_SOLUTION))
    assert "Line 2: More than one" in (await railtracks("solve", "p.txt", cwd=tmp_path)).out


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        ("explain -", lines(BLANK, AMBIGUOUS), "Line 2: This puzzle has more than one solution"),
        ("solve -", lines(BLANK) + "8x8:zz", "Line 2"),
        ("solve nowhere.txt", "", "No such file"),
        ("generate --level brutal", "", "easy, medium, hard, expert"),
        ("generate --level easy --count many", "", "--count"),
        ("generate --level expert --size 12", "", "from 6×6 to 10×10"),
        ("solve", "", "FILE"),
        ("daily --date 2999-01-01", "", "not out yet"),
        ("daily --date 03/04/2026", "", "2026-03-04 or 2026-04-03"),
    ],
    ids=range(9),
)
async def test_bad_input_gets_one_line(tmp_path, arguments, stdin, cause):
    ran = await railtracks(*arguments.split(), stdin=stdin.encode(), cwd=tmp_path)
    assert ran.refused(cause), ran


@pytest.mark.slow
async def test_a_dates_puzzles_are_kept_and_differ_between_installations(tmp_path):
    first, again = [await railtracks("daily", "--date", "2 Jan 2026", cwd=tmp_path) for _ in "12"]
    assert [each["level"] for each in parsed(first)] == ["easy", "medium", "hard", "expert"]
    assert first.out == again.out
    elsewhere = await railtracks(
        "daily", "--date", "2026-01-02", cwd=tmp_path, RAILTRACKS_DATABASE="b"
    )
    assert elsewhere.status == 0 and elsewhere.out != first.out
