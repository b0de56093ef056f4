"""The languages that the bot speaks: one gettext catalogue each, such as `de.po`, in this folder.

English needs none, and stands in for any message that a catalogue lacks.
"""

import copyreg
import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files

from railtracks_engine.messages import ENGLISH, Language

from .catalogue import Catalogue, PageMessages

_FOLDER = files(__name__)
CODES = sorted(each.name[:-3] for each in _FOLDER.iterdir() if each.name.endswith(".po"))
"""Those with a catalogue, such as `de` and `pt_BR`."""


def all_codes() -> list[str]:
    """English first."""
    return [ENGLISH.code, *CODES]


@cache
def name_of(code: str) -> str:
    """The language's name for itself, such as `Deutsch`, from its catalogue's header."""
    if code not in CODES:
        return "English" if code == ENGLISH.code else code
    named = re.search(rb'^"Language-Team: *([^\\<]+)', _po_file(code), re.MULTILINE)
    return named[1].decode().strip() if named else code


def language_for(tag: str | None) -> Language:
    """The nearest to a code, or to a tag from Discord or a browser, such as `es-419`."""
    wanted = (tag or "").strip().replace("-", "_").lower()
    same = [code for code in CODES if code.lower() == wanted]
    near = [code for code in CODES if code.partition("_")[0] == wanted.partition("_")[0]]
    return _catalogue((same or near)[0]) if near else ENGLISH


@cache
def _catalogue(code: str) -> Catalogue:
    return Catalogue(code, _po_file(code))


def page_messages(language: Language) -> PageMessages:
    """The translations that the browser board uses, ready for JSON. English has none."""
    return language.page_messages if isinstance(language, Catalogue) else {}


def _by_code(language: Language) -> tuple[Callable[[str], Language], tuple[str]]:
    return language_for, (language.code,)


# A worker process is sent only a language's code, and reads the catalogue itself.
for _kind in (Language, Catalogue):
    copyreg.pickle(_kind, _by_code)


def _po_file(code: str) -> bytes:
    return _FOLDER.joinpath(f"{code}.po").read_bytes()
