"""The daily post: what it says, and getting it sent exactly once."""
