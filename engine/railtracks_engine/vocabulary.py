"""Lets a parser that knows only English read other languages, by putting their words into English.

Each English word is a message, translated as a list: `right` is `rechts, nach rechts, Osten`.
So a language needs no code of its own, and whatever is typed in English passes through unchanged.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from .messages import Language, LocalName, Message

_LETTER = r"[^\W\d_]"
_WORD = re.compile(f"{_LETTER}+")
_BETWEEN_WORDS = "[ '’.-]*"
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})


def unaccented(text: str) -> str:
    """Also in lower case."""
    letters = unicodedata.normalize("NFKD", text).lower()
    return "".join(letter for letter in letters if unicodedata.category(letter) != "Mn")


def spellings_of(name: str) -> tuple[str, ...]:
    """`März` and, as a keyboard without umlauts has it, `maerz`."""
    return name, name.lower().translate(_UMLAUTS)


@dataclass(frozen=True, eq=False)
class Vocabulary:
    words: tuple[Message, ...]
    """Each template is a word or phrase that the parser knows."""
    meaning_of: Callable[[str], object]
    """What the parser makes of a folded word, or None if it does not know it."""
    fold: Callable[[str], str] = unaccented
    """What the parser does to text before it asks for English."""
    labels: Mapping[str, object] = field(default_factory=dict)
    """What the bot itself calls some of the words. Players type what they are shown."""
    has_cells: bool = False
    """Whether a letter or two that touch a number belong to it, as in `3A`."""

    def in_english(self, folded: str, language: Language) -> str:
        pattern, english = _compiled(self, language)
        return pattern.sub(lambda found: english[_key(found[0])], folded) if pattern else folded

    def phrases(self, language: Language) -> Iterator[tuple[str, str]]:
        """Each of the language's own words or phrases, folded, and its English."""
        for word in self.words:
            listed = language.say(word).split(",")
            if word.template in self.labels:
                listed.append(language.say(self.labels[word.template]))
            for spelling in dict.fromkeys(s for each in listed for s in spellings_of(each)):
                phrase = " ".join(_WORD.findall(self.fold(spelling)))
                if phrase and phrase != " ".join(_WORD.findall(word.template)):
                    yield phrase, word.template

    def example(self, english: str) -> LocalName:
        """Something to type, said with the first of each language's words for it."""
        return _Example(self, english)

    def collisions(self, language: Language) -> Iterator[str]:
        """For a translator: the words that would have two meanings."""
        taken: dict[str, str] = {}
        for phrase, english in dict.fromkeys(self.phrases(language)):
            where = f"{phrase!r}, {self.words[0].context} for {english!r},"
            if (other := taken.setdefault(_key(phrase), english)) != english:
                yield f"{where} is also listed for {other!r}"
            elif self.meaning_of(phrase) not in (None, self.meaning_of(english)):
                yield f"{where} already means something else in English"


@dataclass(frozen=True)
class _Example(LocalName):
    vocabulary: Vocabulary
    english: str

    def said_in(self, language: Language) -> str:
        words = {word.template: word for word in self.vocabulary.words}

        def first(found: re.Match[str]) -> str:
            return language.say(words.get(found[0], found[0])).partition(",")[0].strip()

        return _WORD.sub(first, self.english)


def _key(phrase: str) -> str:
    return "".join(_WORD.findall(phrase))


@lru_cache(maxsize=64)
def _compiled(
    vocabulary: Vocabulary, language: Language
) -> tuple[re.Pattern[str] | None, dict[str, str]]:
    phrases = dict(vocabulary.phrases(language))
    patterns = []
    for phrase in sorted(phrases, key=len, reverse=True):
        words = phrase.split()
        before = r"(?<!\d)" if vocabulary.has_cells and len(words[0]) <= 2 else ""
        after = r"(?!\d)" if vocabulary.has_cells and len(words[-1]) <= 2 else ""
        patterns.append(before + _BETWEEN_WORDS.join(words) + after)
    pattern = f"(?<!{_LETTER})(?:{'|'.join(patterns)})(?!{_LETTER})"
    english = {_key(phrase): word for phrase, word in phrases.items()}
    return re.compile(pattern) if patterns else None, english
