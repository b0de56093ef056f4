"""What the store raises."""

import os
from pathlib import Path


class StoreError(Exception):
    """The database cannot be opened, read or written. The message never holds a password."""


class DamagedError(StoreError):
    """Stored data is corrupt or missing. Waiting will not mend it: the host must restore."""


class NoDatabaseError(StoreError):
    """There is no such file, or no table of ours."""

    def __init__(self, name: str, file: Path | None = None) -> None:
        super().__init__(f"There is no database at {name} yet.")
        self._file = file

    def check_can_be_made(self) -> None:
        if self._file is not None and (folder := unwritable(self._file.parent)):
            raise StoreError(f"{self} It cannot be made: {folder} is no folder I can write in.")


def unwritable(folder: Path) -> Path | None:
    """What would stop a file from being written in `folder`, once that has been made."""
    nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
    return None if nearest.is_dir() and os.access(nearest, os.W_OK) else nearest
