"""What the readers share: text without case, accents or odd spacing, and the names of levels."""

import unicodedata

from railtracks_engine.messages import trc
from railtracks_engine.puzzle import Level
from railtracks_engine.vocabulary import Vocabulary

MAX_TEXT = 100
RAILZ = "railz"
LEVEL_WORDS: dict[str, str] = {
    "easy": Level.EASY.value,
    "medium": Level.MEDIUM.value,
    "med": Level.MEDIUM.value,
    "hard": Level.HARD.value,
    "expert": Level.EXPERT.value,
    "railz": RAILZ,
}

# The letters here have no accent for Unicode to take off.
_PLAIN = str.maketrans("−–—‑‐‒’‘“”_øłıđ", "------''\"\" olid")


def folded(text: str) -> str:
    """Empty if `text` is longer than anything that we read."""
    if len(text) > MAX_TEXT:
        return ""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    kept = (
        str(unicodedata.decimal(letter, letter))
        for letter in letters
        if unicodedata.category(letter) not in ("Mn", "Cf")
    )
    return " ".join("".join(kept).split()).strip("\"'` ")


LEVEL_NAMES = Vocabulary(
    (
        # Translators: single words only.
        trc("typed as a level", "easy"),
        trc("typed as a level", "medium"),
        trc("typed as a level", "hard"),
        trc("typed as a level", "expert"),
    ),
    LEVEL_WORDS.get,
    folded,
    labels={level.value: level for level in Level},
)
