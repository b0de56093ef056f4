"""Backups: making and restoring one, and the folder in which the bot keeps its own."""
