"""Hints in three tiers, from any board a player can reach."""

from .advice import Stage, next_hint, walkthrough
from .coaching import Coaching, Press
from .key_moments import KeyMoment, key_moments
from .types import Facts, Highlight, Hint, Pattern, Remark, Step, Technique

__all__ = [
    "Coaching",
    "Facts",
    "Highlight",
    "Hint",
    "KeyMoment",
    "Pattern",
    "Press",
    "Remark",
    "Stage",
    "Step",
    "Technique",
    "key_moments",
    "next_hint",
    "walkthrough",
]
