"""Races and shared boards in Discord."""
