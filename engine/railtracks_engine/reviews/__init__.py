"""A review of one game: what its record and the engine prove about how it was played."""

from .cards import Card, CardKind
from .faring import Faring, farings
from .summary import Review, review
from .timeline import Timeline

__all__ = ["Card", "CardKind", "Faring", "Review", "Timeline", "farings", "review"]
