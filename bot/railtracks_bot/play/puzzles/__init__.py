"""Making puzzles, and choosing one for each date and for practice."""
