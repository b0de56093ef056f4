"""Second opinions on a puzzle in its JSON form. They share no code with the engine."""
