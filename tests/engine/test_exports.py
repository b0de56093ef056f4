import re
from importlib import import_module
from pathlib import Path

import pytest

import railtracks_engine

GUIDE = (Path(__file__).parents[2] / "docs" / "library.md").read_text("utf-8")
ROWS = re.findall(r"^\| `(\w+)` \| (.*?) \|", GUIDE, re.MULTILINE)


@pytest.mark.parametrize(("module", "names"), ROWS)
def test_each_documented_name_is_in_its_module_and_at_the_top(module, names):
    for name in re.findall(r"`(\w+)", names):
        found = getattr(import_module(f"railtracks_engine.{module}"), name)
        assert getattr(railtracks_engine, name) is found and name in railtracks_engine.__all__


def test_all_that_is_offered_loads_and_nothing_else():
    assert ROWS and all(getattr(railtracks_engine, name) for name in railtracks_engine.__all__)
    assert not hasattr(railtracks_engine, "History")
