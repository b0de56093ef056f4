"""Hints in three tiers, from any board a player can reach."""

from .advice import Stage, next_hint, walkthrough
from .coaching import Coaching, Press
from .types import Facts, Highlight, Hint, Pattern, Remark, Step, Technique, Tier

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
    "Tier",
    "next_hint",
    "walkthrough",
]
