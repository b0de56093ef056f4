"""Text for players, kept as data until a front end knows whose language to say it in.

    text = tr("{cell} is not on this grid.", cell=cell)     # anywhere
    language.say(text)                                      # at the edge
    str(text)                                               # English

The English template is also the key in a gettext catalogue, so it must be a literal and a whole
sentence or label. Translators reorder its named arguments, and cannot mend spliced fragments.

An argument is said in the same language: other text, a number, a date (`{day}` or `{day:long}`),
or anything with a `label`, such as a row or a level. `{line:capital}` begins a sentence with one.
Anything else, a cell or a plain string, is used as it is and never read as a template.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from string import Formatter
from typing import Literal

ListStyle = Literal["and", "or"]
Width = Literal["wide", "abbreviated", "narrow"]

# Not from `calendar`, whose names follow the host's locale.
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August"),
    *("September", "October", "November", "December"),
)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_LETTERS: dict[Width, int | None] = {"wide": None, "abbreviated": 3, "narrow": 1}


class _InEnglish:
    def __str__(self) -> str:
        return ENGLISH.say(self)


@dataclass(frozen=True)
class Message(_InEnglish):
    template: str
    arguments: tuple[tuple[str, object], ...] = ()
    plural: str | None = None
    """The template for when `count` is not 1."""
    count: int = 1
    context: str | None = None


@dataclass(frozen=True)
class Listing(_InEnglish):
    items: tuple[object, ...]
    style: ListStyle


@dataclass(frozen=True)
class Joined(_InEnglish):
    separator: str
    parts: tuple[object, ...]

    def __bool__(self) -> bool:
        return bool(self.parts)


class LocalName(_InEnglish, ABC):
    """A name that each language has without a translator, such as a country's."""

    @abstractmethod
    def said_in(self, language: Language) -> str: ...


Text = str | Message | Listing | Joined | LocalName
"""A plain `str` is the same in every language: a name, a cell or a sign."""


def tr(template: str, /, **arguments: object) -> Message:
    return Message(template, tuple(arguments.items()))


def trn(singular: str, plural: str, count: int, /, **arguments: object) -> Message:
    """Both templates may use `{count}`. If it can be 0 both must: in French, 0 is singular."""
    return Message(singular, (("count", count), *arguments.items()), plural, count)


def trc(context: str, template: str, /, **arguments: object) -> Message:
    """For short English that other languages say in more than one way, such as "Clear"."""
    return Message(template, tuple(arguments.items()), context=context)


def all_of(items: Iterable[object], most: int | None = None) -> Listing:
    """Such as `A, B and C`. Past `most` items, `A, B and 3 more`."""
    named = tuple(items)
    if most is not None and len(named) > most:
        named = (*named[:most], trn("{count} more", "{count} more", len(named) - most))
    return Listing(named, "and")


def one_of(items: Iterable[object]) -> Listing:
    """Such as `A, B or C`."""
    return Listing(tuple(items), "or")


def joined(separator: str, *parts: object) -> Joined:
    """Whole sentences or labels, side by side. None and empty parts are left out."""
    return Joined(separator, tuple(part for part in parts if part))


def duration(seconds: int) -> Text:
    """Such as `4:07`, `1:02:00` or `3 days`."""
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    if hours >= 48:
        return trn("{count} day", "{count} days", hours // 24)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def ordinal(rank: int) -> Text:
    """The first has a message to itself, since French has 1er but 21e."""
    if rank == 1:
        return tr("1st")
    match 0 if rank % 100 // 10 == 1 else rank % 10:
        case 1:
            return tr("{rank}st", rank=rank)
        case 2:
            return tr("{rank}nd", rank=rank)
        case 3:
            return tr("{rank}rd", rank=rank)
    return tr("{rank}th", rank=rank)


class Language:
    """English. Another language overrides `template` and the methods after it."""

    code = "en"
    """As gettext and Babel spell it, such as `pt_BR`."""

    @property
    def tag(self) -> str:
        """As browsers and Discord spell it (BCP 47), such as `pt-BR`."""
        return self.code.replace("_", "-")

    def say(self, text: object, spec: str = "") -> str:
        if type(text) is str and not spec:  # the commonest by far, and `match` is slow
            return text
        if spec == "capital":
            said = self.say(text)
            return said[:1].upper() + said[1:]
        match getattr(text, "label", text):
            case Message() as message:
                said, values = "", dict(message.arguments)
                for literal, name, style, _ in _parsed(self.template(message)):
                    said += (
                        literal if name is None else literal + self.say(values[name], style or "")
                    )
                return said
            case str() as plain:
                return str(plain)
            case Joined() as whole:
                return whole.separator.join(map(self.say, whole.parts))
            case Listing() as listing:
                return self.list_of(list(map(self.say, listing.items)), listing.style)
            case int() as number:
                return self.number(number)
            case date() as day:
                return self.date(day, long=spec == "long")
            case LocalName() as local:
                return local.said_in(self)
            case other:
                return str(other)

    def template(self, message: Message) -> str:
        return message.template if message.count == 1 else message.plural or message.template

    def list_of(self, items: Sequence[str], style: ListStyle) -> str:
        return f" {style} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))

    def number(self, number: int) -> str:
        return f"{number:,}"

    def date(self, day: date, *, long: bool) -> str:
        if long:
            return f"{day.day} {self.month(day.month, 'wide')} {day.year}"
        return f"{self.weekday(day.weekday())} {day.day} {self.month(day.month)} {day.year}"

    def month(self, month: int, width: Width = "abbreviated") -> str:
        """From 1 for January, as in `date.month`."""
        return _MONTHS[month - 1][: _LETTERS[width]]

    def weekday(self, weekday: int, width: Width = "abbreviated") -> str:
        """From 0 for Monday, as in `date.weekday()`."""
        return _WEEKDAYS[weekday][: _LETTERS[width]]


ENGLISH = Language()


def placeholders(template: str) -> list[tuple[str, str]]:
    """Each argument's name and format. Raises `ValueError` if a brace is not paired."""
    return [
        (name + (f"!{conversion}" if conversion else ""), spec or "")
        for _, name, spec, conversion in Formatter().parse(template)
        if name is not None
    ]


@lru_cache(maxsize=4096)
def _parsed(template: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    return tuple(Formatter().parse(template))
