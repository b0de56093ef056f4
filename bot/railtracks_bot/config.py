"""The host's settings: `config.toml` if there is one, overridden by the environment."""

import difflib
import os
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

import pydantic
from pydantic import Field, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from railtracks_engine.errors import RailTracksError

from .saved_text import decode

MAX_FILE_BYTES = 64 * 1024
MAX_SHARDS = 4096

Port = Annotated[int, Field(ge=0, le=65535)]

_SCHEMES = {"api_url": "http", "public_url": "http", "gateway_url": "ws"}


class HostError(RailTracksError):
    """Something that the host must mend. The message says what, and never holds a secret."""


class Config(BaseSettings):
    """config.example.toml describes each setting."""

    model_config = SettingsConfigDict(env_prefix="RAILTRACKS_", env_ignore_empty=True, frozen=True)

    discord_token: SecretStr = Field(SecretStr(""), validation_alias="discord_token")
    database: str = Field("railtracks.db", repr=False, min_length=1)
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    public_url: str = ""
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

    @classmethod
    def settings_customise_sources(cls, settings_cls: Any, *_: Any, **sources: Any) -> Any:
        return sources["env_settings"], sources["init_settings"]

    @field_validator("*", mode="before")
    @classmethod
    def _tidied(cls, value: Any, info: pydantic.ValidationInfo) -> Any:
        if not isinstance(value, str):
            return value
        # Docker's env files keep the quotes that a shell would remove.
        text = value.strip(" \t\r\n\ufeff\u200b\xa0\"'")
        if info.field_name == "discord_token":
            return re.sub(r"(?i)^bot\s+", "", text)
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


def load_config() -> Config:
    named = os.environ.get("RAILTRACKS_CONFIG", "").strip()
    path = Path(named or "config.toml").expanduser()
    values = _read(path) if named or path.exists() else {}
    try:
        return Config(**values)
    except pydantic.ValidationError as invalid:
        fault = invalid.errors()[0]
        cause = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        names = [f"{name} ({_variable(str(name))})" for name in fault["loc"][:1]]
        raise HostError(f"The setting {''.join(names) or 'shards'} is wrong: {cause}.") from None


def _variable(name: str) -> str:
    return (name if name == "discord_token" else f"railtracks_{name}").upper()


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise HostError(f"{path} is over {MAX_FILE_BYTES // 1024} KB.")
        table = tomllib.loads(_straightened(decode(data)))
    except OSError as error:
        raise HostError(f"Cannot read {path}: {error.strerror}.") from None
    except tomllib.TOMLDecodeError as error:
        raise HostError(f'{path} is not TOML: {error}. Write lines as name = "value".') from None
    return {_known(path, key): value for key, value in table.items()}


def _straightened(text: str) -> str:
    """Without what word processors and chat programs put in."""
    return text.translate(str.maketrans("“”‘’\xa0", "\"\"'' ", "\ufeff\u200b\x1a"))


def _known(path: Path, key: str) -> str:
    name = key.lower().replace("-", "_").removeprefix("railtracks_")
    name = "discord_token" if name == "token" else name
    if name not in Config.model_fields:
        near = difflib.get_close_matches(name, Config.model_fields, 1)
        advice = f"Did you mean {near[0]}?" if near else "config.example.toml lists them all."
        raise HostError(f"{path} has an unknown setting, {key[:20]!r}. {advice}")
    return name
