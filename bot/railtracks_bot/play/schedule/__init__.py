"""A server's days, its settings and the posts that it is owed."""
