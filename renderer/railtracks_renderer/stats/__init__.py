"""A player's figures as a picture or text."""
