import os
import tomllib
from pathlib import Path
from unittest.mock import Mock

import pytest

from railtracks_bot.cli import main
from railtracks_bot.config import Config, HostError, load_config, near_misses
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
    assert tomllib.loads(EXAMPLE).keys() == Config.model_fields.keys()
    assert load(EXAMPLE.replace("\n", "\r\n").encode(encoding)).model_dump() == dict(Config())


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
        ("web_port = -1", "greater than or equal to 0"),
        ("backups_kept = 1.5", "integer"),
        ("backups_kept = 'all'", "integer"),
        ("backups_kept = nan", "finite number"),
        ("database = ' '", "at least 1 character"),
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["é.db", "C:/Users/Zoë/Größe.db", "€.db", "abcd"])
def test_accents_survive_any_editor(load, encoding, name):
    assert load(f"database = “{name}”".encode(encoding)).database == name


@pytest.mark.parametrize("data", ["DISCORD_TOKEN=a.b.c".encode("utf-16-le"), b"\x81\x8d\x8f\x90"])
def test_a_file_that_is_no_text_is_refused(load, data):
    with pytest.raises(HostError, match="Save it as UTF-8"):
        load(dotenv=data)


def test_a_config_made_in_code_reads_no_variable(load):
    assert load(DISCORD_TOKEN="a.b.c", RAILTRACKS_GUESTS="yes").guests
    assert (Config().token, Config().guests) == ("", False)


@pytest.mark.parametrize(
    ("variable", "meant", "others"),
    [
        ("TOKEN", "DISCORD_TOKEN", {}),
        ("DISCORD_BOT_TOKEN", "DISCORD_TOKEN", {}),
        ("DATABASE_URL", "RAILTRACKS_DATABASE", {}),
        ("DATABASE_URL", "RAILTRACKS_DATABASE", {"RAILTRACKS_DATABASE": "/data/railtracks.db"}),
        ("PORT", "RAILTRACKS_WEB_PORT", {"RAILTRACKS_PUBLIC_URL": "https://rail.example.org"}),
        ("TOKEN", None, {"DISCORD_TOKEN": "a.b.c"}),
        ("DATABASE_URL", None, {"RAILTRACKS_DATABASE": "postgresql://host/ours"}),
        ("PORT", None, {}),
        ("RAILTRACKS_TEST_POSTGRES", None, {}),
    ],
)
def test_a_near_miss_is_named_and_not_used(load, variable, meant, others):
    expected = [f"{variable} is set, but I do not read it. Did you mean {meant}?"] if meant else []
    for place in ({variable: "sec://ret"}, {"dotenv": f"{variable}=sec://ret".encode()}):
        config = load(**place, **others)
        assert list(near_misses(config)) == expected
        assert "sec://ret" not in config.model_dump().values()


def test_a_slip_in_the_environment_is_named(load):
    (warning,) = near_misses(load(RAILTRACKS_BACKUP_KEPT="3"))
    assert "RAILTRACKS_BACKUPS_KEPT" in warning
