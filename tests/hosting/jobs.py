"""Jobs for the worker process, which imports this module. Each run leaves a line in a file."""

import os
import time

from railtracks_engine.errors import PuzzleError
from railtracks_engine.messages import tr


def note(file, word):
    with file.open("a") as lines:
        lines.write(f"{word}\n")
    return word


def wait_for(file):
    note(file.with_suffix(".pid"), os.getpid())
    while not file.exists():
        time.sleep(0.01)
    return "done"


def refuse(file):
    raise PuzzleError(tr("{word} is wrong.", word=note(file, "It")))
