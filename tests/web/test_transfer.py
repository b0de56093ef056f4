"""A guest takes their games to another browser, which has games of its own."""

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("by", ["link", "file"])
async def test_games_are_merged_and_none_is_replaced(site, games, guest, new_tab, clock, by):
    async def solve(tab, day):
        await tab.page.clock.set_fixed_time(clock())
        await tab.open(site.url)
        await tab.quickly(*(await games.guest_solution("easy", day)).split())
        await tab.saved()

    await solve(guest, "2026-12-25")
    clock.advance(days=1)
    await solve(phone := await new_tab(), "2026-12-26")
    await guest.wait(clock)
    await guest.follow("Play today's")
    await guest.shows("Easy #360")
    for level in ("Easy", "Hard"):  # The phone has solved the first, and has not seen the second.
        await guest.follow(level)
        await guest.shows(f"{level} #360")
        await guest.page.locator(".square[aria-label*=': blank']").first.click()
        await guest.saved()
    await guest.press("Your stats")
    await guest.press("Move to another browser")
    if by == "link":
        await phone.open(await guest.shared("Send a link") + ".")
    else:
        async with guest.page.expect_download() as download:
            await guest.press("Save a file")
        await phone.press("Your stats")
        await phone.press("Move to another browser")
        await phone.page.locator("[type=file]").set_input_files(await (await download.value).path())
    await phone.shows("Add 3 games to this browser?")
    await phone.press("Add the games")
    await phone.shows("Your games are here.")
    await phone.press("Close")
    await phone.shows("2-day streak")
    await phone.follow("Hard started")
    await expect(phone.page.locator("[aria-label*='marked empty']")).to_have_count(1)


async def test_a_link_that_was_cut_short_changes_nothing(site, guest):
    await guest.open(f"{site.url}/#bring=eJyrVipKzMwpKUpMzi5WsjLUUUpPzE0FMqtrawGM")
    await guest.shows("That is not a whole Rail Tracks link or file")
