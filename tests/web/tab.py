"""A browser tab, with the gestures of a player."""

import asyncio
import json
from itertools import count
from urllib.parse import parse_qsl

from playwright.async_api import expect

WORKS_OFFLINE = """navigator.serviceWorker.controller &&
  Object.keys(localStorage).filter((key) => key.startsWith("railtracks view")).length >= 5"""
_ALL_SENT = "!Object.keys(localStorage).some((key) => key.includes('unsent'))"
# All in one turn of the page, so that nothing but the gesture comes between the two readings.
_GESTURE = """(words) => {
  const board = document.querySelector("#board");
  const hint = document.querySelector(".toolbar .primary");
  const read = () => [...board.querySelectorAll(".square")].map((cell) => cell.ariaLabel);
  const press = (name) =>
    [...document.querySelectorAll("button")]
      .findLast((each) => (each.ariaLabel ?? each.innerText.split('\\n')[0]) === name).click();
  const point = (type, cell) => {
    const { x, y, width } = document.getElementById(cell).getBoundingClientRect();
    const at = { clientX: x + width / 2, clientY: y + width / 2, pointerId: 1 };
    board.dispatchEvent(new PointerEvent(type, at));
  };
  const [before, busy] = [read(), hint.ariaBusy];
  if (/\\d/.test(words[0])) {
    words.forEach((cell, n) => point(n ? "pointermove" : "pointerdown", cell));
    point("pointerup", words.at(-1));
  } else words.forEach(press);
  return [before, read(), busy !== hint.ariaBusy];
}"""


class Tab:
    def __init__(self, page, devtools):
        self.page, self.devtools = page, devtools

    async def open(self, url):
        await self.page.goto("about:blank")  # or a change after the # would load nothing
        await self.page.goto(url)
        await self.page.locator("#A1").wait_for()

    async def centre(self, cell):
        box = await self.page.locator(f"#{cell}").bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    async def drag(self, cells, by="mouse", hold=0, release=True):
        """One jump from cell to cell, however far apart. One cell alone is a tap."""
        await self.page.evaluate("scrollTo(0, 0)")
        first, *rest = [await self.centre(cell) for cell in cells.split()]
        if by != "touch":
            await self.page.mouse.move(**first)
            await self.page.mouse.down(button="right" if by == "right" else "left")
        else:
            await self.touch("touchStart", first)
        await asyncio.sleep(hold)
        for point in rest:
            await (
                self.touch("touchMove", point) if by == "touch" else self.page.mouse.move(**point)
            )
        if release and by == "touch":
            await self.touch("touchEnd")
        elif release:
            await self.page.mouse.up(button="right" if by == "right" else "left")

    async def quickly(self, *words):
        """Drags through cells, or presses buttons in turn, in one call to the page.

        Gives the cells' labels before and after, and whether a hint was asked for.
        """
        return await self.page.evaluate(_GESTURE, list(words))

    async def labels(self):
        return (await self.quickly())[0]

    async def wait(self, clock, **length):
        """Moves the server's clock, and the browser's with it."""
        clock.advance(**length)
        await self.page.clock.set_fixed_time(clock())
        await self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    async def works_offline(self):
        """Waits until the page's files and the day's puzzles are in the browser."""
        await self.until(WORKS_OFFLINE)

    async def until(self, expression):
        async with asyncio.timeout(30):
            for _ in count():
                if await self.page.evaluate(f"(async () => Boolean(await ({expression})))()"):
                    return
                await asyncio.sleep(0.02)

    async def keys(self, keys):
        for key in keys.split():
            await self.page.keyboard.press(key)

    async def press(self, label):
        exact = label != "Hint"  # whose name goes on to say its cost
        await self.page.get_by_role("button", name=label, exact=exact).last.click()

    async def choose(self, label):
        """From the menu."""
        await self.press("More")
        await self.press(label)

    async def switch(self, label):
        """From the menu's settings."""
        await self.choose("Settings")
        await self.press(label)

    async def follow(self, label):
        await self.page.get_by_role("link", name=label, exact=True).last.click()

    async def shows(self, text):
        await expect(self.page.locator("main")).to_contain_text(text, timeout=15_000)

    async def holds(self, cell, words):
        """As a screen reader would say it."""
        said = self.page.locator(f"#{cell}[aria-label^='{cell}: {words};']")
        await expect(said).to_be_attached(timeout=15_000)

    async def shared(self, label="Share"):
        """Presses Share, and gives the text that the phone's share sheet gets."""
        await self.page.evaluate("() => { navigator.share = ({ text }) => (window.shared = text) }")
        await self.press(label)
        return await self.page.evaluate("window.shared")

    async def cursor(self):
        return await self.page.locator("#board").get_attribute("aria-activedescendant")

    async def saved(self):
        """Waits until the server has answered everything."""
        await self.until(_ALL_SENT)

    async def game(self):
        """A player's game, as the server gives it."""
        await self.saved()
        site, _, address = self.page.url.partition("#")
        asked = dict(parse_qsl(address))
        signed_in = await self.page.evaluate(
            f"localStorage['railtracks pass {asked.pop('player')}']"
        )
        headers = {"Authorization": f"Bearer {json.loads(signed_in)['pass']}"}
        answer = await self.page.request.get(f"{site}api/game", headers=headers, params=asked)
        return await answer.json()

    async def stored(self):
        """A player's board on the server, such as `A1-B1 oC2 xD3`."""
        game = await self.game()
        marks = [*(f"o{cell}" for cell in game["dots"]), *(f"x{cell}" for cell in game["empty"])]
        return " ".join([*game["joins"], *(f"w{wall}" for wall in game["walls"]), *marks])

    async def touch(self, kind, *points):
        event = {"type": kind, "touchPoints": list(points)}
        await self.devtools.send("Input.dispatchTouchEvent", event)
