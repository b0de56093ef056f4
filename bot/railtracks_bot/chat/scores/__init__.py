"""Leaderboards, stats and results."""
