"""The demo's page, with what a member can do there."""

import re

from playwright.async_api import TimeoutError as PageTimeoutError
from playwright.async_api import expect

from railtracks_engine.grid import Cell, Side
from railtracks_engine.puzzle import Puzzle, Terminal
from railtracks_engine.solver import only_solution

PATIENCE = 10_000
"""Milliseconds, with room for a busy machine. Waiting out the puzzle worker takes twice that."""
_LOADING = 60_000  # the whole week's pictures
_SIDES = {"left of": Side.LEFT, "right of": Side.RIGHT, "above": Side.UP, "below": Side.DOWN}


class DemoTab:
    def __init__(self, page):
        self.page = page
        self.messages = page.get_by_role("log").get_by_role("article")
        self.last = self.messages.last

    async def open(self, url, height=844):
        await self.page.set_viewport_size({"width": 390, "height": height})
        await self.page.goto(url)
        await self.last.wait_for(timeout=_LOADING)
        await self.settled(_LOADING)

    async def settled(self, patience=PATIENCE):
        await self.page.wait_for_function("() => window.simcordPreview.ready", timeout=patience)

    async def say(self, text):
        """Gives the answer's text. A command that opens a form is answered by that form."""
        await self.settled()
        box = self.page.get_by_label("Message", exact=True)
        await box.fill(text)
        await self.page.get_by_role("button", name="Send", exact=True).click()
        await expect(box).to_have_value("", timeout=PATIENCE)
        await self.settled()
        form = self.page.get_by_role("dialog")
        return await (form if await form.is_visible() else self.last).inner_text()

    async def press(self, label, message=None):
        await self.settled()
        await (message or self.page).get_by_role("button", name=label, exact=True).last.click()
        await self.settled()

    async def in_sight(self, part):
        """Checks that all of it shows in the channel, with no scrolling."""
        await expect(part).to_be_in_viewport(ratio=0.99, timeout=PATIENCE)

    async def tap(self, control):
        """Unlike `press`, it never scrolls. Gives the box where the control was."""
        await self.settled()
        await self.in_sight(control)
        box = await control.bounding_box()
        async with self.page.expect_response(re.compile("action")):
            await self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        await self.settled()
        return box

    async def pick(self, menu, option):
        for tries_left in reversed(range(4)):
            await self.settled()
            await self.last.locator(".select-trigger", has_text=menu).click()
            try:
                await self.page.get_by_role("option", name=option).click(timeout=5000)
                break
            except PageTimeoutError:  # the page closes a menu when it scrolls or redraws
                if not tries_left:
                    raise
        await self.settled()

    async def become(self, name):
        await self.page.get_by_label("Viewing as").select_option(label=name)
        await self.settled(_LOADING)

    async def shows(self, text):
        await expect(self.last).to_contain_text(text, timeout=PATIENCE)

    async def puzzle(self):
        """The latest board's, and its line, read as a screen reader's user would have to."""
        picture = self.page.get_by_role("img", name=re.compile(r"\bA is ")).last
        said = await picture.get_attribute("alt")
        counts = re.findall(r": (\d[\d, ]+)\.", said)[:2]
        cols, rows = (tuple(map(int, each.split(", "))) for each in counts)
        places = re.findall(rf"is ({'|'.join(_SIDES)}) ([A-L]\d+)", said)
        a, b = (Terminal(Cell.named(cell), _SIDES[side]) for side, cell in places)
        pieces = re.findall(r"([A-L]\d+) (\w+)-(\w+)", said)
        fixed = frozenset((Cell.named(cell), frozenset(map(Side, ends))) for cell, *ends in pieces)
        puzzle = Puzzle(cols, rows, a, b, fixed)
        return puzzle, only_solution(puzzle)
