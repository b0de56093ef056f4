"""The same bot, scheduler and database, in a simulated Discord that runs in the browser."""

from .server import demo, demo_page

__all__ = ["demo", "demo_page"]
