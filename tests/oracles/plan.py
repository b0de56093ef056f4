"""A puzzle's cells and joins, by name."""

from itertools import pairwise

_STEPS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}


def join(one, other):
    return frozenset((str(one), str(other)))


def along(path):
    return {join(*pair) for pair in pairwise(path)}


class Plan:
    def __init__(self, puzzle):
        cols, rows = puzzle["cols"], puzzle["rows"]
        at = {(x, y): f"{chr(65 + x)}{y + 1}" for x in range(len(cols)) for y in range(len(rows))}
        self.beside = {
            name: {
                side: at[x + dx, y + dy]
                for side, (dx, dy) in _STEPS.items()
                if (x + dx, y + dy) in at
            }
            for (x, y), name in at.items()
        }
        self.around = {
            cell: [join(cell, n) for n in near.values()] for cell, near in self.beside.items()
        }
        self.joins = sorted({each for joins in self.around.values() for each in joins}, key=sorted)
        self.lines = [([at[x, y] for y in range(len(rows))], n) for x, n in enumerate(cols)]
        self.lines += [([at[x, y] for x in range(len(cols))], n) for y, n in enumerate(rows)]
        self.length = sum(cols)
        self.a, self.b = puzzle["a"][0], puzzle["b"][0]
        self.needed = {cell: 2 - (cell == self.a) - (cell == self.b) for cell in self.beside}
        """How many joins each cell has if it is track."""
        self.fixed = {
            join(cell, self.beside[cell][side])
            for cell, piece in puzzle.get("fixed", {}).items()
            for side in piece
            if side in self.beside[cell]
        }

    def pieces(self, joins):
        """For each cell, the set of those connected to it."""
        piece_of = {cell: {cell} for cell in self.beside}
        for one, other in joins:
            merged = piece_of[one] | piece_of[other]
            piece_of.update(dict.fromkeys(merged, merged))
        return piece_of
