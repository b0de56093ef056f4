"""Finds every message in the Python and JavaScript source.

Babel's own extractors skip what they cannot read, and do not say which call a message sits in.
Both matter here, so this walks Python's syntax tree, and finds JavaScript's calls by pattern.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from railtracks_engine.messages import placeholders

from .limits import Limit, called, limits_in

PACKAGES = ("engine", "renderer", "bot")
_LITERALS = {"tr": 1, "trn": 2, "trc": 2, "described": 1, "slash_command": 1}
"""How many of each function's first arguments must be string literals."""

_SCRIPT_CALL = re.compile(r"\b(tr|trn|trc)\(")
_NO_CALL = re.compile(r"function $|(^|\s)//|^\s*/?\*(?!.*\*/)")
"""What comes before a definition, or a call in a comment."""
_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_STRING_ARGUMENT = re.compile(rf"\s*(?:{_STRING})(?:\s*\+\s*(?:{_STRING}))*\s*(?:,|(?=\)))")

Key = tuple[str | None, str]
"""A message's context and English template."""


@dataclass
class Entry:
    context: str | None
    english: tuple[str, ...]
    """One template, or a singular and a plural."""
    files: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    limit: Limit | None = None

    @property
    def key(self) -> Key:
        return self.context, self.english[0]

    @property
    def on_page(self) -> bool:
        return any(name.endswith(".js") for name in self.files)

    @property
    def notes(self) -> list[str]:
        """For the translator."""
        return [*self.comments, *([str(self.limit)] if self.limit else [])]


class Sources:
    def __init__(self, root: Path) -> None:
        self.entries: dict[Key, Entry] = {}
        self.faults: list[str] = []
        for package in PACKAGES:
            for path in sorted((root / package).rglob("*")):
                if path.suffix in (".py", ".js"):
                    self._read(path.relative_to(root).as_posix(), path.read_text("utf-8"))

    def _read(self, name: str, source: str) -> None:
        if not re.search(rf"\b({'|'.join(_LITERALS)})\(", source):
            return
        lines = source.split("\n")
        for call in _python_calls(source) if name.endswith(".py") else _script_calls(source):
            if fault := self._add(name, call, _comment_above(lines, call.line)):
                self.faults.append(f"{name}:{call.line}: {fault}")

    def _add(self, name: str, call: "_Call", comment: str | None) -> str | None:
        if len(call.literals) < _LITERALS[call.function]:
            return f"{call.function}() needs its English as a string literal"
        context = call.literals[0] if call.function == "trc" else None
        english = call.literals[1:] if call.function == "trc" else call.literals
        entry = self.entries.setdefault((context, english[0]), Entry(context, english))
        if name not in entry.files:
            entry.files.append(name)
        if comment and comment not in entry.comments:
            entry.comments.append(comment)
        entry.limit = min(filter(None, (entry.limit, call.limit)), default=None)
        if entry.english != english:
            return f"{english[0]!r} has another plural, or none, in {entry.files[0]}"
        try:
            wanted = {name for template in english for name, _ in placeholders(template)}
        except ValueError:
            return f"{english[0]!r} has a brace without its pair"
        if call.arguments is not None and (lacking := wanted - call.arguments):
            return f"{english[0]!r} is not given {', '.join(sorted(lacking))}"
        return None


@dataclass(frozen=True)
class _Call:
    function: str
    line: int
    literals: tuple[str, ...]
    arguments: set[str] | None = None
    """None where the source does not show them all."""
    limit: Limit | None = None


def _python_calls(source: str) -> Iterator[_Call]:
    tree = ast.parse(source)
    limits = limits_in(tree)
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if (function := called(call)) not in _LITERALS:
            continue
        literals = tuple(
            given.value
            for given in call.args[: _LITERALS[function]]
            if isinstance(given, ast.Constant) and isinstance(given.value, str)
        )
        names = {keyword.arg or "**" for keyword in call.keywords}
        names |= {"count"} if function == "trn" else set()
        arguments = None if "**" in names else names
        yield _Call(function, call.lineno, literals, arguments, limits.get(call))


def _script_calls(source: str) -> Iterator[_Call]:
    for call in _SCRIPT_CALL.finditer(source):
        before = source[source.rfind("\n", 0, call.start()) + 1 : call.start()]
        if not _NO_CALL.search(before):
            literals = _leading_strings(source, call.end())[: _LITERALS[call[1]]]
            yield _Call(call[1], source.count("\n", 0, call.start()) + 1, literals)


def _leading_strings(source: str, start: int) -> tuple[str, ...]:
    """The arguments up to the first that is neither a string nor strings joined by `+`."""
    strings = []
    while argument := _STRING_ARGUMENT.match(source, start):
        strings.append("".join(map(ast.literal_eval, re.findall(_STRING, argument[0]))))
        start = argument.end()
    return tuple(strings)


def _comment_above(lines: list[str], line: int) -> str | None:
    """A comment that starts with `Translators:` and ends on the line before."""
    words: list[str] = []
    for above in reversed(lines[: line - 1]):
        if not (comment := re.fullmatch(r"\s*(?:#|//)\s*(.*)", above)):
            break
        words.insert(0, comment[1])
        if comment[1].startswith("Translators:"):
            return " ".join(words)
    return None
