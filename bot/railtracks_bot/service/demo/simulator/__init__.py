"""The simulated Discord that the demo is played in."""
