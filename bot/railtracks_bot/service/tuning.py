"""Python's own settings, for a process that must answer quickly."""

import gc
import sys


def tune_interpreter() -> None:
    """Call once the imports are done."""
    gc.freeze()  # the libraries live for ever, so no collection need pause play to walk them
    # A move makes thousands of objects and frees them itself. Old interactions are cycles, though.
    gc.set_threshold(5000, 1, 1)
    # While a thread works out a hint, the event loop waits this long after each system call, and
    # a move makes dozens. The usual 5 ms would let one player's hints slow everybody down.
    sys.setswitchinterval(0.0002)
