"""A browser tab, with the gestures of a player."""

import asyncio

from playwright.async_api import expect


class Tab:
    def __init__(self, page, devtools):
        self.page, self._devtools = page, devtools

    async def open(self, url):
        await self.page.goto(url)
        await self.page.locator("#A1").wait_for()

    async def centre(self, cell):
        box = await self.page.locator(f"#{cell}").bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    async def drag(self, cells, by="mouse", hold=0, release=True):
        """One jump from cell to cell, however far apart. One cell alone is a tap."""
        await self.page.evaluate("scrollTo(0, 0)")
        first, *rest = [await self.centre(cell) for cell in cells.split()]
        if by == "mouse":
            await self.page.mouse.move(**first)
            await self.page.mouse.down()
        else:
            await self._touch("touchStart", first)
        await asyncio.sleep(hold)
        for point in rest:
            await (
                self.page.mouse.move(**point) if by == "mouse" else self._touch("touchMove", point)
            )
        if release:
            await (self.page.mouse.up() if by == "mouse" else self._touch("touchEnd"))

    async def keys(self, keys):
        for key in keys.split():
            await self.page.keyboard.press(key)

    async def press(self, label):
        await self.page.get_by_role("button", name=label, exact=True).last.click()

    async def shows(self, text):
        await expect(self.page.locator("main")).to_contain_text(text, timeout=15_000)

    async def holds(self, cell, words):
        """As a screen reader would say it."""
        said = self.page.locator(f"#{cell}[aria-label^='{cell}: {words};']")
        await expect(said).to_be_attached(timeout=15_000)

    async def saved(self):
        """Waits until the server has answered everything."""
        unsent = self.page.evaluate
        async with asyncio.timeout(20):
            for _ in range(1000):
                if await unsent("!Object.keys(localStorage).some((k) => k.includes('unsent'))"):
                    return
                await asyncio.sleep(0.02)

    async def _touch(self, kind, *points):
        event = {"type": kind, "touchPoints": list(points)}
        await self._devtools.send("Input.dispatchTouchEvent", event)
