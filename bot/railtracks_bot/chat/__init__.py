"""The Discord front end: commands, the screens they show, and the daily post."""
