"""`railtracks-bot demo`, played in a browser as a newcomer would."""

import asyncio
import json
import re
import subprocess
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path

import pytest
from playwright.async_api import expect

from railtracks_engine.formats import puzzle_to_json
from tests.bot.command import CLEAN, COMMAND
from tests.bot.fakes import typed
from tests.samples import BLANK
from tests.web.demo_tab import PATIENCE, DemoTab

ROOT = Path(__file__).parents[2]
PAGES = ["playing", "typing", "railz", "together", "admins", "privacy"]
PASTED = json.dumps(puzzle_to_json(BLANK))


@pytest.fixture
async def demo(tab, tmp_path):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = await asyncio.create_subprocess_exec(
        *COMMAND, "demo", cwd=tmp_path, env=CLEAN, **pipes
    )
    try:
        await process.stdout.readline()
        demo = DemoTab(tab.page)
        await demo.open((await process.stdout.readline()).decode().split()[-1])
        yield demo
    finally:
        process.terminate()
        _, complaints = await process.communicate()
    assert (process.returncode, complaints.decode()) == (0, "")


@pytest.mark.slow
async def test_a_game_is_typed_and_dragged_on_one_board(demo, new_tab):
    await demo.shows("sample data")
    await demo.shows(f"{datetime.now(UTC):%-m/%-d/%y}")
    await demo.say("/railtracks today hard")
    puzzle, line = await demo.puzzle()
    steps = (pair for pair in pairwise(line) if puzzle.pieces.keys().isdisjoint(pair))
    cell, onto = next(steps)
    assert f"Laid {cell} → {onto}" in await demo.say(f"/move {cell} {cell.side_towards(onto)}")
    assert "Hint 1 of 3" in await demo.say("/hint")
    await demo.say("/undo")
    board = demo.page.get_by_role("link", name="Open board")
    await expect(board).to_have_count(1)
    browser = await new_tab()
    await browser.open(await board.get_attribute("href"))
    await browser.drag(typed(line))
    await demo.shows("Solved!")
    assert re.search(r"\(you\) · 285", await demo.say("/leaderboard today"))
    assert "Ada (sample)" in await demo.say("/leaderboard all time")


@pytest.mark.slow
async def test_the_page_follows_taps_menus_and_mistakes(demo):
    await demo.press("Play Easy")
    await expect(demo.last.get_by_role("img")).to_be_in_viewport()
    await demo.press("🧰 Tools")
    for _ in range(2):
        await demo.pick("More…", "Give up")
        await demo.press("Keep playing")
    await demo.page.get_by_label("Message", exact=True).fill("/hint")
    await demo.page.keyboard.press("Enter")
    await demo.shows("Hint 1 of 3")
    assert "not “hrad”" in await demo.say("/railtracks today hrad")
    assert "is off this server's" in await demo.say("/railtracks-admin remove @Bruno")
    await expect(demo.messages.filter(has_text="hrad")).to_have_count(0)
    await demo.become("A friend")
    assert "Manage Server" in await demo.say("/railtracks-admin pause")
    await demo.say("/railtracks custom " + PASTED)
    await expect(demo.last.get_by_role("button", name="Hint")).to_be_visible()


@pytest.mark.slow
async def test_the_two_members_race_and_finish_the_shared_board(demo):
    race = demo.messages.filter(has_text="Easy race").first
    await demo.press("Start", race)
    _, line = await demo.puzzle()
    await demo.say(f"/path {typed(line)}")
    await expect(race).to_contain_text(re.compile("🥇 You.*🥈 A friend"), timeout=PATIENCE)
    board = demo.messages.filter(has_text="Shared 7×7").first
    await demo.become("A friend")
    await demo.press("Join", board)
    _, line = await demo.puzzle()
    await demo.say(f"/move {typed(line)}")
    await expect(board).to_contain_text("Solved together!", timeout=PATIENCE)
    assert "Chiyo (sample)" in await demo.say("/leaderboard level:races")


@pytest.mark.slow
async def test_the_sample_data_has_a_league_a_challenge_and_a_report(demo):
    assert "best 5 days count" in await demo.say("/leaderboard")
    await expect(demo.last.get_by_role("img", name="Division")).to_be_visible()
    await demo.say("/railtracks-admin report")
    await expect(demo.last.get_by_role("img", name="Players: 18")).to_be_visible()
    await demo.press("Start", demo.messages.filter(has_text="challenge").first)
    _, line = await demo.puzzle()
    assert "Solved!" in await demo.say(f"/path {typed(line)}")


def documented_commands():
    paths = [ROOT / "README.md", *(ROOT / "docs" / f"{name}.md" for name in PAGES)]
    text = "\n".join(path.read_text() for path in paths if path.exists())
    found = re.findall(r"`(/[a-z][^`]*)`|^(/[a-z].*)$", text, re.MULTILINE)
    return list(dict.fromkeys(" ".join((inline or block).split()) for inline, block in found))


@pytest.mark.slow
async def test_every_command_in_the_docs_is_answered(demo):
    """The bot answers each, unless the docs only name it: then the demo says what it needs."""
    commands = documented_commands()
    assert len(commands) > 20
    for command in commands:
        before = await demo.last.get_attribute("data-message-id")
        answer = await demo.say(command)
        if await demo.page.get_by_role("dialog").is_visible():
            await demo.press("Cancel")
            continue
        assert await demo.last.get_attribute("data-message-id") > before, command
        # An answer that was deferred stands above a message that its command posted.
        shown, own = demo.last, demo.messages.filter(has_text="You used /").last
        if await own.count() and await own.get_attribute("data-message-id") > before:
            shown, answer = own, await own.inner_text()
        await expect(shown).to_be_in_viewport()
        incomplete = rf"{command} needs \w+|Follow {command} with"
        assert "You used /" in answer or re.search(incomplete, answer), f"{command}: {answer}"
        assert "went wrong" not in answer, command
