"""The languages that the bot speaks: one gettext catalogue each, such as `de.po`, in this folder.

English needs none, and stands in for any message that a catalogue lacks.
"""

import gettext
from collections.abc import Sequence
from datetime import date
from functools import cache
from importlib.resources import files
from io import BytesIO

from railtracks_engine.messages import ENGLISH, Language, ListStyle, Message

CODES = sorted(each.name[:-3] for each in files(__name__).iterdir() if each.name.endswith(".po"))


class Catalogue(Language):
    """Babel is imported only here, so a server that speaks English never pays for it."""

    def __init__(self, code: str, po_file: bytes) -> None:
        from babel import Locale
        from babel.messages.mofile import write_mo
        from babel.messages.pofile import read_po

        compiled = BytesIO()
        write_mo(compiled, read_po(BytesIO(po_file)))
        self.code, self._locale = code, Locale.parse(code)
        self._translations = gettext.GNUTranslations(BytesIO(compiled.getvalue()))

    def template(self, message: Message) -> str:
        if message.plural:
            return self._translations.ngettext(message.template, message.plural, message.count)
        if message.context:
            return self._translations.pgettext(message.context, message.template)
        return self._translations.gettext(message.template)

    def list_of(self, items: Sequence[str], style: ListStyle) -> str:
        from babel.lists import format_list

        return format_list(items, "or" if style == "or" else "standard", self._locale)

    def number(self, number: int) -> str:
        from babel.numbers import format_decimal

        return format_decimal(number, locale=self._locale)

    def date(self, day: date, *, long: bool) -> str:
        from babel.dates import format_date, format_skeleton

        if long:
            return format_date(day, "long", self._locale)
        return format_skeleton("yMMMEd", day, locale=self._locale)


def language_for(tag: str | None) -> Language:
    """The nearest to a tag from Discord or a browser, such as `pt-BR` or `es-419`."""
    wanted = (tag or "").replace("-", "_").lower()
    same = [code for code in CODES if code.lower() == wanted]
    near = [code for code in CODES if code.partition("_")[0] == wanted.partition("_")[0]]
    return _catalogue((same or near)[0]) if near else ENGLISH


@cache
def _catalogue(code: str) -> Catalogue:
    return Catalogue(code, files(__name__).joinpath(f"{code}.po").read_bytes())
