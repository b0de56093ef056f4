"""Supplies the headings and cell names that a printed puzzle lacks.

Someone copying from paper says where things are: `top 2 1 3 1  side 1 3 1 2  A row 1  B column 4`.
These functions rewrite such words into those of the typed form. A row or column that is named by
itself becomes one word, such as `row#1`, so that it is not taken for a heading.
"""

import re
from itertools import accumulate, groupby

from ..grid import Axis, Cell, Line

_COUNTS = r"(?=\d+ \d+ \d|\d{3})"
_ALONG_THE_TOP = "top|up|above|bottom|across|horizontal"
_DOWN_THE_SIDE = "side|down|left|right|vertical"
_PLACE = f"(?:{_ALONG_THE_TOP}|{_DOWN_THE_SIDE})"
_NOT_COUNTS = r"\b(?! (?:[^ ab] )?\d)"  # `cols 2 ? 3 1` is counts with a slip in them.
_REWRITES = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"\bacross (?=top|bottom)", ""),
        # An explicit heading wins, as in "rows (across) 1 3 1 2".
        (rf"\b(cols?|columns?|rows?) (?:{_PLACE} ){{1,3}}{_COUNTS}", r"\1 "),
        (rf"\b(?:{_ALONG_THE_TOP}) {_COUNTS}", "cols "),
        (rf"\b(?:{_DOWN_THE_SIDE}) {_COUNTS}", "rows "),
        (rf"\b([1-9]\d?) (?:st|nd|rd|th) (row|column|col){_NOT_COUNTS}", r"\2 \1"),
        (rf"\brows? ([1-9]\d?){_NOT_COUNTS}", r"row#\1"),
        (rf"\bcol(?:umn)?s? ([1-9]\d?|[a-t]){_NOT_COUNTS}", r"column#\1"),
    )
]
_MOST_COLUMNS = 26
_FEWEST_COUNTS = 6


def with_names(words: list[str]) -> list[str]:
    """Turns `top` and `side` into headings, and `row 2 column 3` into a cell's name."""
    text = " ".join(words)
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
    named: list[str] = []
    # Pairs are made from the end: in "B column 4 row 2 column 3 DL" the cell is the piece's.
    for word in reversed(text.split()):
        cell = _crossing(word, named[-1]) if named else None
        if cell:
            named.pop()
        named.append(str(cell).lower() if cell else word)
    return named[::-1]


def line_named(word: str) -> Line | None:
    """The row or column that `with_names` left as one word."""
    axis, _, label = word.partition("#")
    if not (axis and label):
        return None
    return Line(Axis(axis), int(label) - 1 if label.isdecimal() else ord(label) - ord("a"))


def with_headings(words: list[str]) -> list[str]:
    """Heads counts that have no headings at all. Those along the top come first."""
    runs = [list(run) for _, run in groupby(words, lambda word: bool(re.match("[0-9]", word)))]
    for run in runs:
        if re.fullmatch(r"[0-9]{3,} [0-9]{3,}|(?:[0-9]{1,2} ){5,}[0-9]{1,2}", " ".join(run)):
            width = _width([int(count) for count in run]) if len(run) >= _FEWEST_COUNTS else 1
            run[:] = ["cols", *run[:width], "rows", *run[width:]]
            break
    return [word for run in runs for word in run]


def _width(counts: list[int]) -> int:
    """Columns and rows have the same total, which tells where the one list ends."""
    total, square = sum(counts), len(counts) // 2
    widths = [at for at, so_far in enumerate(accumulate(counts), 1) if 2 * so_far == total]
    return min(widths, key=lambda width: abs(width - square), default=square)


def _crossing(one: str, other: str) -> Cell | None:
    at = {line.axis: line.at for line in map(line_named, (one, other)) if line}
    if len(at) < len(Axis) or at[Axis.COLUMN] >= _MOST_COLUMNS:
        return None
    return Cell(at[Axis.COLUMN], at[Axis.ROW])
