"""A pseudo-language, which marks all that it says, so that any English left bare stands out.

speak_only_pseudo(monkeypatch)              # before the bot starts
answer = await player.command("railtracks today", level="easy")
assert bare_english(answer, allowed=[player.user.name]) == []
"""

import re
from collections.abc import Iterable, Iterator

from railtracks_bot import locales
from railtracks_engine.messages import Language, LocalName, Message
from tests.standin.messages import embed_texts, pictures, walk

OPEN, CLOSE = "⟦", "⟧"
CODE = "en_XA"

_SHOWN = ("content", "title", "label", "placeholder", "description")
_MARKED = re.compile(f"{OPEN}[^{OPEN}{CLOSE}]*{CLOSE}")
_THE_SAME_EVERYWHERE = re.compile(
    r"""
      https?://\S+ | <(?:[@\#t/]|a?:)[^>]*>             # links, mentions, times and emoji
    | /rail[\w-]+(?:\ [a-z]+)? | /[a-z]+                # commands
    | \bRail\ Tracks\b | \bRailz\b | \bUTC\b | \bWASD\b
    | \b[UDLR]{2}\b                                     # pieces
    """,
    re.VERBOSE,
)
_WORDS = re.compile(r"[^\W\d_]{2,}(?: [^\W\d_]+)*")


class Pseudo(Language):
    """An argument stays outside the marks, or English passed into a message would be hidden."""

    code = CODE

    def say(self, text, spec=""):
        said = super().say(text, spec)
        return _marked(said) if isinstance(text, LocalName) else said

    def template(self, message: Message) -> str:
        parts = re.split(r"(\{\w+(?::\w+)?\})", super().template(message))
        return "".join(part if at % 2 else _marked(part) for at, part in enumerate(parts))

    def list_of(self, items, style):
        return f" {_marked(style)} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))

    def month(self, month, width="abbreviated"):
        return _marked(super().month(month, width))

    def weekday(self, weekday, width="abbreviated"):
        return _marked(super().weekday(weekday, width))


PSEUDO = Pseudo()


def speak_only_pseudo(monkeypatch) -> None:
    """Makes it the only catalogue, and the nearest to any English locale, such as `en-US`."""
    monkeypatch.setattr(locales, "CODES", [CODE])
    monkeypatch.setattr(locales, "_catalogue", lambda code: PSEUDO)
    monkeypatch.setattr(locales, "_po_file", lambda code: b"")


def bare_english(shown, allowed: Iterable[str] = ()) -> list[str]:
    """The words that no translator could reach in a stand-in's answer, message or form, or a text.

    `allowed` is what people wrote themselves, such as their names.
    """
    found = []
    for text in texts_in(shown):
        text = _THE_SAME_EVERYWHERE.sub("|", _MARKED.sub("|", text))
        for name in sorted(allowed, key=len, reverse=True):
            text = text.replace(name, "|")
        found += _WORDS.findall(text)
    return found


def texts_in(shown) -> Iterator[str]:
    """Texts, labels, placeholders, options, choices and alt text."""
    if isinstance(shown, str):
        yield shown
    elif isinstance(shown, dict):
        parts = list(walk([shown]))
        options = [option for part in parts for option in part.get("options", ())]
        for part in (*parts, *options, *pictures(parts)):
            yield from (part[name] for name in _SHOWN if part.get(name))
    elif hasattr(shown, "components"):
        yield shown.content
        yield from (text for embed in shown.embeds for text in embed_texts(embed))
        yield from (text for part in shown.components for text in texts_in(part))
        yield from (upload.description for upload in shown.uploads if upload.description)
    else:
        yield from (choice["name"] for choice in shown.choices or ())
        for each in filter(None, (shown.modal, *shown.messages)):
            yield from texts_in(each)


def _marked(text: str) -> str:
    """Around the words only, so that Markdown at the start of a line still works."""
    if OPEN in text:
        return text
    return re.sub(r"[^\W\d_](?:.*[^\W\d_])?", rf"{OPEN}\g<0>{CLOSE}", text)
