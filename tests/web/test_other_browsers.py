"""A drag, a hint and a win in Firefox and in WebKit, and Firefox with no server."""

import asyncio

import pytest

from railtracks_bot.config import Config
from railtracks_bot.web.server import serving
from tests.web.other_browsers import firefox, webkit
from tests.web.tab import WORKS_OFFLINE

pytestmark = pytest.mark.slow


async def until(browser, expression):
    for _ in range(300):
        if await browser.evaluate(f"Boolean({expression})"):
            return
        await asyncio.sleep(0.1)
    pytest.fail(f"Never true: {expression}\n{await browser.evaluate('document.body.innerText')}")


async def shows(browser, text):
    await until(browser, f"document.body.textContent.includes({text!r})")


async def drag(browser, *selectors):
    """Over one element, it is a click."""
    moves = []
    for selector in selectors:
        find = f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()"
        box = await browser.evaluate(find)
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        moves.append({"type": "pointerMove", "x": x, "y": y, "duration": 0})
    down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
    steps = [moves[0], down, *moves[1:], up]
    await browser.perform([{"type": "pointer", "id": "mouse", "actions": steps}])


@pytest.mark.parametrize("start", [firefox, webkit])
async def test_a_drag_a_hint_and_a_win(site, games, tmp_path_factory, start):
    cells = [f"#{cell}" for cell in (await games.guest_solution(day="2026-01-02")).split()]
    async with start(tmp_path_factory.mktemp("browser")) as browser:
        await browser.goto(f"{site.url}/#day=2026-01-02")
        await shows(browser, "Easy #2")
        await drag(browser, *cells[:6])
        await until(browser, f"document.querySelector('{cells[4]}[aria-label*=\"track\"]')")
        await drag(browser, ".toolbar .primary")
        await shows(browser, "Hint 1 of")
        await drag(browser, *cells[5:])
        await shows(browser, "with 1 hint")
        await until(browser, "document.querySelector('.train')")
        await drag(browser, "[aria-label=Archive]")
        await shows(browser, "January 2026")


async def test_firefox_opens_the_page_with_no_server(site, games, tmp_path_factory):
    cells = [f"#{cell}" for cell in (await games.guest_solution(day="2026-01-02")).split()]
    async with firefox(tmp_path_factory.mktemp("browser")) as browser:
        async with serving(site.play, Config(web_port=0), guests=True) as gone:
            await browser.goto(f"{gone.url}/#day=2026-01-02")
            await until(browser, WORKS_OFFLINE)
        await drag(browser, *cells[:6])
        await browser.goto("about:blank")
        await browser.goto(f"{gone.url}/#day=2026-01-02")
        await shows(browser, "No connection. Carry on")
        await drag(browser, *cells[5:])
        await shows(browser, "Solved!")
