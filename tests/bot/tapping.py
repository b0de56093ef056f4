"""Runs of taps on a board's arrows, for tests and benchmarks."""

import re
from itertools import cycle, islice, pairwise

from railtracks_engine.grid import Cell


def cursor_of(answer):
    return Cell.named(re.search(r"· at (\w+)", answer.message.text)[1])


def arrows_along(board, line, count):
    """The keys that draw most of the line and rub it out again, and the cell after each."""
    ids = {name.rpartition(":")[2]: name for name in board.message.custom_ids}
    there = list(line[: len(line) - 6])
    cells = list(islice(cycle(there + there[-2:0:-1]), count + 1))
    assert cursor_of(board) == cells[0]
    return [ids[at.side_towards(to)] for at, to in pairwise(cells)], cells[1:]


def drawn_in_order(taps, cells):
    """Whether each picture showed its own tap's cell, and came after those of earlier taps."""
    drawn = [(tap, cell) for tap, cell in zip(taps, cells, strict=True) if tap.messages]
    arrivals = [tap.sent_at + tap.seconds for tap, _ in drawn]
    return arrivals == sorted(arrivals) and all(cursor_of(tap) == cell for tap, cell in drawn)
