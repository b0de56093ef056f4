"""Boards as pictures and as text. Every function is pure and safe to call from any thread."""

from .canvas.themes import Theme
from .railz.picture import draw_railz, draw_railz_cover
from .railz.words import railz_alt_text, railz_text
from .stats.card import LevelStats, RaceStats, StatsCard, stats_alt_text
from .stats.picture import draw_stats
from .tickets.picture import draw_ticket
from .tickets.ticket import Leg, Ticket, ticket_alt_text
from .tracks.board import draw_board, draw_poster
from .tracks.scene import Scene
from .tracks.train import draw_train
from .tracks.words import alt_text, text_board

__all__ = [
    "Leg",
    "LevelStats",
    "RaceStats",
    "Scene",
    "StatsCard",
    "Theme",
    "Ticket",
    "alt_text",
    "draw_board",
    "draw_poster",
    "draw_railz",
    "draw_railz_cover",
    "draw_stats",
    "draw_ticket",
    "draw_train",
    "railz_alt_text",
    "railz_text",
    "stats_alt_text",
    "text_board",
    "ticket_alt_text",
]
