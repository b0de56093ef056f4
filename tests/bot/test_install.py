"""The package, installed away from the checkout."""

import asyncio
import json
import shutil
import site
import subprocess
import sys
from pathlib import Path

import aiohttp
import pytest

from railtracks_engine.formats import read_puzzle
from railtracks_engine.solver import only_solution
from tests.activity.test_in_a_browser import Framed
from tests.bot.command import CLEAN, railtracks
from tests.bot.fakes import typed
from tests.browser import chromium, missing
from tests.standin import BotProcess, StandIn
from tests.web.demo_tab import DemoTab

ROOT = Path(__file__).parents[2]
SHIPPED = ("bot", "engine", "renderer", "pyproject.toml", "README.md", "LICENSE", ".gitignore")
SHIPPED += ("hatch_build.py", "package.json", "package-lock.json")


@pytest.fixture(autouse=True)
def away_from_the_checkout(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delitem(CLEAN, "PYTHONPATH", raising=False)


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def install(folder, source):
    """Into a new environment, which borrows this one's dependencies but not its checkout."""
    pip = (sys.executable, "-m", "pip")
    offline = ("--no-deps", "--no-build-isolation", "--no-index")
    copy = folder / "source"
    copy.mkdir()
    for name in SHIPPED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, copy / name)
    for bundled in copy.rglob("discord-sdk.mjs"):
        bundled.unlink()
    if source == "wheel":
        run(*pip, "wheel", *offline, "./source", cwd=folder, env=CLEAN | {"PATH": str(folder)})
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
async def test_a_wheel_built_without_npm_runs_the_bot_and_serves_the_page(tmp_path):
    command = await asyncio.to_thread(install, tmp_path, "wheel")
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
            for path in ("/", "/main.js", "/assets/Lexend-Regular.woff2"):
                assert len(await (await http.get(path, raise_for_status=True)).read()) > 1000
            assert (await http.post("/api/guest/game", json={"level": "easy"})).status == 200
    finally:
        web.terminate()
    assert await web.wait() == 0


@pytest.mark.slow
async def test_an_install_from_a_git_url_plays_a_daily_in_the_activity(tmp_path):
    if not shutil.which("npm"):
        missing("npm is not installed")
    command = await asyncio.to_thread(install, tmp_path, "git")
    demo = await asyncio.create_subprocess_exec(
        command, "demo", cwd=tmp_path, env=CLEAN, stdout=subprocess.PIPE
    )
    try:
        await demo.stdout.readline()
        address = (await demo.stdout.readline()).decode().split()[-1]
        async with chromium() as browser:
            page = await browser.new_page()
            page.set_default_timeout(60_000)
            await DemoTab(page).open(address)
            host = await page.get_by_role("link", name="open the Activity").get_attribute("href")
            answers = []
            page.on("response", lambda answer: "/api/game" in answer.url and answers.append(answer))
            await page.goto(f"{host}?as=You")
            activity = Framed(page)
            await activity.frame.locator("#A1").wait_for()
            puzzle = read_puzzle(json.dumps((await answers[0].json())["puzzle"]))
            await activity.drag(typed(only_solution(puzzle)))
            await activity.shows("points", "#result.won")
    finally:
        demo.terminate()
    assert await demo.wait() == 0
