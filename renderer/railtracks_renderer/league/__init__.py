"""A division of the league, as a picture."""
