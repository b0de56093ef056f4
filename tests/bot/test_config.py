import os
import tomllib
from pathlib import Path

import pytest

from railtracks_bot.config import Config, HostError, load_config
from tests.bot.command import CLEAN

EXAMPLE = (Path(__file__).parents[2] / "config.example.toml").read_text("utf-8")


@pytest.fixture
def load(tmp_path, monkeypatch):
    def load(file=b"", **env):
        monkeypatch.setattr(os, "environ", CLEAN | env)
        monkeypatch.chdir(tmp_path)
        Path("config.toml").write_bytes(file)
        return load_config()

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_example_has_every_setting_at_its_default(load, encoding):
    assert tomllib.loads(EXAMPLE).keys() == Config.model_fields.keys()
    assert load(EXAMPLE.replace("\n", "\r\n").encode(encoding)) == load()


def test_the_environment_overrides_the_file(load):
    file = 'DISCORD_TOKEN = “in.file”\ndatabase = "file.db"\nshard-count = 8\nshards = 1'.encode()
    assert (load(file).token, load(file).shards) == ("in.file", (1,))
    config = load(
        file, DISCORD_TOKEN=' "Bot a.b.c"\r', RAILTRACKS_SHARDS="2 - 4", RAILTRACKS_DATABASE=""
    )
    assert (config.token, config.shards, config.database) == ("a.b.c", (2, 3, 4), "file.db")
    assert "a.b.c" not in repr(config)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("databse = 'x'", "Did you mean database?"),
        ("discord_token = sec.ret", "line 1"),
        ("discord_token = ['sec.ret']", "DISCORD_TOKEN"),
        ("web_port = 70000", "RAILTRACKS_WEB_PORT"),
        ("public_url = 'example.org'", "https://"),
        ("gateway_url = 'http://127.0.0.1'", "wss://"),
        ("shards = '0-3'", "below shard_count"),
        ("log_level = 'loud'", "'debug'"),
    ],
)
def test_a_bad_setting_is_named(load, line, cause):
    with pytest.raises(HostError) as refusal:
        load(line.encode())
    assert cause in str(refusal.value) and "sec.ret" not in str(refusal.value)
