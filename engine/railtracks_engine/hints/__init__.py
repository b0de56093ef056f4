"""Hints in three tiers, from any board a player can reach."""

from .advice import Stage, next_hint, walkthrough
from .coaching import Coaching, Press
from .types import Facts, Highlight, Hint, Pattern, Remark, Step, Technique

__all__ = [
    "Coaching",
    "Facts",
    "Highlight",
    "Hint",
    "Pattern",
    "Press",
    "Remark",
    "Stage",
    "Step",
    "Technique",
    "next_hint",
    "walkthrough",
]
