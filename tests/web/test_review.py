"""A review in the browser."""

from datetime import timedelta

import pytest
from playwright.async_api import expect

from tests.bot.reviewed import play_with_setbacks
from tests.web.conftest import ANN

pytestmark = pytest.mark.slow


async def test_a_player_reads_the_cards_replays_the_solve_and_goes_to_practise(site, tab):
    game, key = await play_with_setbacks(site.play, ANN, await site.play.opener.daily(ANN, "hard"))
    await tab.open(site.link(ANN, game.id))
    await tab.press("Review")
    await tab.shows("Your longest pause was 1:35")
    await tab.press("Show why")
    await tab.keys("ArrowRight")
    await tab.shows("Step 2 of")
    await tab.press("First mistake")
    await tab.shows("It stood for 0:17.")

    await tab.press("Replay")
    slider, laid = tab.page.get_by_role("slider"), tab.page.locator("dialog .laid")
    at_first, moves = await laid.count(), len(game.state.board.joins) + 2
    await slider.fill("2")
    await tab.shows(f"Move 2 of {moves}, at 0:08First mistake")
    await slider.fill(str(moves - 2))
    await tab.press("Play the replay")
    await tab.shows(f"Move {moves} of {moves}")
    await expect(tab.page.locator("dialog .meadow")).to_be_visible()
    assert await laid.count() > at_first

    await tab.press("Key moments")
    await expect(tab.page.locator("dialog .numbered").first).to_have_text("1")
    await tab.press("Walkthrough")
    await tab.shows("Key moment 1 of")
    await tab.press("Every step")
    await tab.shows("Only the key moments")
    await tab.follow(f"Practise: {key.topic.label}")
    await expect(tab.page.locator("#title")).to_contain_text(str(key.topic.label))


async def test_a_guest_is_reviewed_by_their_own_clock_and_told_when_offline(
    site, guest, games, clock
):
    first, second, *rest = (await games.guest_solution()).split()
    await guest.open(site.url)
    await guest.drag(f"{first} {second} {rest[0]}")
    await guest.page.clock.set_fixed_time(clock() + timedelta(seconds=70))
    await guest.drag(" ".join(rest))
    await guest.press("Review")
    await guest.shows("Your longest pause was 1:1")
    await guest.press("Key moments")
    await guest.page.context.set_offline(True)
    await guest.press("Walkthrough")
    await guest.shows("The server did not answer.")
    await guest.page.context.set_offline(False)
    await guest.press("Key moments")
    await guest.press("Walkthrough")
    await guest.shows("Key moment 1 of")
