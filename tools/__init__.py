"""Commands for maintainers. They are not installed with the bot."""
