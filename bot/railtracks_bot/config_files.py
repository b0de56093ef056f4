"""The files that hold settings, `config.toml` and `.env`, as people really write them."""

import codecs
import io
import os
import re
import tempfile
import tomllib
from pathlib import Path
from typing import Any

from dotenv.parser import parse_stream

from railtracks_engine.errors import RailTracksError

from .saved_text import decode

MAX_FILE_BYTES = 64 * 1024

_QUOTED_VALUE = re.compile(r'^([^#"\n]*=[ \t]*")([^"\n]*)(?="[ \t]*(?:#.*)?$)', re.MULTILINE)
_IN_BACKTICKS = re.compile(r"^([\w -]+=[ \t]*)`+([^`'\n]*)`+", re.MULTILINE)
_MEANT_ESCAPE = re.compile(r"\\(\\|u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5})")
OURS = re.compile(r"(?i)discord_token|railtracks_")
_SETS_TOKEN = re.compile(r"(?i)\s*(export\s+)?(railtracks_)?discord[-_]token\s*=")
_SETS_TOKEN_IN_TOML = re.compile(rf"{_SETS_TOKEN.pattern}|\s*token\s*=")


class HostError(RailTracksError):
    """Something that the host must mend. The message says what, and never holds a secret."""


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(_as_meant(_text(path)))
    except tomllib.TOMLDecodeError as error:
        raise HostError(f'{path} is not TOML: {error}. Write lines as name = "value".') from None


def read_env(path: Path) -> dict[str, str]:
    """The variables that have a value. Only the bot's own lines have to be readable."""
    found = {}
    # Not `dotenv_values`, which skips a line that it cannot read, and expands a $ in a password.
    for line in parse_stream(io.StringIO(_as_meant(_text(path)))):
        if line.key and line.value is not None:
            found[line.key.upper()] = line.value
        elif OURS.search(line.key or (line.original.string if line.error else "")):
            blank = line.original.string.removesuffix(line.original.string.lstrip())
            number = line.original.line + blank.count("\n")
            raise HostError(f"Line {number} of {path} cannot be read. Write it as NAME=value.")
    return {name: value for name, value in found.items() if value}


def write_token(path: Path, token: str, *, toml: bool) -> None:
    """Keeps the file's other lines. Only its owner can read it, even while it is being written."""
    sets_token = _SETS_TOKEN_IN_TOML if toml else _SETS_TOKEN
    new = f'discord_token = "{token}"' if toml else f"DISCORD_TOKEN={token}"
    old = _text(path).splitlines() if path.exists() else []
    lines = [new if sets_token.match(line) else line for line in old]
    target = path.resolve()
    try:
        handle, draft = tempfile.mkstemp(prefix=f"{target.name}.", dir=target.parent)
        try:
            with os.fdopen(handle, "w", encoding="utf-8") as file:
                file.writelines(f"{line}\n" for line in (lines if new in lines else [*lines, new]))
            Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise HostError(f"Cannot write {target}: {error.strerror}.") from None


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise HostError(f"Cannot read {path.absolute()}: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise HostError(f"{path} is over {MAX_FILE_BYTES // 1024} KB.")
    text = decode(data)
    if "\0" in text or (len(data) > len(codecs.BOM_UTF8) and not text):
        raise HostError(f"{path} is not plain text. Save it as UTF-8.")
    return text


def _as_meant(text: str) -> str:
    """Undoes what word processors and chat programs do to text, and keeps Windows paths whole."""
    plain = text.translate(str.maketrans("“”„‘’\xa0", '"""\'\' ', "\ufeff\u200b\x1a"))
    plain = _IN_BACKTICKS.sub(r"\1'\2'", plain)
    return _QUOTED_VALUE.sub(lambda match: match[1] + _backslashes_kept(match[2]), plain)


def _backslashes_kept(value: str) -> str:
    """No setting holds a control character, so in "C:\\bots" the `\\b` is not an escape."""
    return value.replace("\\", "\\\\") if "\\" in _MEANT_ESCAPE.sub("", value) else value
