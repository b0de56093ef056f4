"""The package, installed away from the checkout."""

import asyncio
import shutil
import site
import subprocess
import sys
from pathlib import Path

import aiohttp
import pytest

from tests.bot.command import CLEAN, railtracks
from tests.standin import BotProcess, StandIn

ROOT = Path(__file__).parents[2]
SHIPPED = ("bot", "engine", "renderer", "pyproject.toml", "README.md", "LICENSE", ".gitignore")


@pytest.fixture(autouse=True)
def away_from_the_checkout(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delitem(CLEAN, "PYTHONPATH", raising=False)


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


def install(folder, source):
    """Into a new environment, which borrows this one's dependencies but not its checkout."""
    pip = (sys.executable, "-m", "pip")
    offline = ("--no-deps", "--no-build-isolation", "--no-index")
    copy = folder / "source"
    copy.mkdir()
    for name in SHIPPED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, copy / name)
    if source == "wheel":
        run(*pip, "wheel", *offline, "./source", cwd=folder)
        (wanted,) = folder.glob("*.whl")
    else:
        git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org")
        for step in (
            ["init"],
            ["add", "."],
            ["commit", "--no-gpg-sign", "--no-verify", "-m", "Copy"],
        ):
            run(*git, *step, cwd=copy)
        wanted = f"git+{copy.as_uri()}"
    run(sys.executable, "-m", "venv", "--without-pip", "env", cwd=folder)
    (packages,) = folder.glob("env/lib/*/site-packages")
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    python = folder / "env/bin/python"
    run(python, "-m", "pip", "install", "--ignore-installed", *offline, wanted, cwd=folder)
    shutil.rmtree(copy)
    where = run(python, "-c", "import railtracks_bot as it; print(it.__file__)", cwd=folder)
    assert where.startswith(str(packages))
    return str(folder / "env/bin/railtracks-bot")


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
async def test_it_runs_the_bot_draws_a_board_and_serves_the_page(tmp_path, source):
    command = await asyncio.to_thread(install, tmp_path, source)
    async with StandIn(lenient=True) as discord, BotProcess(discord, command=[command, "run"]):
        board = await discord.player().command("railtracks today", level="easy")
        german = await discord.player().speaking("de").command("railtracks settings")
    assert "Einstellungen" in german.message.text
    assert board.message.uploads[0].data.startswith(b"\x89PNG")
    assert "solve" in (await railtracks("--help", cwd=tmp_path, command=[command])).out

    web = await asyncio.create_subprocess_exec(
        command, "web", "--port", "0", cwd=tmp_path, env=CLEAN, stdout=subprocess.PIPE
    )
    try:
        url = (await web.stdout.readline()).decode().split()[-1]
        assert url.startswith("http://127.0.0.1:")
        async with aiohttp.ClientSession(url) as http:
            for path in ("/", "/main.js", "/Lexend-Regular.ttf"):
                assert len(await (await http.get(path, raise_for_status=True)).read()) > 1000
            assert (await http.post("/api/guest", json={"level": "easy"})).status == 200
    finally:
        web.terminate()
    assert await web.wait() == 0
