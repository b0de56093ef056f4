"""Finding a game of any kind to play: today's, the archive's, or one left unfinished."""
