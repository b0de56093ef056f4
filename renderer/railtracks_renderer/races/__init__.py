"""A closed race, run again by a train for each finisher."""

from .picture import MOST_LANES, Lane, draw_race

__all__ = ["MOST_LANES", "Lane", "draw_race"]
