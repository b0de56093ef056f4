"""How the bot is used in a server, as a picture for its admins."""
