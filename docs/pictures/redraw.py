"""Redraws the pictures in the docs, by playing the demo at phone width."""

import asyncio
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps

from railtracks_bot.play.players import Visitor
from railtracks_bot.service.demo import demo_page
from railtracks_engine.hints import walkthrough
from railtracks_engine.railz import Lesson
from railtracks_renderer import Scene, Theme, draw_board
from railtracks_renderer.races import Lane, draw_race
from railtracks_renderer.railz import draw_railz_lesson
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


def stacked(pictures: list[bytes]) -> bytes:
    upper, lower = (Image.open(BytesIO(each)).convert("RGB") for each in pictures)
    top, file = upper.height + 2 * GAP, BytesIO()
    sheet = Image.new("RGB", (upper.width, top + lower.height), background(upper))
    sheet.paste(upper)
    sheet.paste(lower, (0, top))
    sheet.save(file, "PNG")
    return file.getvalue()


def save(name: str, pictures: list[bytes], shrink: int = 1) -> None:
    parts = [Image.open(BytesIO(each)).convert("RGB").reduce(shrink) for each in pictures]
    width, height = parts[0].width, max(part.height for part in parts)
    sheet = Image.new("RGB", (len(parts) * (width + GAP) - GAP, height), background(parts[0]))
    for number, part in enumerate(parts):
        sheet.paste(part, (number * (width + GAP), 0))
    sheet.save(HERE / name, optimize=True)


async def photograph(demo: DemoTab, message) -> bytes:
    await demo.settled()
    await demo.page.get_by_role("heading", name="puzzles").last.click()  # hides the toolbar
    await asyncio.sleep(0.5)
    return await message.screenshot()


async def together(demo: DemoTab) -> None:
    """Today's post, a closed race and a shared board, from the demo's sample week."""
    marks = ("Play Expert", "Rematch", "Shared 7×7")
    messages = (demo.messages.filter(has_text=mark).last for mark in marks)
    await demo.page.get_by_role("img", name="A train for each finisher").evaluate(FREEZE)
    post, *others = [await photograph(demo, message) for message in messages]
    save("together.png", [post, stacked(others)])


async def in_discord(demo: DemoTab) -> None:
    await demo.say("/railtracks today hard")
    _, line = await demo.puzzle()
    await demo.say(f"/move {typed(line[:9])}")
    shots = [await photograph(demo, demo.last)]
    for _ in range(3):
        await demo.press("Hint")
    shots.append(await photograph(demo, demo.last))
    await demo.say(f"/path {typed(line)}")
    save("discord.png", [*shots, await photograph(demo, demo.last)])


async def in_browser(tab: Tab, bot) -> None:
    visitor, shots = Visitor(1), []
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


def overview(step: Scene) -> None:
    """For the README: a step of a hint, a race under way and Railz!, all of one height."""
    times = {"Ada": 71, "Chiyo": 84, "Bruno": 96, "Dara": 125, "Emil": 140, "Fen": 163}
    lanes = [Lane(name, time, place) for place, (name, time) in enumerate(times.items(), 1)]
    race = Image.open(BytesIO(draw_race(lanes)))
    race.seek(race.n_frames * 3 // 5)
    railz = Image.open(BytesIO(draw_railz_lesson(Lesson(7))))
    without_tray = railz.crop((0, 0, railz.width, railz.width + 56))
    parts = [Image.open(BytesIO(draw_board(step))), race, without_tray]
    parts = [ImageOps.contain(part.convert("RGB"), (2 * race.width, race.height)) for part in parts]
    sheet = Image.new("RGBA", (sum(part.width + GAP for part in parts) - GAP, race.height))
    left = 0
    for part in parts:
        sheet.paste(part, (left, 0))
        left += part.width + GAP
    sheet.save(HERE / "overview.png", optimize=True)


async def main() -> None:
    stages = walkthrough(*seeded_puzzle("hard", 1))
    board, known, hint = [s for s in stages if s.hint.technique == "try-it"][-1]
    overview(Scene(board, known=known, highlight=hint.steps[-1].highlight))
    scene = Scene(board, cursor=board.route[-1], known=known)
    save("themes.png", [draw_board(scene, theme) for theme in Theme], shrink=2)
    async with demo_page() as simulated, chromium() as browser:
        demo = DemoTab(await browser.new_page())
        await demo.open(simulated.url, height=1400)
        await together(demo)
        await in_discord(demo)
        await in_browser(Tab(demo.page, None), simulated.env.bot)


if __name__ == "__main__":
    asyncio.run(main())
