"""A language made from a .po file, with Babel's plurals, lists, numbers and dates."""

import gettext
import logging
from collections.abc import Sequence
from datetime import date
from functools import cached_property
from io import BytesIO

from babel import Locale
from babel.dates import format_date, format_skeleton
from babel.lists import format_list
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

from railtracks_engine.messages import Language, ListStyle, Message, Width, placeholders

log = logging.getLogger(__name__)

PageMessages = dict[str, str | dict[str, str]]
"""By English template, after its context and U+0004. A plural has a form for each CLDR category."""

# Between them, these fall in every plural category that a whole number can have.
_SAMPLE_COUNTS = (*range(120), 1_000_000)


class Catalogue(Language):
    """The .po file is read as it is, so no build step stands between a translator and the bot."""

    def __init__(self, code: str, po_file: bytes) -> None:
        entries = read_po(BytesIO(po_file), locale=code)
        self.code, self._locale = code, Locale.parse(code)
        self._form_for = gettext.c2py(entries.plural_expr)
        self._forms: dict[str, tuple[str, ...]] = {}
        self._on_page: dict[str, bool] = {}
        """Whether each message that the browser board uses is a plural."""
        for entry in entries:
            english, forms = forms_of(entry.id), forms_of(entry.string)
            complete = len(forms) == (entries.num_plurals if entry.pluralizable else 1)
            if not entry.id or entry.fuzzy or not (complete and all(forms)):
                continue
            if not _can_be_said(forms, english):
                log.warning("%s.po has a wrong placeholder in %r.", code, english[0])
                continue
            key = _key(entry.context, english[0])
            self._forms[key] = forms
            if any(name.endswith(".js") for name, _ in entry.locations):
                self._on_page[key] = entry.pluralizable

    @cached_property
    def page_messages(self) -> PageMessages:
        categories = {"other": -1} | {
            self._locale.plural_form(count): self._form_for(count) for count in _SAMPLE_COUNTS
        }
        return {
            key: {name: self._forms[key][form] for name, form in categories.items()}
            if is_plural
            else self._forms[key][0]
            for key, is_plural in self._on_page.items()
        }

    def template(self, message: Message) -> str:
        forms = self._forms.get(_key(message.context, message.template))
        if forms is None:
            return super().template(message)
        return forms[self._form_for(message.count) if len(forms) > 1 else 0]

    def list_of(self, items: Sequence[str], style: ListStyle) -> str:
        return format_list(items, "or" if style == "or" else "standard", self._locale)

    def number(self, number: int) -> str:
        return format_decimal(number, locale=self._locale)

    def date(self, day: date, *, long: bool) -> str:
        if long:
            return format_date(day, "long", self._locale)
        return format_skeleton("yMMMEd", day, locale=self._locale)

    def month(self, month: int, width: Width = "abbreviated") -> str:
        return str(self._locale.months["stand-alone"][width][month])

    def weekday(self, weekday: int, width: Width = "abbreviated") -> str:
        return str(self._locale.days["stand-alone"][width][weekday])


def forms_of(text: str | Sequence[str] | None) -> tuple[str, ...]:
    """Babel holds one form as a string, and a plural's as a sequence."""
    return (text,) if isinstance(text, str) else tuple(text or ("",))


def _key(context: str | None, template: str) -> str:
    return f"{context}\x04{template}" if context else template


def _can_be_said(forms: tuple[str, ...], english: tuple[str, ...]) -> bool:
    """A slip in a file edited by hand should cost one translation, and never a screen."""
    try:
        given = {name for template in english for name, _ in placeholders(template)}
        used = {name for form in forms for name, _ in placeholders(form)}
    except ValueError:
        return False
    return used <= given | ({"count"} if len(english) > 1 else set())
