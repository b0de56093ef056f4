"""Reads puzzles from a file or standard input, however an editor saved them."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from railtracks_bot.saved_text import decode
from railtracks_engine.errors import PuzzleError
from railtracks_engine.formats import MAX_CHARACTERS, read_puzzle
from railtracks_engine.formats.tatham import GAME_ID, SAVE_FILE
from railtracks_engine.formats.typed import Part, parts_in
from railtracks_engine.puzzle import Puzzle

MAX_BYTES = 32 * 2**20

_BETWEEN_PUZZLES = re.compile(
    r"(?:[\s,\[\]\ufeff\u200b\x1a]+|(?:#(?!\d)|//|```[a-z]*$).*)*+", re.MULTILINE
)
_REST_OF_LINE = re.compile(r".*")
_COMMENT = re.compile(r"^[ \t]*(?:#(?!\d)|//|```[a-z]*$).*", re.MULTILINE)
_SAVED_LINES = re.compile(r".*(?:\s*\n[ \t]*(?!SAVEFILE)[A-Z]+ *:[0-9]+:.*)*+")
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
    """Each puzzle's first line and its text. Comments and a list's brackets are skipped."""
    line, start, end = 1, 0, 0
    while (found := _end_of(_BETWEEN_PUZZLES, text, end)) < len(text):
        line += text.count("\n", start, found)
        start = found
        end = _entry_end(text, start)
        entry = text[start:end]
        yield line, entry if entry[0] == "{" else _COMMENT.sub("", entry)


def _entry_end(text: str, start: int) -> int:
    line_end = _end_of(_REST_OF_LINE, text, start)
    if text[start] == "{":
        return _object_end(text, start) or line_end
    if SAVE_FILE.match(text, start):
        return _end_of(_SAVED_LINES, text, start)
    return max(_typed_end(text, start), line_end)


def _typed_end(text: str, start: int) -> int:
    """A typed puzzle runs until another begins: in another form, or by repeating a heading."""
    seen: set[Part] = set()
    gap = 0  # The last empty line after both terminals and every heading.
    at = start
    while at < len(text):
        end = _end_of(_REST_OF_LINE, text, at)
        if end - start > MAX_CHARACTERS:
            return end  # for `read_puzzle` to refuse
        line = _COMMENT.sub("", text[at:end])
        parts = parts_in(line)
        is_other_form = "{" in line or SAVE_FILE.search(line) or _is_game_id(line, parts)
        if is_other_form or parts & seen:
            return gap or at
        seen |= parts
        if parts:
            gap = 0
        elif {Part.A, Part.B} <= seen and not text[at:end].strip():
            gap = at
        at = end + 1
    return len(text)


def _is_game_id(line: str, parts: set[Part]) -> bool:
    found = GAME_ID.search(unquote(line))
    return found is not None and not parts and bool(found.string[found.end() :].strip())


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
