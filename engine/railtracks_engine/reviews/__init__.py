"""A review of one game: what its record and the engine prove about how it was played."""

from .cards import Card, CardKind, Page
from .pace import Gain, Timing, gains, timings
from .summary import Review, review

__all__ = ["Card", "CardKind", "Gain", "Page", "Review", "Timing", "gains", "review", "timings"]
