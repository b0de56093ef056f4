"""Opening, changing and ending games, and the rules of each kind."""
