"""Goes once its callers use `scheduler`."""

from .scheduler import RecurringJob as Chore
from .scheduler import scheduled as doing

__all__ = ["Chore", "doing"]
