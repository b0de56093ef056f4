"""The files in deploy/, and compose.yaml, as the real programs read them."""

import json
import shutil
import ssl
import subprocess
import sys
from pathlib import Path

import aiohttp
import pytest

from tests.bot.command import CLEAN
from tests.hosting.programs import program, server
from tests.hosting.waiting import free_port, until
from tests.passes import pass_from
from tests.standin import BotProcess

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def test_the_systemd_unit_is_sound_and_hardened(tmp_path):
    analyze, unit = program("systemd-analyze"), tmp_path / "railtracks-bot.service"
    text = (ROOT / "deploy" / unit.name).read_text()
    unit.write_text(text.replace("/opt/railtracks/bin/railtracks-bot", sys.executable))
    verified = run(analyze, "verify", unit)
    assert verified.returncode == 0 and unit.name not in verified.stderr, verified.stderr
    exposure = run(analyze, "security", "--offline=true", "--threshold=20", unit)
    assert exposure.returncode == 0, exposure.stdout + exposure.stderr


def services(folder, *settings):
    plugin = shutil.which("docker") and run("docker", "compose", "version").returncode == 0
    compose = ["docker", "compose"] if plugin else [program("docker-compose")]
    shutil.copy(ROOT / "compose.yaml", folder)
    (folder / ".env").write_text("\n".join(["DISCORD_TOKEN=a.b.c", *settings]))
    ran = run(*compose, "config", "--format", "json", cwd=folder, env=CLEAN)
    assert (ran.returncode, ran.stderr) == (0, "")
    return json.loads(ran.stdout)["services"]


def test_compose_runs_only_the_bot_by_default_and_passes_it_every_setting(tmp_path):
    ((name, bot),) = services(tmp_path, "RAILTRACKS_LOG_LEVEL=debug").items()
    assert name == "bot" and "ports" not in bot
    assert bot["environment"]["RAILTRACKS_LOG_LEVEL"] == "debug"


def test_compose_profiles_add_caddy_and_postgresql(tmp_path):
    url = "https://rail.example.org"
    settings = (
        "COMPOSE_PROFILES=caddy,postgres",
        "PGPASSWORD=p@ss",
        f"RAILTRACKS_PUBLIC_URL={url}/",
    )
    found = services(tmp_path, *settings)
    assert found["postgres"]["environment"]["POSTGRES_PASSWORD"] == "p@ss"
    assert found["bot"]["environment"]["PGPASSWORD"] == "p@ss" and "ports" not in found["postgres"]
    (tmp_path / "caddy").write_text('#!/bin/sh\necho "$BOARD_ADDRESS $BOT_ADDRESS"')
    (tmp_path / "caddy").chmod(0o755)
    command = [word.replace("$$", "$") for word in found["caddy"]["command"]]
    env = found["caddy"]["environment"] | {"PATH": f"{tmp_path}:/bin"}
    assert run(*command, env=env).stdout == f"{url} bot:8080\n"


@pytest.mark.slow
async def test_the_board_is_played_through_caddy(discord, tmp_path):
    caddy, outer, inner = program("caddy"), free_port(), free_port()
    url = f"https://127.0.0.1:{outer}"
    # Loopback only, with a certificate from an authority that only this test trusts.
    options = "admin off|default_bind 127.0.0.1|local_certs|skip_install_trust"
    options += "|auto_https disable_redirects"
    lines = ["{", *options.split("|"), "}", f"import {ROOT / 'deploy/Caddyfile'}"]
    (tmp_path / "Caddyfile").write_text("\n".join(lines))
    proxy = {"BOARD_ADDRESS": url, "BOT_ADDRESS": f"127.0.0.1:{inner}"}
    proxy |= dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    env = {"RAILTRACKS_PUBLIC_URL": url, "RAILTRACKS_WEB_PORT": str(inner)}
    async with (
        server(caddy, "run", port=outer, cwd=tmp_path, env=proxy),
        BotProcess(discord, env=env),
    ):
        await until(lambda: list(tmp_path.glob("caddy/certificates/**/*.json")))
        authority = tmp_path / "caddy/pki/authorities/local/root.crt"
        board = await discord.player().command("railtracks today", level="easy")
        link = next(part["url"] for part in board.message.parts if "url" in part)
        address = link.partition("#")[0]
        assert address == f"{url}/"
        connector = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=authority))
        async with aiohttp.ClientSession(url, connector=connector, raise_for_status=True) as http:
            ticket = await pass_from(link, http)
            assert "<title>" in await (await http.get("/")).text()
            async with http.ws_connect("/api/push") as pushed:
                await pushed.send_json({"pass": ticket})
                assert (await pushed.receive_json(timeout=30))["hints"] == 0
                hint = {"action": {"do": "hint"}, "tab": "a", "number": 0}
                headers = {"Authorization": f"Bearer {ticket}"}
                await http.post("/api/game/action", json=hint, headers=headers)
                assert (await pushed.receive_json(timeout=30))["hints"] == 1
        assert "Hint 1 of 3" in (await board.later()).text
