"""Redraws the pictures in the docs, by playing the demo at phone width."""

import asyncio
import re
from io import BytesIO
from pathlib import Path

from PIL import Image

from railtracks_bot.play.players import Visitor
from railtracks_bot.play.puzzles.pool import puzzle_of
from railtracks_bot.service.demo import demo_page
from railtracks_engine.hints import walkthrough
from railtracks_renderer import Scene, Theme, draw_board
from tests.bot.fakes import seeded_puzzle, typed
from tests.browser import chromium
from tests.web.tab import Tab

HERE = Path(__file__).parent
GAP = 12


def save(name: str, pictures: list[bytes], shrink: int = 1) -> None:
    parts = [Image.open(BytesIO(each)).convert("RGB").reduce(shrink) for each in pictures]
    width, height = parts[0].width, max(part.height for part in parts)
    sheet = Image.new("RGB", (len(parts) * (width + GAP) - GAP, height), parts[0].getpixel((0, 0)))
    for number, part in enumerate(parts):
        sheet.paste(part, (number * (width + GAP), 0))
    sheet.save(HERE / name, optimize=True)


async def in_discord(page, url, line) -> None:
    shots = []

    async def snap() -> None:
        jump = page.get_by_role("button", name=re.compile("jump to latest"))
        if await jump.is_visible():
            await jump.click()
        await page.get_by_role("heading", name="puzzles").last.click()  # hides the toolbar
        await asyncio.sleep(0.5)
        shots.append(await page.get_by_role("article").last.screenshot())

    async def say(text: str) -> None:
        await page.get_by_label("Message", exact=True).fill(text)
        await page.get_by_role("button", name="Send").click()
        await asyncio.sleep(2)

    await page.set_viewport_size({"width": 390, "height": 1400})
    await page.goto(url)
    await asyncio.sleep(5)
    await say("/railtracks today hard")
    await say(f"/move {typed(line[:9])}")
    await snap()
    for _ in range(3):
        await page.get_by_role("button", name="Hint").click()
        await asyncio.sleep(1)
    await snap()
    await say(f"/path {typed(line)}")
    await snap()
    save("discord.png", shots)


async def in_browser(tab: Tab, bot) -> None:
    visitor, shots = Visitor(1), []
    await tab.page.set_viewport_size({"width": 360, "height": 720})
    view = await bot.play.opener.daily(visitor, "hard")
    line = view.state.solution
    await tab.open(bot.board_link(visitor, view.id))
    await tab.drag(typed(line[:9]))
    for _ in range(3):
        await tab.press("Hint")
    await tab.saved()
    shots.append(await tab.page.screenshot())
    await tab.page.emulate_media(color_scheme="dark")
    await tab.drag(typed(line[8:]))
    await asyncio.sleep(2.5)
    shots.append(await tab.page.screenshot())
    await tab.page.emulate_media(color_scheme="light")
    deal = await bot.play.opener.daily(visitor, "railz")
    await tab.open(bot.board_link(visitor, deal.id))
    for cell in deal.game.free[::6]:
        await tab.drag(str(cell))
        await tab.saved()
    save("browser.png", [*shots, await tab.page.screenshot()])


async def main() -> None:
    stages = walkthrough(*seeded_puzzle("hard", 1))
    board, known, hint = [s for s in stages if s.hint.technique == "try-it"][-1]
    save("board.png", [draw_board(Scene(board, known=known, highlight=hint.tiers[2].highlight))])
    scene = Scene(board, cursor=board.route[-1], known=known)
    save("themes.png", [draw_board(scene, theme) for theme in Theme], shrink=2)
    async with demo_page() as demo, chromium() as browser:
        page, play = await browser.new_page(), demo.env.bot.play
        _, line = puzzle_of(await play.pool.dated(play.clock().date(), "hard"))
        await in_discord(page, demo.url, line)
        await in_browser(Tab(page, None), demo.env.bot)


if __name__ == "__main__":
    asyncio.run(main())
