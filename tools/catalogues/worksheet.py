"""Translating in bulk, as plain lines of `NUMBER: text`.

A number comes from the message's English, so it holds while other messages come and go, and a
mistyped one is refused instead of translating a neighbour.
"""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from .checks import faults_of
from .po import PoFile
from .sources import Entry, Key

_LINE = re.compile(
    r"(?:(?P<number>\d+)(?:\.(?P<form>\d))?|\[(?P<context>[^]]*)\] (?P<english>.+?)): *(?P<text>.*)"
)


def numbers_of(keys: Iterable[Key]) -> dict[Key, str]:
    """Five digits, or ten for the few that would share them."""
    long = {key: f"{zlib.crc32(repr(key).encode()):010}" for key in keys}
    shared = Counter(digits[-5:] for digits in long.values())
    return {key: digits if shared[digits[-5:]] > 1 else digits[-5:] for key, digits in long.items()}


def listing(po: PoFile, entries: Mapping[Key, Entry], wanted: Iterable[Entry]) -> Iterator[str]:
    """The English, under its source file, with its notes and any translation as comments."""
    numbers, file = numbers_of(entries), None
    for entry in wanted:
        if entry.files[0] != file:
            file = entry.files[0]
            yield f"\n## {file}"
        context = [f"Context: {entry.context}."] if entry.context else []
        if notes := [*context, *entry.notes]:
            yield f"# {' '.join(notes)}"
        found = po.translations.get(entry.key)
        is_plural = len(entry.english) > 1
        for place, form in enumerate(sorted(po.counts) if is_plural else [0], 1):
            english = entry.english[0 if 1 in po.counts[form] and len(po.counts) > 1 else -1]
            yield f"{numbers[entry.key]}{f'.{place}' if is_plural else ''}: {_escaped(english)}"
            if found and form < len(found.forms):
                yield f"#  {'was' if found.fuzzy else '='} {_escaped(found.forms[form])}"


def instructions(po: PoFile) -> Iterator[str]:
    yield f"# Write lines of `NUMBER: translation` in a file, then run `fill {po.code} FILE`."
    yield r"# Keep {placeholders}, Markdown, /commands and \n. Add or drop :capital as needed."
    yield "# Where the context starts with `typed`, list the words that players may type."
    for place, form in enumerate(sorted(po.counts), 1):
        counts = ", ".join(map(str, sorted(po.counts[form])[:4]))
        yield f"# NUMBER.{place} is the plural form for counts such as {counts}."


def fill(po: PoFile, entries: Mapping[Key, Entry], text: str) -> tuple[int, list[str]]:
    """Takes each sound translation. Returns how many, and why each of the others was refused."""
    keys = {number: key for key, number in numbers_of(entries).items()}
    given: dict[Key, dict[int, str]] = {}
    names: dict[Key, str] = {}
    refusals = []
    for at, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        if not (match := _LINE.fullmatch(line)):
            refusals.append(f"line {at}: not of the form `NUMBER: translation`")
            continue
        name = f"line {at}, {line[: match.start('text')].strip()}"
        key = keys.get(match["number"]) or (match["context"] or None, match["english"])
        form = int(match["form"] or 1)
        if key not in entries:
            refusals.append(f"{name} no such message; its English may have changed")
        elif form in given.setdefault(key, {}):
            refusals.append(f"{name} given twice; the first stands")
        else:
            given[key][form] = match["text"].replace(r"\n", "\n")
            names.setdefault(key, name)
    taken = 0
    for key, forms in given.items():
        faults = _take(po, entries[key], forms)
        refusals += [f"{names[key]} {fault}" for fault in faults]
        taken += not faults
    return taken, refusals


def _take(po: PoFile, entry: Entry, given: dict[int, str]) -> list[str]:
    places = list(range(1, len(po.counts) + 1)) if len(entry.english) > 1 else [1]
    if sorted(given) != places:
        return [f"needs the forms .1 to .{places[-1]}" if places[1:] else "takes one form"]
    if not all(given.values()):
        return ["is empty"]
    forms = po.every_form(entry, [given[place] for place in places])
    if not (faults := faults_of(entry, forms, po)):
        po.translate(entry, forms)
    return faults


def _escaped(text: str) -> str:
    return text.replace("\n", r"\n")
