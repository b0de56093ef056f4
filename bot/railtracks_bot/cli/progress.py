"""A progress bar for long runs, which stays out of pipes and logs."""

import sys
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

SHOW_AFTER = 0.5
"""Seconds. A run that ends sooner shows no bar."""

_Item = TypeVar("_Item")


def with_progress(items: Sequence[_Item], doing: str) -> Iterator[_Item]:
    began = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - began > SHOW_AFTER and sys.stderr.isatty():
            yield from _with_bar(items, done, doing)
            return
        yield item


def _with_bar(items: Sequence[_Item], done: int, doing: str) -> Iterator[_Item]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(doing, total=len(items), completed=done)
        for item in items[done:]:
            yield item
            bar.advance(task)
