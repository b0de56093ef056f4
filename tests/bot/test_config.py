import os
import tomllib
from pathlib import Path
from unittest.mock import Mock

import pytest

from railtracks_bot.cli import main
from railtracks_bot.config import Config, HostError, load_config
from tests.bot.command import CLEAN

EXAMPLE = (Path(__file__).parents[2] / "config.example.toml").read_text("utf-8")


@pytest.fixture
def load(tmp_path, monkeypatch):
    def load(file=b"", dotenv=b"", **env):
        monkeypatch.setattr(os, "environ", CLEAN | env)
        monkeypatch.chdir(tmp_path)
        Path("config.toml").write_bytes(file)
        Path(".env").write_bytes(dotenv)
        return load_config()

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_example_has_every_setting_at_its_default(load, encoding):
    assert tomllib.loads(EXAMPLE).keys() == vars(Config()).keys()
    assert load(EXAMPLE.replace("\n", "\r\n").encode(encoding)) == load()


def test_the_environment_overrides_the_file(load):
    file = 'DISCORD_TOKEN = “in.file”\ndatabase = "file.db"\nshard-count = 8\nshards = 1'.encode()
    assert (load(file).token, load(file).shards) == ("in.file", (1,))
    config = load(
        file, DISCORD_TOKEN=' "Bot a.b.c"\r', RAILTRACKS_SHARDS="2 - 4", RAILTRACKS_DATABASE=""
    )
    assert (config.token, config.shards, config.database) == ("a.b.c", (2, 3, 4), "file.db")
    assert "a.b.c" not in repr(config)


def test_ctrl_c_while_the_bot_starts_is_no_crash(monkeypatch):
    monkeypatch.setattr("sys.argv", ["railtracks-bot", "run"])
    monkeypatch.setattr("railtracks_bot.cli.host.at_terminal", Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(SystemExit, match="130"):
        main()


@pytest.mark.parametrize("written", ["8081", "8_081", "8081.0", "' 8081 '", "'“8081”'"])
def test_a_number_may_be_written_as_text(load, written):
    assert load(f"web_port = {written}".encode()).web_port == 8081
    assert load(railtracks_web_port=written).web_port == 8081


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("databse = 'x'", "Did you mean database?"),
        ("discord_token = sec.ret", "line 1"),
        ("discord_token = ['sec.ret']", "DISCORD_TOKEN"),
        ("web_port = 70000", "RAILTRACKS_WEB_PORT"),
        ("web_port = -1", "from 0 to 65535"),
        ("backups_kept = 1.5", "whole number"),
        ("backups_kept = 'all'", "whole number"),
        ("backups_kept = nan", "whole number"),
        ("database = ' '", "empty"),
        ("web_host = 127", "in quotes"),
        ("shards = [-1]", "RAILTRACKS_SHARDS"),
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_dotenv_file_stands_between_the_two(load, encoding):
    lines = [
        "# for Compose too",
        "export DISCORD_TOKEN = a.b.c # mine",
        "railtracks_database='postgresql://me:${x}`@host/name'",
        "RAILTRACKS_WEB_PORT=2",
        "RAILTRACKS_LOG_LEVEL=",
        "RAILTRACKS_TEST_POSTGRES=other",
        "COMPOSE_PROFILES: not ours",
    ]
    file = b"token = 'in.file'\nweb_port = 1\nlog_level = 'error'"
    config = load(file, "\r\n".join(lines).encode(encoding), RAILTRACKS_WEB_PORT="3")
    assert (config.token, config.web_port, config.log_level) == ("a.b.c", 3, "error")
    assert config.database == "postgresql://me:${x}`@host/name"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A=1\n\nDISCORD_TOKEN: sec.ret", "Line 3 of .env"),
        ('DISCORD_TOKEN="sec.ret', "Line 1 of .env"),
        ("RAILTRACKS_DATABSE=sec.ret", "Did you mean database?"),
    ],
)
def test_a_bad_line_in_dotenv_is_named(load, text, cause):
    with pytest.raises(HostError) as refusal:
        load(dotenv=text.encode())
    assert cause in str(refusal.value) and "sec.ret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r'"C:\bots\rail.db"', r"C:\bots\rail.db"),
        (r'"C:\Users\Zoë\new.db" # here', r"C:\Users\Zoë\new.db"),
        (r'"C:\\bots\\rail.db"', r"C:\bots\rail.db"),
        (r"'C:\bots\rail.db'", r"C:\bots\rail.db"),
        (r"“\\nas\bots\rail.db”", r"\\nas\bots\rail.db"),
        ('"D:\\backups\\"', "D:\\backups\\"),
    ],
)
def test_windows_paths_mean_what_they_say(load, written, meant):
    assert load(f"database = {written}".encode()).database == meant
    assert load(dotenv=f"RAILTRACKS_DATABASE={written}".encode()).database == meant


def test_tomls_own_escapes_still_work(load):
    assert load(rb'database = "caf\u00e9.db"').database == "café.db"


@pytest.mark.parametrize("pasted", ["`a.b.c`", "```a.b.c```", "“a.b.c”", "‘a.b.c’", '"`a.b.c`"'])
def test_a_token_in_any_quotes(load, pasted):
    assert load(DISCORD_TOKEN=pasted).token == "a.b.c"
    assert load(dotenv=f"DISCORD_TOKEN={pasted}".encode()).token == "a.b.c"
    assert load(f"discord_token = {pasted}".encode()).token == "a.b.c"
