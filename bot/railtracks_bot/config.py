"""The host's settings: `config.toml`, overridden by `.env`, overridden by the environment."""

import difflib
import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

import pydantic
from pydantic import Field, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from .config_files import HostError, read_env, read_toml, write_token

__all__ = ["Config", "HostError", "load_config", "save_token"]

MAX_SHARDS = 4096

Port = Annotated[int, Field(ge=0, le=65535)]

_ENV_FILE = Path(".env")
_WRAPPING = " \t\r\n\ufeff\u200b\xa0\"'`“”„‘’«»"
_SCHEMES = {"api_url": "http", "public_url": "http", "gateway_url": "ws"}


class Config(BaseSettings):
    """config.example.toml describes each setting."""

    model_config = SettingsConfigDict(env_prefix="RAILTRACKS_", env_ignore_empty=True, frozen=True)

    discord_token: SecretStr = Field(SecretStr(""), validation_alias="discord_token")
    database: str = Field("railtracks.db", repr=False, min_length=1)
    backup_folder: str = ""
    backups_kept: int = Field(7, ge=0, le=365)
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    public_url: str = ""
    client_secret: SecretStr = SecretStr("")
    web_host: str = "127.0.0.1"
    web_port: Port = 8080
    web_proxies: int = Field(1, ge=0, le=10)
    metrics_host: str = "127.0.0.1"
    metrics_port: Port = 0
    shard_count: int = Field(0, ge=0, le=MAX_SHARDS)
    shards: Annotated[tuple[int, ...], NoDecode] = ()
    api_url: str = ""
    gateway_url: str = ""

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value()

    def with_token(self, pasted: str) -> Self:
        return self.model_copy(update={"discord_token": SecretStr(_bare_token(pasted))})

    @classmethod
    def settings_customise_sources(cls, settings_cls: Any, *_: Any, **sources: Any) -> Any:
        return sources["env_settings"], sources["init_settings"]

    @field_validator("*", mode="before")
    @classmethod
    def _tidied(cls, value: Any, info: pydantic.ValidationInfo) -> Any:
        if not isinstance(value, str):
            return value
        if info.field_name == "discord_token":
            return _bare_token(value)
        text = value.strip(_WRAPPING)  # Docker's env files keep the quotes that a shell removes
        if re.search(r"[\x00-\x1f]", text):
            raise ValueError("it holds a control character. Write a path with / or in 'quotes'")
        return text.lower() if info.field_name == "log_level" else text

    @field_validator(*_SCHEMES)
    @classmethod
    def _address(cls, value: str, info: pydantic.ValidationInfo) -> str:
        scheme, parts = _SCHEMES[str(info.field_name)], urlsplit(value)
        sound = parts.hostname and parts.port != 0 and not parts.fragment and " " not in value
        if value and not (sound and parts.scheme in (scheme, f"{scheme}s")):
            raise ValueError(f"it must be a full address that begins {scheme}s:// or {scheme}://")
        return parts.geturl().rstrip("/")

    @field_validator("shards", mode="before")
    @classmethod
    def _range(cls, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return value
        match = re.fullmatch(r"(\d{1,4})(?: *[-–] *(\d{1,4}))?", str(value).strip(" \r\n\"'"))
        ids = range(int(match[1]), int(match[2] or match[1]) + 1) if match else ()
        if not ids and value != "":
            raise ValueError("it must be a shard's number or a range, such as 0-3")
        return tuple(ids)

    @model_validator(mode="after")
    def _shards_fit(self) -> Self:
        if not all(0 <= shard < self.shard_count for shard in self.shards):
            raise ValueError("shards count from 0, and each must be below shard_count")
        return self


def load_config(*, before_init: bool = False) -> Config:
    """Before `init` has written it, a file named in RAILTRACKS_CONFIG need not exist."""
    variables = _variables()
    named = _named_file(variables)
    path = named or Path("config.toml")
    table = read_toml(path) if path.exists() or (named and not before_init) else {}
    values = {_known(path, key): value for key, value in table.items()}
    for variable, value in variables.items():
        # Only a slip is refused: tests and later versions have variables of their own.
        if difflib.get_close_matches(_setting(variable), Config.model_fields, cutoff=0.8):
            values[_known(_ENV_FILE, variable)] = value
    try:
        return Config(**values)
    except pydantic.ValidationError as invalid:
        fault = invalid.errors()[0]
        cause = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        names = [f"{name} ({_variable(str(name))})" for name in fault["loc"][:1]]
        raise HostError(f"The setting {''.join(names) or 'shards'} is wrong: {cause}.") from None


def save_token(token: str) -> Path:
    """In the file that RAILTRACKS_CONFIG names, or else in `.env`, which Compose reads too."""
    named = _named_file(_variables())
    path = named or (Path("config.toml") if _ENV_FILE.is_dir() else _ENV_FILE)
    write_token(path, token, toml=path != _ENV_FILE)
    return path.absolute()


def _bare_token(pasted: str) -> str:
    """Without quotes, a chat's code or spoiler marks, or the words that go before it elsewhere."""
    marks = f"{_WRAPPING}<>|"
    return re.sub(r"(?i)^(bot\s+|discord_token\s*=)", "", pasted.strip(marks)).strip(marks)


def _variable(name: str) -> str:
    return (name if name == "discord_token" else f"railtracks_{name}").upper()


def _setting(key: str) -> str:
    name = key.lower().replace("-", "_").removeprefix("railtracks_")
    return "discord_token" if name == "token" else name


def _variables() -> dict[str, str]:
    return read_env(_ENV_FILE) if _ENV_FILE.is_file() else {}  # a folder is a virtual environment


def _named_file(variables: dict[str, str]) -> Path | None:
    named = os.environ.get("RAILTRACKS_CONFIG", "").strip() or variables.get("RAILTRACKS_CONFIG")
    return Path(named).expanduser() if named else None


def _known(path: Path, key: str) -> str:
    name = _setting(key)
    if name not in Config.model_fields:
        near = difflib.get_close_matches(name, Config.model_fields, 1)
        advice = f"Did you mean {near[0]}?" if near else "config.example.toml lists them all."
        raise HostError(f"{path} has an unknown setting, {key[:30]!r}. {advice}")
    return name
