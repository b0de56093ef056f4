"""Reads puzzles from a file or standard input, however an editor saved them."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from railtracks_bot.saved_text import decode
from railtracks_engine.errors import PuzzleError
from railtracks_engine.formats import read_puzzle
from railtracks_engine.puzzle import Puzzle

MAX_BYTES = 32 * 2**20

_BETWEEN_PUZZLES = re.compile(
    r"(?:[\s,\[\]\ufeff\u200b\x1a]+|(?:#(?!\d)|//|```[a-z]*$).*)*+", re.MULTILINE
)
_REST_OF_LINE = re.compile(r".*")
_STRING_OR_BRACE = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|[{}]')


def read_puzzles(file: str) -> list[Puzzle]:
    """The puzzles in `file`; `-` is standard input."""
    return [puzzle for _, puzzle in read_numbered_puzzles(file)]


def read_numbered_puzzles(file: str) -> list[tuple[int, Puzzle]]:
    """Each puzzle with the number of the line it starts on."""
    puzzles = []
    for line, text in _entries(decode(_read(file))):
        try:
            puzzles.append((line, read_puzzle(text)))
        except PuzzleError as error:
            raise PuzzleError(f"Line {line}: {error}") from None
    if not puzzles:
        raise PuzzleError(f"There is no puzzle in {_name(file)}.")
    return puzzles


def _name(file: str) -> str:
    return "standard input" if file == "-" else json.dumps(file, ensure_ascii=False)


def _read(file: str) -> bytes:
    try:
        if file == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with Path(file).open("rb") as stream:
                data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise PuzzleError(f"Cannot read {_name(file)}: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise PuzzleError(f"Cannot read {_name(file)}: it is over {MAX_BYTES >> 20} MiB.")
    return data


def _entries(text: str) -> Iterator[tuple[int, str]]:
    """Each line, or JSON object over several lines. Comments and a list's brackets are skipped."""
    line, start, end = 1, 0, 0
    while (found := _end_of(_BETWEEN_PUZZLES, text, end)) < len(text):
        line += text.count("\n", start, found)
        start = found
        end = _object_end(text, start) if text[start] == "{" else 0
        end = end or _end_of(_REST_OF_LINE, text, start)
        yield line, text[start:end]


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start


def _object_end(text: str, start: int) -> int:
    """Where the brace at `start` closes, or 0 if it never does."""
    depth = 0
    for token in _STRING_OR_BRACE.finditer(text, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if not depth:
            return token.end()
    return 0
