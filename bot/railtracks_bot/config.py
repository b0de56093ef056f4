"""The host's settings: `config.toml`, overridden by `.env`, overridden by the environment."""

import difflib
import os
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Self

from . import config_values as read
from .config_files import HostError, read_env, read_toml, write_token

__all__ = ["Config", "HostError", "load_config", "save_token"]

_ENV_FILE = Path(".env")


def _setting(default: Any, reader: read.Reader, *, secret: bool = False) -> Any:
    return field(default=default, repr=not secret, metadata={"read": reader})


@dataclass(frozen=True)
class Config:
    """config.example.toml describes each setting."""

    discord_token: str = _setting("", read.token, secret=True)
    database: str = _setting("railtracks.db", read.some_text, secret=True)
    backup_folder: str = _setting("", read.text)
    backups_kept: int = _setting(7, read.up_to(365))
    log_level: str = _setting("info", read.one_of("debug", "info", "warning", "error"))
    public_url: str = _setting("", read.address("http"))
    client_secret: str = _setting("", read.text, secret=True)
    guests: bool = _setting(False, lambda value: str(value).lower() in ("1", "true"))
    web_host: str = _setting("127.0.0.1", read.text)
    web_port: int = _setting(8080, read.port)
    web_proxies: int = _setting(1, read.up_to(10))
    metrics_host: str = _setting("127.0.0.1", read.text)
    metrics_port: int = _setting(0, read.port)
    shard_count: int = _setting(0, read.up_to(read.MAX_SHARDS))
    shards: tuple[int, ...] = _setting((), read.shards)
    api_url: str = _setting("", read.address("http"))
    gateway_url: str = _setting("", read.address("ws"))

    @property
    def token(self) -> str:
        return self.discord_token

    def with_token(self, pasted: str) -> Self:
        return replace(self, discord_token=read.token(pasted))


_READERS: dict[str, read.Reader] = {each.name: each.metadata["read"] for each in fields(Config)}


def load_config(*, before_init: bool = False) -> Config:
    """Before `init` has written it, a file named in RAILTRACKS_CONFIG need not exist."""
    variables = _variables()
    named = _named_file(variables)
    path = named or Path("config.toml")
    table = read_toml(path) if path.exists() or (named and not before_init) else {}
    given = {_known(path, key): value for key, value in table.items()}
    for variable, value in variables.items():
        # Only a slip is refused: tests and later versions have variables of their own.
        if difflib.get_close_matches(_name_in(variable), _READERS, cutoff=0.8):
            given[_known(_ENV_FILE, variable)] = value
    environment = {variable.upper(): value for variable, value in os.environ.items()}
    given |= {name: text for name in _READERS if (text := environment.get(_variable(name)))}
    config = Config(**{name: _checked(name, value) for name, value in given.items()})
    if not all(shard < config.shard_count for shard in config.shards):
        raise HostError(
            "The setting shards is wrong: shards count from 0, and each must be below shard_count."
        )
    return config


def save_token(token: str) -> Path:
    """In the file that RAILTRACKS_CONFIG names, or else in `.env`, which Compose reads too."""
    named = _named_file(_variables())
    path = named or (Path("config.toml") if _ENV_FILE.is_dir() else _ENV_FILE)
    write_token(path, token, toml=path != _ENV_FILE)
    return path.absolute()


def _checked(name: str, value: object) -> Any:
    try:
        return _READERS[name](value)
    except ValueError as cause:
        raise HostError(f"The setting {name} ({_variable(name)}) is wrong: {cause}.") from None


def _variable(name: str) -> str:
    return (name if name == "discord_token" else f"railtracks_{name}").upper()


def _name_in(key: str) -> str:
    name = key.lower().replace("-", "_").removeprefix("railtracks_")
    return "discord_token" if name == "token" else name


def _variables() -> dict[str, str]:
    return read_env(_ENV_FILE) if _ENV_FILE.is_file() else {}  # a folder is a virtual environment


def _named_file(variables: dict[str, str]) -> Path | None:
    named = os.environ.get("RAILTRACKS_CONFIG", "").strip() or variables.get("RAILTRACKS_CONFIG")
    return Path(named).expanduser() if named else None


def _known(path: Path, key: str) -> str:
    name = _name_in(key)
    if name not in _READERS:
        near = difflib.get_close_matches(name, _READERS, 1)
        advice = f"Did you mean {near[0]}?" if near else "config.example.toml lists them all."
        raise HostError(f"{path} has an unknown setting, {key[:30]!r}. {advice}")
    return name
