"""Reads each kind of setting, from TOML or from text. A `ValueError` says what is wrong with it.

Not with pydantic, which would hold 8 MB in a process that serves no browser board.
"""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

Reader = Callable[[object], Any]

MAX_SHARDS = 4096

_WRAPPING = " \t\r\n\ufeff\u200b\xa0\"'`“”„‘’«»"
"""Docker's env files keep the quotes that a shell removes."""


def text(value: object) -> str:
    found = _string(value).strip(_WRAPPING)
    if re.search(r"[\x00-\x1f]", found):
        raise ValueError("it holds a control character. Write a path with / or in 'quotes'")
    return found


def some_text(value: object) -> str:
    if not (found := text(value)):
        raise ValueError("it cannot be empty")
    return found


def token(value: object) -> str:
    """Without quotes, a chat's code or spoiler marks, or the words that go before it elsewhere."""
    marks = f"{_WRAPPING}<>|"
    return re.sub(r"(?i)^(bot\s+|discord_token\s*=)", "", _string(value).strip(marks)).strip(marks)


def one_of(*choices: str) -> Reader:
    def choice(value: object) -> str:
        if (found := text(value).lower()) not in choices:
            raise ValueError(f"it should be one of {', '.join(map(repr, choices))}")
        return found

    return choice


def up_to(most: int) -> Reader:
    def number(value: object) -> int:
        try:
            found = float(value if isinstance(value, int | float) else text(value))
        except (ValueError, OverflowError):
            found = -1.0
        if not (0 <= found <= most and found.is_integer()):
            raise ValueError(f"it should be a whole number from 0 to {most}")
        return int(found)

    return number


port = up_to(65535)


def address(scheme: str) -> Reader:
    def url(value: object) -> str:
        parts = urlsplit(found := text(value))
        sound = parts.hostname and parts.port != 0 and not parts.fragment and " " not in found
        if found and not (sound and parts.scheme in (scheme, f"{scheme}s")):
            raise ValueError(f"it must be a full address that begins {scheme}s:// or {scheme}://")
        return parts.geturl().rstrip("/")

    return url


def shards(value: object) -> tuple[int, ...]:
    if isinstance(value, list):
        return tuple(map(up_to(MAX_SHARDS - 1), value))
    match = re.fullmatch(r"(\d{1,4})(?: *[-–] *(\d{1,4}))?", found := text(str(value)))
    ids = range(int(match[1]), int(match[2] or match[1]) + 1) if match else ()
    if found and not ids:
        raise ValueError("it must be a shard's number or a range, such as 0-3")
    return tuple(ids)


def _string(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("it should be text, in quotes")
    return value
