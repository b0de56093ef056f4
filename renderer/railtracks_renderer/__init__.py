"""Boards as pictures and as text. Every function is pure and safe to call from any thread."""

from .board import draw_board
from .scene import Scene
from .themes import Theme
from .words import alt_text, text_board

__all__ = ["Scene", "Theme", "alt_text", "draw_board", "text_board"]
