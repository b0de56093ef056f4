"""A Rail Tracks board as a picture, an animation or text."""
