"""Boards as pictures and as text. Every function is pure and safe to call from any thread."""

from .board import draw_board, draw_poster
from .railz import draw_railz, draw_railz_cover
from .railz_words import railz_alt_text, railz_text
from .scene import Scene
from .stats import LevelStats, StatsCard, stats_alt_text
from .stats_picture import draw_stats
from .themes import Theme
from .train import draw_train
from .words import alt_text, text_board

__all__ = [
    "LevelStats",
    "Scene",
    "StatsCard",
    "Theme",
    "alt_text",
    "draw_board",
    "draw_poster",
    "draw_railz",
    "draw_railz_cover",
    "draw_stats",
    "draw_train",
    "railz_alt_text",
    "railz_text",
    "stats_alt_text",
    "text_board",
]
