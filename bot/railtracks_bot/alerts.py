"""What is wrong with this process just now. `run` logs each change, and `health` prints them all.

    alerts.report("clock", "The clock is a year ahead.")
    alerts.clear("clock")

Like logging, there is one list for the process, and any layer or thread may use it. Both calls are
cheap to repeat. The text is for the host: a sentence of plain English, with no secret in it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Watcher = Callable[[str, str | None], object]
"""Is told an alert's name and its text, or None once it is over, in the reporter's thread."""

_current: dict[str, str] = {}
_watchers: list[Watcher] = []


def report(name: str, text: str) -> None:
    """It stands until it is cleared or the process ends. A second report replaces the text."""
    is_new = name not in _current
    _current[name] = text
    if is_new:
        _tell(name, text)


def clear(name: str) -> None:
    if _current.pop(name, None) is not None:
        _tell(name, None)


def current() -> dict[str, str]:
    return _current.copy()


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """The watcher first hears of those that stand already."""
    _watchers.append(watcher)
    try:
        for name, text in current().items():
            watcher(name, text)
        yield
    finally:
        _watchers.remove(watcher)


def _tell(name: str, text: str | None) -> None:
    for watcher in _watchers.copy():
        watcher(name, text)
