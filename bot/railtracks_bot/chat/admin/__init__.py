"""The commands with which an admin sets a server up."""
