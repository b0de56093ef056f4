"""Runs of taps on a board's arrows, for tests and benchmarks."""

import re

from railtracks_engine.grid import Cell


def cursor_of(answer):
    return Cell.named(re.search(r"· at (\w+)", answer.message.text)[1])


def press(player, board, side):
    return player.press(board, next(i for i in board.message.custom_ids if side in i.split(":")))


async def rehearse(player, board, line, count):
    """Draws most of the line and rubs it out again, waiting for each picture.

    Gives each arrow, and the cell after it, which a faster player must reach too.
    """
    sides, cells, step = [], [], 1
    for _ in range(count):
        at = line.index(cursor_of(board))
        step = 1 if at == 0 else -1 if at >= len(line) - 6 else step
        sides.append(line[at].side_towards(line[at + step]))
        board = await press(player, board, sides[-1])
        cells.append(cursor_of(board))
    return sides, cells


def drawn_in_order(taps, cells):
    """Whether each picture showed its own tap's cell, and came after those of earlier taps."""
    drawn = [(tap, cell) for tap, cell in zip(taps, cells, strict=True) if tap.messages]
    arrivals = [tap.sent_at + tap.seconds for tap, _ in drawn]
    return arrivals == sorted(arrivals) and all(cursor_of(tap) == cell for tap, cell in drawn)
