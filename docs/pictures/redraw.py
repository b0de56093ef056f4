"""Redraws the pictures in the docs, by playing the demo at phone width."""

import asyncio
from datetime import UTC, datetime, timedelta
from io import BytesIO
from pathlib import Path

from PIL import Image

from railtracks_bot.play.players import Visitor
from railtracks_bot.service.demo import demo_page
from railtracks_bot.service.demo.clock import DemoClock
from railtracks_engine.hints import walkthrough
from railtracks_renderer import Scene, Theme, draw_board
from tests.bot.fakes import seeded_puzzle, typed
from tests.browser import chromium
from tests.web.demo_tab import DemoTab
from tests.web.tab import Tab

HERE = Path(__file__).parent
GAP = 12
FREEZE = """async (gif) => {  // a canvas takes an animation's first frame
    const canvas = new OffscreenCanvas(gif.naturalWidth, gif.naturalHeight);
    canvas.getContext("2d").drawImage(gif, 0, 0);
    gif.src = URL.createObjectURL(await canvas.convertToBlob());
}"""


def background(picture: Image.Image):
    return picture.getpixel((0, picture.height - 1))


def save(name: str, pictures: list[bytes], shrink: int = 1) -> None:
    parts = [Image.open(BytesIO(each)).convert("RGB").reduce(shrink) for each in pictures]
    width, height = parts[0].width, max(part.height for part in parts)
    sheet = Image.new("RGB", (len(parts) * (width + GAP) - GAP, height), background(parts[0]))
    for number, part in enumerate(parts):
        sheet.paste(part, (number * (width + GAP), 0))
    sheet.save(HERE / name, optimize=True)


def think(clock: DemoClock, seconds: int) -> None:
    """Lets time pass, so that the results show a person's times."""
    clock.held_at = clock() + timedelta(seconds=seconds)


async def photograph(demo: DemoTab, message) -> bytes:
    await demo.settled()
    await demo.page.get_by_role("heading", name="puzzles").last.click()  # hides the toolbar
    await asyncio.sleep(0.5)
    return await message.screenshot()


async def together(demo: DemoTab) -> None:
    """A closed race, a shared board and the league, from the demo's sample week."""
    messages = (demo.messages.filter(has_text=mark).last for mark in ("Rematch", "Shared 7×7"))
    await demo.page.get_by_role("img", name="A train for each finisher").last.evaluate(FREEZE)
    shots = [await photograph(demo, message) for message in messages]
    await demo.say("/leaderboard")
    save("together.png", [*shots, await photograph(demo, demo.last)])


async def overview(demo: DemoTab, clock: DemoClock) -> None:
    """For the README: the post, a beginner's board, and a win with its ticket."""
    shots = [await photograph(demo, demo.messages.filter(has_text="Play Expert").last)]
    await demo.say("/railtracks today easy")
    _, line = await demo.puzzle()
    await demo.say(f"/move {typed(line[:6])}")
    shots.append(await photograph(demo, demo.last))
    think(clock, 39)
    await demo.say(f"/path {typed(line)}")
    win = await photograph(demo, demo.last)
    await demo.press("Share")
    ticket = demo.messages.filter(has=demo.page.get_by_role("img", name="A train ticket")).last
    save("overview.png", [*shots, win, await photograph(demo, ticket)])


async def in_discord(demo: DemoTab, clock: DemoClock) -> None:
    await demo.say("/railtracks today hard")
    _, line = await demo.puzzle()
    think(clock, 25)
    await demo.say(f"/move {typed(line[:9])}")
    await demo.last.get_by_role("button", name="Tools").click()
    shots = [await photograph(demo, demo.last)]
    for _ in range(3):
        await demo.press("Hint")
    shots.append(await photograph(demo, demo.last))
    for start, seconds in ((8, 12), (13, 95), (18, 20)):
        think(clock, seconds)
        await demo.say(f"/move {typed(line[start : start + 6])}")
    await demo.say(f"/path {typed(line)}")
    await demo.press("Review")
    save("discord.png", [*shots, await photograph(demo, demo.last)])


async def in_browser(tab: Tab, bot) -> None:
    visitor, shots = Visitor(1, name="Ada"), []
    await tab.page.set_viewport_size({"width": 360, "height": 780})
    view = await bot.play.opener.daily(visitor, "hard")
    line = view.state.solution
    await tab.open(bot.board_link(visitor, view.id))
    await tab.drag(typed(line[:9]))
    for _ in range(3):
        await tab.press("Hint")
    await tab.saved()
    shots.append(await tab.page.screenshot())
    await tab.page.emulate_media(color_scheme="dark")
    await tab.page.clock.set_system_time(datetime.now(UTC) + timedelta(seconds=200))
    await tab.drag(typed(line[8:]))
    await asyncio.sleep(2.5)
    shots.append(await tab.page.screenshot())
    await tab.page.emulate_media(color_scheme="light")
    deal = await bot.play.opener.daily(visitor, "railz")
    await tab.open(bot.board_link(visitor, deal.id))
    for cell in deal.state.free[::6]:
        await tab.drag(str(cell))
        await tab.saved()
    save("browser.png", [*shots, await tab.page.screenshot()])


async def main() -> None:
    stages = walkthrough(*seeded_puzzle("hard", 1))
    board, known, _ = [s for s in stages if s.hint.technique == "try-it"][-1]
    scene = Scene(board, cursor=board.route[-1], known=known)
    save("themes.png", [draw_board(scene, theme) for theme in Theme], shrink=2)
    async with demo_page() as simulated, chromium() as browser:
        demo = DemoTab(await browser.new_page())
        await demo.open(simulated.url, height=1400)
        await overview(demo, simulated.env.bot.play.clock)
        await together(demo)
        await in_discord(demo, simulated.env.bot.play.clock)
        await in_browser(Tab(demo.page, None), simulated.env.bot)


if __name__ == "__main__":
    asyncio.run(main())
