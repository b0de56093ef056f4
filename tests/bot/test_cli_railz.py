import json
import subprocess
import sys

import pytest

from railtracks_engine.railz import Deal, par


def run(*arguments):
    command = [sys.executable, "-c", "from railtracks_bot.cli import main; main()", "railz", "deal"]
    return subprocess.run([*command, *arguments], capture_output=True, encoding="utf-8")


def test_a_seed_repeats_its_deals():
    lines = run("--seed", "7", "--count", "3", "--json").stdout.splitlines()
    assert len({Deal.from_json(json.loads(line)) for line in lines}) == 3
    assert run("--seed", "7", "--json").stdout.splitlines() == lines[:1]
    assert run("--json").stdout != run("--json").stdout


def test_people_get_the_board_and_the_cycles():
    lines = run("--seed", "any words").stdout.splitlines()
    assert lines[0].split() == list("ABCDEFG")
    assert "".join(lines[1:8]).count("·") == 41
    assert [(line.count("+"), line.count("!")) for line in lines[8:12]] == [(6, 6)] * 4


@pytest.mark.parametrize("count", ["0", "100001"])
def test_a_count_out_of_range_is_refused(count):
    result = run("--count", count)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr == f"--count is {count}; it runs from 1 to 100,000.\n"


def test_each_deal_has_its_par():
    written = json.loads(run("--seed", "7", "--json").stdout)
    assert written["par"] == par(Deal.from_json(written)) > 0
    assert json.loads(run("--seed", "7", "--json", "--no-par").stdout) == written | {"par": None}


def test_many_deals_skip_par_and_say_so():
    result = run("--count", "1001", "--json")
    assert [json.loads(line)["par"] for line in result.stdout.splitlines()] == [None] * 1001
    assert "Add --par" in result.stderr
