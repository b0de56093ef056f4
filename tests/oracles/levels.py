"""What a generated puzzle must be."""

from . import sat
from .pencil import Pencil
from .plan import along

SIZES = {"easy": 6, "medium": 6, "hard": 7, "expert": 8}


def level_of(puzzle, count_try_it_hints):
    """By the definitions, sizes aside; None if it fits none. Only the hints are the engine's."""
    pencil = Pencil(puzzle)
    if pencil.is_finished(pencil.settled(pencil.start(), loops=False)):
        return "easy"
    if pencil.falls_to(pencil.start(), 0):
        return "medium"
    if len(sat.solutions(puzzle)) != 1:
        return None
    hints = count_try_it_hints(puzzle)
    if hints in range(1, 4):
        return "hard"
    return "expert" if hints in range(4, 13) and not pencil.falls_to(pencil.start(), 2) else None


def check_marks(puzzle, level, path, size=None):
    """Its one solution, and the marks of a good puzzle that need no reasoning."""
    size, counts = size or SIZES[level], puzzle["cols"] + puzzle["rows"]
    assert sat.solutions(puzzle) == [along(path)]
    assert len(puzzle["cols"]) == len(puzzle["rows"]) == size
    most_fixed = 4 if size <= SIZES[level] else size**2 // 8
    assert len(puzzle["fixed"]) <= most_fixed and counts.count(0) <= 1
    assert 0.40 <= len(path) / size**2 <= 0.75
