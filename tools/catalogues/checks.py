"""What can be wrong with a translation, short of its meaning."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from railtracks_bot.locales.catalogue import Catalogue
from railtracks_bot.play.parsing.date_words import DATE_WORDS
from railtracks_bot.play.parsing.levels import LEVEL_LIST_WORDS
from railtracks_bot.play.parsing.places import PLACE_WORDS
from railtracks_bot.play.parsing.times import TIME_WORDS
from railtracks_engine.formats.typed import PUZZLE_WORDS
from railtracks_engine.messages import placeholders
from railtracks_engine.notation.small_words import SMALL_WORDS
from railtracks_engine.notation.tokens import MOVE_WORDS

from .po import PoFile
from .sources import Entry, Key

VOCABULARIES = (
    MOVE_WORDS,
    SMALL_WORDS,
    PUZZLE_WORDS,
    DATE_WORDS,
    TIME_WORDS,
    LEVEL_LIST_WORDS,
    PLACE_WORDS,
)

_ROOM_FOR_AN_ARGUMENT = 10
_PLACEHOLDER = re.compile(r"\{[^{}]*\}")
_MARKDOWN = re.compile(r"\*+|`+|__|~~|\|\||\]\(|\n|^(?:#+|-#|>|-) ", re.MULTILINE)
_COMMAND = re.compile(r"(?<![\w/}])/(?:rail(?:tracks|tracks-admin|z) [a-z]+|[a-z][a-z-]*)")
_NAMED_IN_A_FAULT = 3


def faults_in(po: PoFile, entries: Mapping[Key, Entry]) -> Iterator[str]:
    if po.is_stale(entries):
        yield "it is behind the source: run `make catalogues`"
    missing = []
    for entry in entries.values():
        if forms := po.finished(entry):
            yield from (f"{entry.english[0]!r}: {fault}" for fault in faults_of(entry, forms, po))
        else:
            missing.append(repr(entry.english[0]))
    if missing:
        some = ", ".join(missing[:_NAMED_IN_A_FAULT])
        yield f"{len(missing)} missing or fuzzy, such as {some}: see `missing {po.code}`"
    yield from collisions_in(po)


def collisions_in(po: PoFile) -> Iterator[str]:
    """Typed words with two meanings, in the file as it was last saved."""
    language = Catalogue(po.code, po.path.read_bytes())
    for vocabulary in VOCABULARIES:
        yield from vocabulary.collisions(language)


def faults_of(entry: Entry, forms: tuple[str, ...], po: PoFile) -> list[str]:
    faults: list[str] = []
    for number, form in enumerate(forms):
        # French also says 0 with its singular, which may spell out "one" only where English does.
        counts = po.counts.get(number) if len(entry.english) > 1 else None
        only_for_one = counts == [1]
        english = entry.english[0 if counts in ([1], [1, 0]) else -1]
        faults += _placeholder_faults(entry, english, form, only_for_one)
        faults += _differences("Markdown or line breaks", _MARKDOWN, english, form)
        faults += _differences("commands", _COMMAND, english, form)
        if entry.limit and _length(form) > max(entry.limit.characters, _length(english)):
            most, place = entry.limit
            faults.append(f"{_length(form)} characters, and {place} takes {most}")
    return list(dict.fromkeys(faults))


def _placeholder_faults(entry: Entry, english: str, form: str, only_for_one: bool) -> Iterator[str]:
    try:
        used = set(placeholders(form))
    except ValueError:
        yield "a brace has no pair"
        return
    known = {each for template in entry.english for each in placeholders(template)}
    needed = set(placeholders(english))
    if len(entry.english) > 1:
        known.add(("count", ""))
    if only_for_one:
        needed.discard(("count", ""))
    if not entry.on_page:  # word order decides what begins a sentence
        used, known, needed = (
            {(name, "" if spec == "capital" else spec) for name, spec in each}
            for each in (used, known, needed)
        )
    for verb, wrong in (("has no use for", used - known), ("needs", needed - used)):
        for name, spec in sorted(wrong):
            yield f"the message {verb} {{{name}{':' if spec else ''}{spec}}}"


def _differences(what: str, pattern: re.Pattern[str], english: str, form: str) -> Iterator[str]:
    wanted, found = pattern.findall(english), pattern.findall(form)
    if Counter(wanted) != Counter(found):
        yield f"{what} differ: {found} for the English {wanted}"


def _length(template: str) -> int:
    return len(_PLACEHOLDER.sub("_" * _ROOM_FOR_AN_ARGUMENT, template))
