"""`init`, `--version` and `doctor`, as real commands."""

import asyncio
import os
import shlex
import sys
import termios
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as LoopbackServer

from railtracks_bot.config import Config
from railtracks_bot.extras import needs_extra
from railtracks_bot.play.keys import Keys
from railtracks_bot.service.doctor import findings
from railtracks_bot.store.database import Database
from tests.bot.command import CLEAN, COMMAND, aimed_at, railtracks
from tests.hosting.waiting import free_port, until


def no_token(discord):
    return aimed_at(discord) | {"DISCORD_TOKEN": ""}


async def test_version(tmp_path):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    ran = await railtracks("--version", cwd=tmp_path)
    assert ran == (0, f"railtracks-bot {project['version']}\n", "")


@pytest.mark.slow
async def test_init_saves_only_a_good_token_and_keeps_the_other_lines(discord, tmp_path):
    file, before = tmp_path / ".env", "# mine\nDISCORD_TOKEN=old\nCOMPOSE_PROFILES=caddy\n"
    file.write_text(before)
    where = {"cwd": tmp_path} | no_token(discord)
    assert (await railtracks("init", stdin=b"wr.on.g\n", **where)).refused("Nothing was saved")
    assert file.read_text() == before
    ran = await railtracks("init", stdin=f" `{discord.token}`\r\n".encode(), **where)
    assert ran.status == 0 and "oauth2/authorize?client_id=" in ran.out
    assert "drag track" in ran.out and "RAILTRACKS_PUBLIC_URL" in ran.out
    assert discord.token not in ran.out + ran.err and discord.gateway.logins == 0
    assert file.read_text() == before.replace("old", discord.token)
    assert file.stat().st_mode & 0o777 == 0o600 and list(tmp_path.iterdir()) == [file]
    assert (await railtracks("doctor", **where)).status == 0


async def test_init_writes_the_named_settings_file(discord, tmp_path):
    where = {"cwd": tmp_path, "RAILTRACKS_CONFIG": "mine.toml"} | no_token(discord)
    assert (await railtracks("init", stdin=discord.token.encode(), **where)).status == 0
    assert tomllib.loads((tmp_path / "mine.toml").read_text()) == {"discord_token": discord.token}


@pytest.mark.slow
async def test_run_at_a_terminal_asks_for_the_token_and_starts(discord, tmp_path):
    keyboard, terminal = os.openpty()
    os.set_blocking(keyboard, False)
    screen = bytearray()

    def shows(text, times=1):
        with suppress(BlockingIOError):
            screen.extend(os.read(keyboard, 4096))
        return screen.decode().count(text) >= times

    def echoes():
        return termios.tcgetattr(terminal)[3] & termios.ECHO

    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    process = await asyncio.create_subprocess_exec(
        *COMMAND,
        "run",
        cwd=tmp_path,
        env=CLEAN | no_token(discord),
        start_new_session=True,
        **streams,
    )
    try:
        await until(lambda: shows("now?"))
        os.write(keyboard, b"\n")
        for times, token in enumerate(("wr.on.g", discord.token), 1):
            # The question comes first, and turning the echo off throws away what has been typed.
            await until(lambda times=times: shows("hidden)", times) and not echoes())
            os.write(keyboard, f"{token}\n".encode())
        await until(lambda: shows("Connected"))
    finally:
        process.terminate()
        status = await process.wait()
        os.close(keyboard)
        os.close(terminal)
    assert status == 0 and b"Copy it again" in screen and discord.token.encode() not in screen


async def test_doctor_checks_that_the_public_address_reaches_this_bot(tmp_path):
    database_url = str(tmp_path / "railtracks.db")
    async with Database.open(database_url) as database:
        ours = await Keys.load(database)

    async def identity(request):
        keys = ours if request.match_info["whose"] == "ours" else Keys(b"another")
        return web.json_response({"proof": keys.sign("identity", request.query["challenge"])})

    async def finding(url):
        config = Config(database=database_url, public_url=url)
        return [each async for each in findings(config)][-1]

    app = web.Application()
    app.router.add_get("/{whose}/api/identity", identity)
    async with LoopbackServer(app) as site:
        url = f"http://127.0.0.1:{site.port}"
        assert await finding(f"{url}/ours") == (True, f"{url}/ours reaches this bot.")
        for wrong, cause in [
            (f"{url}/theirs", "another railtracks-bot"),
            (url, "status 404"),
            (f"http://127.0.0.1:{free_port()}", "cannot be reached"),
        ]:
            good, text = await finding(wrong)
            assert not good and cause in text


@pytest.mark.parametrize(
    ("extra", "package"), [("demo", "simcord"), ("postgres", "asyncpg"), ("metrics", "prometheus")]
)
def test_the_advice_for_an_extra_needs_no_checkout(extra, package):
    *pip, wanted = shlex.split(needs_extra("That", extra).partition("with: ")[2])
    assert pip == [sys.executable, "-m", "pip", "install"] and wanted.startswith(package)


async def test_a_token_under_another_name_is_pointed_out(discord, tmp_path):
    ran = await railtracks("run", cwd=tmp_path, DISCORD_BOT_TOKEN="a.b.c", **no_token(discord))
    assert ran.status == 2 and "DISCORD_BOT_TOKEN is set" in ran.err and "a.b.c" not in ran.err
