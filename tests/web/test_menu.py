"""What is behind the menu and the header's buttons."""

import pytest
from playwright.async_api import expect

from tests.bot.fakes import finish
from tests.web.conftest import ANN

pytestmark = pytest.mark.slow


@pytest.fixture(params=["guest", "player"])
async def anyone(request, site, guest):
    game = await site.play.opener.daily(ANN, "easy")
    await guest.open(site.url if request.param == "guest" else site.link(ANN, game.id))
    return guest


async def test_the_express_practice_sizes_printing_and_settings(anyone):
    page = anyone.page
    await page.evaluate("() => { window.print = () => {} }")
    await anyone.choose("Print")
    await anyone.press("The day's four")
    await expect(page.locator("#sheet figure")).to_have_count(4)
    assert (await page.pdf()).count(b"/Type /Page\n") == 1

    await anyone.choose("This week's Express")
    await expect(page.get_by_role("gridcell")).to_have_count(100, timeout=60_000)
    await anyone.choose("Practice")
    await page.get_by_label("Size").select_option("11")
    await expect(page.locator("dialog a")).to_have_text(["Easy", "Medium"])
    await anyone.follow("Easy")
    await expect(page.get_by_role("gridcell")).to_have_count(121, timeout=60_000)

    await anyone.switch("Hide the clock")
    await anyone.choose("Settings")
    await page.get_by_label("Language").select_option("Deutsch")
    await anyone.shows("Tipp")
    await page.reload()
    await anyone.shows("Tipp")
    await expect(page.locator("#timer")).to_be_hidden()


async def test_a_player_has_stats_and_a_calendar(site, board, clock):
    game = await site.play.opener.daily(ANN, "hard")
    clock.advance(seconds=75)
    await finish(site.play, ANN, game.id)
    await board.press("Your stats")
    await board.shows("Solved1Streak1")
    await expect(board.page.get_by_role("row", name="Hard 1 1:15 1:15")).to_be_visible()
    await board.press("Close")
    await board.choose("Archive")
    await board.follow("December 25, 2026: Hard done")
    await board.shows("Easy #359")


async def test_the_editor_names_a_wrong_count_and_asks_before_wiping(board):
    count = board.page.get_by_label("Count of row 3")
    await board.choose("Enter a puzzle")
    await count.fill("9")
    await board.shows("Row 3 has the count 9, but only 8 cells.")
    for answer, left in (("Keep them", "9"), ("Start afresh", "")):
        await board.press("Start afresh")
        await board.press(answer)
        await expect(count).to_have_value(left)
