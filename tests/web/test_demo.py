"""`railtracks-bot demo`, played in a browser as a newcomer would."""

import asyncio
import re
import subprocess
from itertools import pairwise

from playwright.async_api import expect

from railtracks_engine.grid import Cell, Side
from railtracks_engine.puzzle import Puzzle, Terminal
from railtracks_engine.solver import only_solution
from tests.bot.command import CLEAN, COMMAND
from tests.bot.fakes import typed

_SIDES = {"left of": Side.LEFT, "right of": Side.RIGHT, "above": Side.UP, "below": Side.DOWN}


def puzzle_in(alt_text):
    """Read as a screen reader's user would have to."""
    cols, rows = (tuple(map(int, n.split(", "))) for n in re.findall(r": (\d[\d, ]+)\.", alt_text))
    places = re.findall(rf"is ({'|'.join(_SIDES)}) ([A-H]\d)", alt_text)
    a, b = (Terminal(Cell.named(cell), _SIDES[side]) for side, cell in places)
    pieces = re.findall(r"([A-H]\d) (\w+)-(\w+)", alt_text)
    fixed = frozenset((Cell.named(cell), frozenset(map(Side, ends))) for cell, *ends in pieces)
    return Puzzle(cols, rows, a, b, fixed)


async def test_the_demo_plays_a_typed_game_and_its_board_link_works(tab, tmp_path):
    page = tab.page

    async def say(text, answer):
        await page.get_by_label("Message", exact=True).fill(text)
        if " " not in text:  # the page offers it from its list
            await page.get_by_role("option", name=text).first.click()
        await page.get_by_role("button", name=re.compile("^(Send|Run)")).click()
        await expect(page.get_by_role("log")).to_contain_text(answer, timeout=15_000)

    demo = await asyncio.create_subprocess_exec(
        *COMMAND, "demo", cwd=tmp_path, env=CLEAN, stdout=subprocess.PIPE
    )
    try:
        await demo.stdout.readline()
        await page.set_viewport_size({"width": 390, "height": 900})
        await page.goto((await demo.stdout.readline()).decode().split()[-1])
        hard = page.get_by_role("img", name=re.compile(r"^Hard\."))
        puzzle = puzzle_in(await hard.get_attribute("alt"))
        line = only_solution(puzzle)
        await say("/railtracks today hard", "The arrows draw from the cursor")
        cell, onto = next(pair for pair in pairwise(line) if puzzle.pieces.keys().isdisjoint(pair))
        await say(f"/move {cell} {cell.side_towards(onto)}", f"Laid {cell} → {onto}")
        for tier in (1, 2, 3):
            await say("/hint", f"Hint {tier} of 3")
        link = await page.get_by_role("link", name="Open board").get_attribute("href")
        await say(f"/path {typed(line)}", "Solved!")
        await say("/leaderboard", "(you) · 255")
        await tab.open(link)
        await tab.shows("255 points")
    finally:
        demo.terminate()
    assert await demo.wait() == 0
