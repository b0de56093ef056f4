"""Dates, times, time zones and levels, as people type them."""
