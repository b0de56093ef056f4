class StoreError(Exception):
    """The database cannot be opened, read or written. The message never holds a password."""
