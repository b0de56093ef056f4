"""The bot: its store, what players can do, and the front ends. Internal, but for its command line."""
