import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]


def imported_packages():
    for folder in ("engine", "renderer", "bot"):
        for file in (ROOT / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(file.read_text("utf-8"))):
                if isinstance(node, ast.Import):
                    yield from (each.name.partition(".")[0] for each in node.names)
                elif isinstance(node, ast.ImportFrom) and not node.level:
                    yield node.module.partition(".")[0]


def test_whatever_is_imported_is_installed_on_every_kind_of_machine():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = [project["optional-dependencies"][name] for name in ("demo", "postgres", "metrics")]
    lines = [line for group in (project["dependencies"], *extras) for line in group]
    declared = {canonicalize_name(r.name) for r in map(Requirement, lines) if r.marker is None}
    others = set(imported_packages()) - sys.stdlib_module_names
    providers = packages_distributions()
    undeclared = {
        name
        for name in others
        if not name.startswith("railtracks_")
        and declared.isdisjoint(map(canonicalize_name, providers[name]))
    }
    assert "discord" in others and not undeclared
