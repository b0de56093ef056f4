"""A member's day as a train ticket."""
