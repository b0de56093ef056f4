"""simcord, made to behave like Discord. Nothing outside this package reaches into it.

simcord is built for tests: its time stands still, and its page shows only what a test publishes.
Mending that takes its private names, so its version is pinned.
"""

from .page import showing
from .world import Narrator, dismiss_private_messages, simulating

__all__ = ["Narrator", "dismiss_private_messages", "showing", "simulating"]
