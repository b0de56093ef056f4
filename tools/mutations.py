"""Breaks the code in one small way at a time, and lists the breakages that no test notices.

    python -m tools.mutations [COUNT [SEED]]

Each mutant runs in a fork that imports the changed module from memory, so no file is touched.
"""

import ast
import importlib
import os
import re
import resource
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

ENGINE, BOT = "engine/railtracks_engine", "bot/railtracks_bot"
LIMITS = {resource.RLIMIT_CPU: 90, resource.RLIMIT_AS: 2_500_000_000}
DEADLINE = 300
"""Seconds. A mutant that passes this or those limits, as by looping for ever, counts as caught."""


class Area(NamedTuple):
    name: str
    sources: str
    tests: str
    """The likeliest to fail first, since a run stops at its first failure."""


AREAS = (
    Area(
        "rules",
        f"{ENGINE}/board.py {ENGINE}/moves.py {ENGINE}/game.py {ENGINE}/pad.py",
        "engine/test_pad engine/test_moves bot/test_tracks_state "
        "engine/test_notation engine/test_notation_walls",
    ),
    Area(
        "wording",
        f"{ENGINE}/hints/rules/*.py",
        "engine/test_hint_wording engine/test_hints engine/test_coaching",
    ),
    Area(
        "scoring",
        f"{BOT}/play/scoring/ranking.py {BOT}/play/scoring/standings.py "
        f"{BOT}/play/scoring/streaks.py {BOT}/play/scoring/ratings.py",
        "bot/test_scoring bot/test_ratings bot/test_scoring_properties",
    ),
    Area(
        "days",
        f"{BOT}/play/schedule/days.py",
        "bot/test_days bot/test_scoring bot/test_scoring_properties",
    ),
    Area("privacy", f"{BOT}/play/privacy.py {BOT}/store/personal.py", "bot/test_privacy"),
)

_SWAPS: dict[type, type] = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
}
_OPPOSITES = {"must": "cannot", "empty": "track", "even": "odd", "min": "max", "any": "all"}
_OPPOSITES |= {other: word for word, other in _OPPOSITES.items()}
_LIBRARIES = "pytest hypothesis discord simcord aiohttp.web sqlalchemy.ext.asyncio alembic.command"


class Mutant(NamedTuple):
    file: Path
    node: ast.expr | ast.stmt
    replacement: str

    def __str__(self) -> str:
        before = " ".join(ast.unparse(self.node).split())
        return f"{self.file}:{self.node.lineno}: {before[:150]}  ->  {self.replacement[:150]}"

    def source(self) -> bytes:
        lines, node = self.file.read_bytes().splitlines(keepends=True), self.node
        start = sum(map(len, lines[: node.lineno - 1])) + node.col_offset
        end = sum(map(len, lines[: (node.end_lineno or 0) - 1])) + (node.end_col_offset or 0)
        whole = b"".join(lines)
        return whole[:start] + f"({self.replacement})".encode() + whole[end:]


def _changed(node: ast.AST) -> Iterator[Any]:
    match node:
        case ast.Compare(left, ops, rest):
            for at, op in enumerate(ops):
                yield ast.Compare(left, [*ops[:at], _SWAPS[type(op)](), *ops[at + 1 :]], rest)
        case ast.BoolOp(op, values):
            yield ast.BoolOp(_SWAPS[type(op)](), values)
        case ast.BinOp(left, op, right) if type(op) in _SWAPS:
            yield ast.BinOp(left, _SWAPS[type(op)](), right)
        case ast.UnaryOp(ast.Not() | ast.Invert(), operand):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield ast.Constant(value + 1)
        case ast.Call(ast.Name(name), args, keywords) if name in _OPPOSITES:
            yield ast.Call(ast.Name(_OPPOSITES[name]), args, keywords)
        case ast.Call(ast.Name("tr" | "trn") as call, [ast.Constant(str(text)), *args], keywords):
            for word in re.finditer(rf"(?<![{{\w])({'|'.join(_OPPOSITES)})\b", text):
                other = text[: word.start()] + _OPPOSITES[word[0]] + text[word.end() :]
                yield ast.Call(call, [ast.Constant(other), *args], keywords)
        case ast.Expr(ast.Await()):
            yield ast.Constant(None)


def _running(node: ast.AST) -> Iterator[ast.AST]:
    """Every node but those of annotations, decorators and f-strings."""
    yield node
    for name, value in ast.iter_fields(node):
        if name not in ("annotation", "returns", "decorator_list"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST) and not isinstance(child, ast.JoinedStr):
                    yield from _running(child)


def mutants_of(area: Area) -> list[Mutant]:
    files = sorted(file for pattern in area.sources.split() for file in Path().glob(pattern))
    return [
        Mutant(file, node, ast.unparse(changed))
        for file in files
        for node in _running(ast.parse(file.read_bytes()))
        if isinstance(node, ast.expr | ast.stmt)
        for changed in _changed(node)
    ]


def passes(area: Area, mutant: Mutant | None) -> bool:
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    status = 1
    with suppress(BaseException):
        status = _run_tests(area, mutant)
    os._exit(status)


def _run_tests(area: Area, mutant: Mutant | None) -> int:
    import pytest

    signal.alarm(DEADLINE)
    for limit, most in LIMITS.items():
        resource.setrlimit(limit, (most, most))
    silence = os.open(os.devnull, os.O_WRONLY)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(silence, stream.fileno())
    if mutant:
        _load_instead(mutant)
    files = [f"tests/{name}.py" for name in area.tests.split()]
    return pytest.main([*files, "-x", "-m", "not slow", "--tb=no", "-p", "no:cacheprovider"])


def _load_instead(mutant: Mutant) -> None:
    """Makes imports, and tests that read the module's source, see the mutant."""
    path, source, loader = mutant.file.resolve(), mutant.source(), SourceFileLoader
    get_code, get_data = loader.get_code, loader.get_data

    def code(self: SourceFileLoader, name: str) -> Any:  # never from the cached bytecode
        return (
            self.source_to_code(source, path) if Path(self.path) == path else get_code(self, name)
        )

    def data(self: SourceFileLoader, file: str) -> bytes:
        return source if Path(file) == path else get_data(self, file)

    loader.get_code, loader.get_data = code, data  # type: ignore[method-assign,assignment]


def main(count: int = 150, seed: int = 1) -> None:
    for library in _LIBRARIES.split():  # once, rather than in every fork
        importlib.import_module(library)
    rng, caught, tried = Random(seed), 0, 0
    for area in AREAS:
        if not passes(area, None):
            sys.exit(f"The tests of {area.name} fail with no mutation.")
        every = mutants_of(area)
        sample = rng.sample(every, min(count // len(AREAS), len(every)))
        survived = 0
        for mutant in sample:
            if passes(area, mutant):
                survived += 1
                print(f"Survived: {mutant}", flush=True)
        print(f"{area.name}: {len(sample) - survived} of {len(sample)} caught", flush=True)
        caught, tried = caught + len(sample) - survived, tried + len(sample)
    print(f"In all: {caught} of {tried} caught, {caught / tried:.0%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
