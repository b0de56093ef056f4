"""One language's .po file. It is written without dates or line numbers, so it rarely changes."""

import gettext
from collections.abc import Mapping
from difflib import get_close_matches
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import PoFileError, read_po, write_po

from railtracks_bot.locales.catalogue import forms_of

from .sources import Entry, Key

FOLDER = "bot/railtracks_bot/locales"

_HEADER = """\
# How to correct or add a translation: docs/languages.md
msgid ""
msgstr ""
"Language: {code}\\n"
"Language-Team: {name}\\n"
"Plural-Forms: {plural_forms}\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Content-Transfer-Encoding: 8bit\\n"

"""


class CatalogueError(Exception):
    """Its text tells a maintainer what to do."""


class Translation(NamedTuple):
    forms: tuple[str, ...]
    fuzzy: bool = False
    """Whether it was written for other English, and needs another look."""
    comments: tuple[str, ...] = ()
    """The translator's own."""


class PoFile:
    def __init__(self, path: Path, catalog: Catalog) -> None:
        self.path, self.code, self._read = path, path.stem, catalog
        self.translations: dict[Key, Translation] = {
            (each.context, forms_of(each.id)[0]): Translation(
                forms_of(each.string), each.fuzzy, tuple(each.user_comments)
            )
            for each in catalog
            if each.id and any(forms_of(each.string))
        }
        form_for = gettext.c2py(catalog.plural_expr)
        self.counts: dict[int, list[int]] = {}
        """The small numbers that take each plural form. A form only for millions is not here."""
        for count in (*range(1, 200), 0):
            self.counts.setdefault(form_for(count), []).append(count)

    @classmethod
    def new(cls, root: Path, code: str) -> "PoFile":
        try:
            locale = Locale.parse(code.replace("-", "_"))
        except (UnknownLocaleError, ValueError):
            raise CatalogueError(f"{code} is not a language's code, such as it or pt_BR.") from None
        path = root / FOLDER / f"{locale}.po"
        if path.exists() or locale.language == "en":
            raise CatalogueError(f"The bot already speaks {locale.english_name}.")
        name = locale.display_name or code
        return cls(path, Catalog(locale, language_team=name[0].upper() + name[1:]))

    @classmethod
    def open(cls, root: Path, code: str) -> "PoFile":
        path = root / FOLDER / f"{code.replace('-', '_')}.po"
        if not path.exists():
            raise CatalogueError(f"There is no {path.name}. Start it with `add {code}`.")
        try:
            return cls(path, read_po(BytesIO(path.read_bytes()), path.stem, abort_invalid=True))
        except (PoFileError, ValueError) as error:
            raise CatalogueError(f"{path.name} cannot be read: {error}") from None

    def finished(self, entry: Entry) -> tuple[str, ...] | None:
        """The translation, unless it is missing, fuzzy or short of a plural form."""
        found = self.translations.get(entry.key)
        if found and not found.fuzzy and all(found.forms):
            return found.forms if len(found.forms) == self._forms_in(entry) else None
        return None

    def every_form(self, entry: Entry, forms: list[str]) -> tuple[str, ...]:
        """From one for each of `counts`. The last also serves for millions."""
        given = dict(zip(sorted(self.counts), forms, strict=False))
        return tuple(given.get(form, forms[-1]) for form in range(self._forms_in(entry)))

    def translate(self, entry: Entry, forms: tuple[str, ...]) -> None:
        before = self.translations.get(entry.key, Translation(()))
        self.translations[entry.key] = Translation(forms, False, before.comments)

    def is_stale(self, entries: Mapping[Key, Entry]) -> bool:
        """Order and line breaks do not count, since every editor has its own."""

        def unspaced(lines: list[str]) -> str:
            return "".join(lines).replace(" ", "")

        def contents(catalog: Catalog) -> set[object]:
            return {
                (each.context, each.id, frozenset(each.locations), unspaced(each.auto_comments))
                for each in catalog
                if each.id
            }

        return contents(self._read) != contents(self._catalog(entries))

    def follow(self, entries: Mapping[Key, Entry]) -> None:
        """Keeps the translation of reworded English as a fuzzy one."""
        gone = {key[1]: old for key, old in self.translations.items() if key not in entries}
        for key in entries:
            if key not in self.translations and (close := get_close_matches(key[1], gone, 1, 0.7)):
                self.translations[key] = gone[close[0]]._replace(fuzzy=True)

    def save(self, entries: Mapping[Key, Entry]) -> None:
        text = BytesIO()
        write_po(text, self._catalog(entries), width=0, omit_header=True, include_lineno=False)
        header = _HEADER.format(
            code=self.code, name=self._read.language_team, plural_forms=self._read.plural_forms
        )
        unfinished = self.path.with_suffix(".new")
        unfinished.write_bytes(header.encode() + text.getvalue().rstrip() + b"\n")
        unfinished.replace(self.path)

    def _forms_in(self, entry: Entry) -> int:
        return self._read.num_plurals if len(entry.english) > 1 else 1

    def _catalog(self, entries: Mapping[Key, Entry]) -> Catalog:
        catalog = Catalog(self.code)
        catalog.mime_headers = [("Plural-Forms", self._read.plural_forms)]
        for key, entry in entries.items():
            forms, fuzzy, comments = self.translations.get(key, Translation(()))
            forms = (*forms, *[""] * self._forms_in(entry))[: self._forms_in(entry)]
            is_plural = len(entry.english) > 1
            message = catalog.add(
                entry.english if is_plural else entry.english[0],
                forms if is_plural else forms[0],
                [(name, None) for name in entry.files],  # type: ignore[misc]
                auto_comments=entry.notes,
                user_comments=comments,
                context=entry.context,
            )
            # Babel's guesses at the format differ between its versions.
            message.flags = {"fuzzy"} if fuzzy else set()
        return catalog


def codes_in(root: Path) -> list[str]:
    return sorted(path.stem for path in (root / FOLDER).glob("*.po"))
