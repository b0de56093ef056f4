"""Rail Tracks in Discord."""
