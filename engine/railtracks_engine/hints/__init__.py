"""Hints in three tiers, from any board a player can reach."""
