"""Says how to add an optional part, wherever and however the bot was installed."""

import re
import sys
from importlib.metadata import requires


def needs_extra(what: str, extra: str) -> str:
    """Names the extra's own packages, since the bot's source may no longer be at hand."""
    lines = (line.partition(";") for line in requires("railtracks-bot") or ())
    wanted = [name for name, _, marker in lines if re.search(f"extra == .{extra}.", marker)]
    packages = " ".join(f'"{name.strip()}"' for name in wanted)
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f"{what} needs the {extra} extra. Add it with: {python} -m pip install {packages}"
