"""The commands with which an admin sets a server up."""

from discord import app_commands

from .asks import Route

group = app_commands.Group(name="railtracks-admin", description="Set up the daily post")

ROUTES: dict[str, Route] = {}
