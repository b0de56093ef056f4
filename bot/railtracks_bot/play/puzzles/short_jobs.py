"""Goes once its callers use `Jobs`."""

from asyncio import to_thread as run

__all__ = ["run"]
