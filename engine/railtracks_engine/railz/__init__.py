"""Railz!: place tiles to close loops through stations, from a deck that can be counted."""

from .dealing import SIZE, Deal, deal
from .game import Railz
from .likely import likely_cells
from .loops import CURRENT_RULES, FIRST_RULES, Loop
from .planner import par
from .teaching import LESSON_TURNS, Lesson, goal, house_rules, score_lines
from .tiles import TILES, Kind, Tile

__all__ = [
    "CURRENT_RULES",
    "FIRST_RULES",
    "LESSON_TURNS",
    "SIZE",
    "TILES",
    "Deal",
    "Kind",
    "Lesson",
    "Loop",
    "Railz",
    "Tile",
    "deal",
    "goal",
    "house_rules",
    "likely_cells",
    "par",
    "score_lines",
]
