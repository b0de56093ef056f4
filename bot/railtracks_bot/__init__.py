"""The bot: its store, what players can do, and the front ends. Only its command line is public."""
