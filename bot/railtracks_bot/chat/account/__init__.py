"""What is a player's own: their settings, open games and data."""
