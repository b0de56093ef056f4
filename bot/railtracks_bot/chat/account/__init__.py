"""What is a player's own: their settings, reminder and data."""
