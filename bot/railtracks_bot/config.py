"""The host's settings: `config.toml`, overridden by `.env`, overridden by the environment."""

import difflib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

import pydantic
from pydantic import AfterValidator, BeforeValidator, Field
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from .config_files import OURS, HostError, read_env, read_toml, write_token

__all__ = ["Config", "HostError", "load_config", "near_misses", "save_token"]

MAX_SHARDS = 4096

_ENV_FILE = Path(".env")
_WRAPPING = " \t\r\n\ufeff\u200b\xa0\"'`“”„‘’«»"
"""Docker's env files keep the quotes that a shell removes."""
_OTHER_NAMES = {
    "discord_token": r"(RAILTRACKS_)?(DISCORD_?)?(BOT_?|API_)?TOKEN",
    "database": r"(RAILTRACKS_)?(DATABASE|DB|POSTGRES)(_UR[LI]|_PATH)?",
    "client_secret": r"(DISCORD_)?CLIENT_SECRET",
    "public_url": r"PUBLIC_URL|RAILTRACKS_URL",
    "web_port": r"(RAILTRACKS_|WEB_)?PORT",
}
"""What other bots and hosting platforms call a setting."""


def _token(pasted: str) -> str:
    """Drops quotes, a chat's code or spoiler marks, and the words that precede it elsewhere."""
    marks = f"{_WRAPPING}<>|"
    return re.sub(r"(?i)^(bot\s+|discord_token\s*=)", "", pasted.strip(marks)).strip(marks)


def _address(scheme: str) -> AfterValidator:
    def checked(url: str) -> str:
        parts = urlsplit(url)
        sound = parts.hostname and parts.port != 0 and not parts.fragment and " " not in url
        if url and not (sound and parts.scheme in (scheme, f"{scheme}s")):
            raise ValueError(f"it must be a full address that begins {scheme}s:// or {scheme}://")
        return parts.geturl().rstrip("/")

    return AfterValidator(checked)


def _shard_range(value: object) -> object:
    if isinstance(value, list | tuple):
        return value
    match = re.fullmatch(r"(\d{1,4})(?: *[-–] *(\d{1,4}))?", str(value))
    ids = range(int(match[1]), int(match[2] or match[1]) + 1) if match else ()
    if value != "" and not ids:
        raise ValueError("it must be a shard's number or a range, such as 0-3")
    return tuple(ids)


_Port = Annotated[int, Field(ge=0, le=65535)]
_LogLevel = Literal["debug", "info", "warning", "error"]
_Shards = Annotated[tuple[pydantic.NonNegativeInt, ...], NoDecode, BeforeValidator(_shard_range)]


class Config(pydantic.BaseModel):
    """config.example.toml describes each setting. Making one reads no file or variable."""

    model_config = pydantic.ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    discord_token: Annotated[str, AfterValidator(_token)] = Field(
        default="",
        repr=False,
        validation_alias="discord_token",  # An alias takes no prefix.
    )
    database: str = Field(default="railtracks.db", repr=False, min_length=1)
    backup_folder: str = ""
    backups_kept: int = Field(default=7, ge=0, le=365)
    log_level: Annotated[_LogLevel, BeforeValidator(lambda level: str(level).lower())] = "info"
    public_url: Annotated[str, _address("http")] = ""
    client_secret: str = Field(default="", repr=False)
    guests: bool = False
    web_host: str = "127.0.0.1"
    web_port: _Port = 8080
    web_proxies: int = Field(default=1, ge=0, le=10)
    metrics_host: str = "127.0.0.1"
    metrics_port: _Port = 0
    shard_count: int = Field(default=0, ge=0, le=MAX_SHARDS)
    shards: _Shards = ()
    api_url: Annotated[str, _address("http")] = ""
    gateway_url: Annotated[str, _address("ws")] = ""

    @property
    def token(self) -> str:
        return self.discord_token

    def with_token(self, pasted: str) -> Self:
        return self.model_copy(update={"discord_token": _token(pasted)})

    @pydantic.field_validator("*", mode="before")
    @classmethod
    def _unwrapped(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        if re.search(r"[\x00-\x1f]", text := value.strip(_WRAPPING)):
            raise ValueError("it holds a control character. Write a path with / or in 'quotes'")
        return text


class _Overridden(Config, BaseSettings):
    """What the files say, under the environment's variables.

    The library's own file sources are not used: they expand a `$` in a password, skip a line that
    they cannot read, and take the `\\b` of a Windows path for an escape.
    """

    model_config = SettingsConfigDict(env_prefix="railtracks_", env_ignore_empty=True)

    @classmethod
    def settings_customise_sources(cls, settings_cls: Any, *_: Any, **sources: Any) -> Any:
        return sources["env_settings"], sources["init_settings"]


def load_config(*, before_init: bool = False) -> Config:
    """Before `init` has written it, a file named in RAILTRACKS_CONFIG need not exist."""
    named = _named_file()
    path = named or Path("config.toml")
    table = read_toml(path) if path.exists() or (named and not before_init) else {}
    given = {_known(path, key): value for key, value in table.items()}
    given |= {_known(_ENV_FILE, key): value for key, value in _dotenv().items() if _meant(key)}
    try:
        config = _Overridden(**given)
    except pydantic.ValidationError as faults:
        fault = faults.errors()[0]
        name, cause = str(fault["loc"][0]), fault["msg"].removeprefix("Value error, ")
        cause = re.sub("^(Input|String)", "it", cause).replace("a valid string", "in quotes")
        raise HostError(f"The setting {name} ({_variable(name)}) is wrong: {cause}.") from None
    if not all(shard < config.shard_count for shard in config.shards):
        raise HostError(
            "The setting shards is wrong: shards count from 0, and each must be below shard_count."
        )
    return config


def near_misses(config: Config) -> Iterator[str]:
    """Warns of variables that look like settings. None is used: it may be another program's."""
    environment = {key.upper(): value for key, value in os.environ.items() if value}
    for variable, value in (_dotenv() | environment).items():
        others = (name for name, form in _OTHER_NAMES.items() if re.fullmatch(form, variable))
        name = next(others, None) or _meant(variable)
        if not name or variable == _variable(name) or value == str(getattr(config, name)):
            continue
        # The image sets the database itself, and a platform's PORT matters only to a board.
        is_unset = getattr(config, name) == Config.model_fields[name].default
        if name == "database":
            is_unset = "://" not in config.database and (is_unset or "://" in value)
        if is_unset and (name != "web_port" or config.public_url or config.guests):
            yield f"{variable} is set, but I do not read it. Did you mean {_variable(name)}?"


def save_token(token: str) -> Path:
    """Saves it in the file that RAILTRACKS_CONFIG names, or else in `.env`, which Compose reads."""
    path = _named_file() or (Path("config.toml") if _ENV_FILE.is_dir() else _ENV_FILE)
    write_token(path, token, toml=path != _ENV_FILE)
    return path.absolute()


def _variable(name: str) -> str:
    return (name if name == "discord_token" else f"railtracks_{name}").upper()


def _name_in(key: str) -> str:
    name = key.lower().replace("-", "_").removeprefix("railtracks_")
    return "discord_token" if name == "token" else name


def _meant(variable: str) -> str | None:
    """The setting that a variable names or misspells. Tests have variables of their own."""
    near = difflib.get_close_matches(_name_in(variable), Config.model_fields, 1, cutoff=0.8)
    return near[0] if near and OURS.match(variable) else None


def _dotenv() -> dict[str, str]:
    return read_env(_ENV_FILE) if _ENV_FILE.is_file() else {}  # A folder is a virtual environment.


def _named_file() -> Path | None:
    named = os.environ.get("RAILTRACKS_CONFIG", "").strip() or _dotenv().get("RAILTRACKS_CONFIG")
    return Path(named).expanduser() if named else None


def _known(path: Path, key: str) -> str:
    name, names = _name_in(key), Config.model_fields
    if name not in names:
        near = difflib.get_close_matches(name, names, 1)
        advice = f"Did you mean {near[0]}?" if near else f"The settings are {', '.join(names)}."
        raise HostError(f"{path} has an unknown setting, {key[:30]!r}. {advice}")
    return name
