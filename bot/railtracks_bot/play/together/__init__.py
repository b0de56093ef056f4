"""What a server plays together: races, and boards that a channel shares."""
