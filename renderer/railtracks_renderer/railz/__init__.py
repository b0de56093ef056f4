"""A game of Railz! as a picture or text."""

from .loops import draw_railz_replay, draw_railz_scoring
from .picture import draw_railz, draw_railz_cover, draw_railz_lesson
from .words import railz_alt_text, railz_replay_alt_text, railz_scoring_alt_text, railz_text

__all__ = [
    "draw_railz",
    "draw_railz_cover",
    "draw_railz_lesson",
    "draw_railz_replay",
    "draw_railz_scoring",
    "railz_alt_text",
    "railz_replay_alt_text",
    "railz_scoring_alt_text",
    "railz_text",
]
