"""A page that frames the board as Discord does, so that the Activity can be seen without it."""

from .host import HOST_PATH, SimulatedDiscord, host_routes

__all__ = ["HOST_PATH", "SimulatedDiscord", "host_routes"]
