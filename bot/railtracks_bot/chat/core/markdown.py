"""Discord's Markdown, put around translatable text, and kept out of what users wrote."""

import re
import unicodedata
from datetime import datetime

from railtracks_engine.messages import Text, joined

MAX_NAME = 32
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

_MARKUP = re.compile(r"[\\*_~`|<>\[\]]|^[#-]", re.MULTILINE)
_LINKS_AND_PINGS = re.compile(r"@|:(?=\S)|\.(?=\w)")
_JOINER = "\u200d"  # holds emoji such as families together
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]+"
)
_REORDERING = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_ISOLATED = "\u2068{}\u2069"


def plain(name: str) -> str:
    """A user's name as text that can be no markup, link or ping, nor reorder the line it is in."""
    shown = "".join(c for c in name if c == _JOINER or unicodedata.category(c)[0] != "C")
    escaped = _escaped(" ".join(shown.split())[:MAX_NAME] or "?")
    return _ISOLATED.format(escaped) if _RIGHT_TO_LEFT.search(escaped) else escaped


def unmarked(text: str) -> str:
    """Likewise for plain text that may quote a user, such as a refusal."""
    escaped = _escaped(_REORDERING.sub("", text))
    return _RIGHT_TO_LEFT.sub(lambda run: _ISOLATED.format(run[0]), escaped)


def _escaped(text: str) -> str:
    escaped = _MARKUP.sub(lambda sign: f"\\{sign[0]}", text)
    return _LINKS_AND_PINGS.sub(lambda sign: f"{sign[0]}\u200b", escaped)


def bold(text: Text) -> Text:
    return joined("", "**", text, "**")


def heading(*parts: Text | None) -> Text:
    return joined(" ", "###", *parts)


def small(text: Text | None) -> Text:
    return signed("-#", text)


def signed(sign: str, text: Text | None) -> Text:
    """Nothing, if there is no text."""
    return joined(" ", sign, text) if text else ""


def dotted(*parts: Text | None) -> Text:
    return joined(" · ", *parts)


def number(value: int) -> Text:
    """With its digits grouped as the reader's language groups them."""
    return joined("", value or "0")


def moment(when: datetime, style: str) -> str:
    """Discord shows it in the reader's own time and language: `f` in full, `R` as "in 2 hours"."""
    return f"<t:{when.timestamp():.0f}:{style}>"
