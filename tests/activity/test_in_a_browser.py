"""The real page and Discord's real SDK, framed by the stand-in host."""

import pytest
from playwright.async_api import expect

from railtracks_bot.play.players import Visitor
from railtracks_bot.web.activity.routes import sdk_is_bundled
from tests.bot.fakes import typed
from tests.browser import chromium, missing
from tests.web.tab import Tab

pytestmark = pytest.mark.slow

PATIENCE = 30_000
_NO_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Forbidden", "SecurityError"); } })"""


class Framed(Tab):
    """A tab whose gestures go to the frame."""

    def __init__(self, host):
        self.host, self.frame = host, host.frame_locator("main iframe")
        super().__init__(host, None)

    async def centre(self, cell):
        square = self.frame.locator(f"#{cell}")
        await square.scroll_into_view_if_needed()
        box = await square.bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    async def press(self, label):
        await self.frame.get_by_role("button", name=label, exact=True).click()

    async def shows(self, text, where="main"):
        await expect(self.frame.locator(where)).to_contain_text(text, timeout=PATIENCE)

    async def evaluate(self, expression):
        return await self.frame.locator("html").evaluate(f"() => {expression}")

    async def line(self, activity_server, name):
        """The solution of the game on show."""
        await self.frame.locator("#A1").wait_for()
        game_id = int((await self.evaluate("location.hash")).split("game=")[1])
        game = await activity_server.play.games.load(
            Visitor(activity_server.members[name].id), game_id
        )
        return game.state.solution


@pytest.fixture
async def new_tab():
    """Each is a phone that forbids storage."""
    if not sdk_is_bundled():
        missing("Discord's SDK is not bundled: run `make activity`")
    faults = []
    async with chromium() as browser:

        async def new_tab(url=None):
            context = await browser.new_context(viewport={"width": 390, "height": 844})
            await context.add_init_script(_NO_STORAGE)
            page = await context.new_page()
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.on(
                "console", lambda say: "Security Policy" in say.text and faults.append(say.text)
            )
            if url:
                await page.goto(url)
            return Framed(page)

        yield new_tab
    assert faults == []


async def test_two_players_solve_a_daily_race_and_share_a_board(activity_server, new_tab):
    player, _ = activity_server.member("Ann"), activity_server.member("Bo")
    await player.press(await player.command("railtracks today", level="medium"), "Open Activity")
    ann = await new_tab(activity_server.host("Ann"))
    await ann.shows("Medium", "#title")
    await ann.drag(typed(await ann.line(activity_server, "Ann")))
    await ann.shows("200 points")
    assert await ann.evaluate("origin") != await ann.host.evaluate("origin")
    await ann.press("Share")
    await expect(ann.host.locator("#shared")).to_contain_text("Medium", timeout=PATIENCE)
    assert "http" not in await ann.host.locator("#shared").inner_text()
    assert "Ann" in (await player.command("leaderboard")).message.text

    # What the frame's address says of the server is not believed.
    bo = await new_tab(f"{activity_server.host('Bo')}&guild_id=1")
    await bo.shows("Easy", "#title")
    await bo.shows("Finished", "#room")
    await bo.press("Start a race")
    await ann.shows("A race is on")
    await ann.press("Start")
    for tab, name in ((ann, "Ann"), (bo, "Bo")):
        await tab.shows("race", "#title")
        await tab.drag(typed(await tab.line(activity_server, name)))
        await tab.shows("Ann", ".standings")
    await bo.shows("Bo", ".standings")

    await ann.press("Share a board")
    await bo.press("Join")
    for tab in (ann, bo):
        await tab.shows("Shared", "#title")
    line = await ann.line(activity_server, "Ann")
    await ann.drag(typed(line[: len(line) // 2 + 1]))
    await bo.line(activity_server, "Bo")
    await bo.drag(typed(line[len(line) // 2 :]))
    for tab in (ann, bo):
        await expect(tab.frame.locator("#result.won")).to_be_visible(timeout=PATIENCE)
    await activity_server.tick()
    assert len(activity_server.guild.channel.messages) == 2

    await ann.host.get_by_label("Picture-in-picture").check()
    await expect(ann.frame.locator("#side")).to_be_hidden()
    await expect(ann.frame.locator("#board")).to_be_in_viewport(ratio=1)
    assert "pass" not in await ann.evaluate("location.href")


async def test_each_setback_says_what_to_do(activity_server, new_tab):
    tab = await new_tab(
        activity_server.host("Ann")
    )  # the host refuses for one who is not its member
    await tab.shows("Try again and allow it")
    ann = activity_server.member("Ann", instance=None)
    await tab.press("Try again")
    await tab.shows("does not list you")
    activity_server.discord.activities.join("i-stand-in", ann.user, ann.channel)
    activity_server.discord.inject("oauth", status=502)
    await tab.press("Try again")
    await tab.shows("could not confirm")
    await tab.press("Try again")
    await tab.shows("Easy", "#title")

    # Unframed, no handshake comes. Without Discord's query, the SDK is not even fetched.
    page, fetched = (await new_tab()).host, []
    page.on("request", lambda request: fetched.append(request.url))
    await page.clock.install()
    await page.goto(activity_server.url)
    await expect(page.locator("main")).to_contain_text("Open board", timeout=PATIENCE)
    assert not [url for url in fetched if "/activity" in url]
    async with page.expect_response("**/discord-sdk.mjs"):
        await page.goto(f"{activity_server.url}/?frame_id=1&instance_id=1&platform=mobile")
    await page.clock.fast_forward(11_000)
    await expect(page.locator("main")).to_contain_text("Close the Activity", timeout=PATIENCE)
