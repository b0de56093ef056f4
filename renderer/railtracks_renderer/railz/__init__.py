"""A game of Railz! as a picture or text."""
