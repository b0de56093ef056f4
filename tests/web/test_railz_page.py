"""Railz! in the browser: the lesson, sketching, double taps and stopping."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.bot.test_railz_games import LOOP, stock_lesson_deal

pytestmark = pytest.mark.slow


@pytest.fixture
async def railz(site, games, tab):
    await stock_lesson_deal(site.play)
    link, _ = await games.railz()
    await tab.open(link)
    return tab


async def test_the_lesson_is_played_and_spends_no_tile(railz):
    await railz.shows("Close a loop through all three stations")
    await railz.press("Play the lesson")
    await railz.page.locator("#lesson-board").click(position={"x": 10, "y": 10})
    await railz.shows("In this lesson, that tile goes at D3.")
    for cell in LOOP.moves:
        await railz.press(f"Place it at {cell}")
    await railz.shows("That scores 1,130")
    assert (await railz.game())["turn"] == 0


async def test_a_sketch_is_no_move_and_outlasts_a_reload(railz):
    planned = railz.page.locator("#board .plan > g")
    await railz.drag("A1 C1", by="touch")
    await railz.open(railz.page.url)
    await expect(planned).to_have_count(3)
    await railz.drag("B1 C1")
    await expect(planned).to_have_count(2)
    assert (await railz.game())["turn"] == 0


async def test_a_double_tap_on_a_broken_tile_does_not_replace_it(railz):
    for cell in LOOP.moves[:3]:
        await railz.drag(str(cell))
        await railz.saved()
    # The page's clock stands still, so that a slow machine cannot part the two taps.
    await railz.page.evaluate(
        "() => { const now = performance.now(); performance.now = () => now }"
    )
    for _ in range(2):
        await railz.drag("D4")
        await railz.saved()
    assert (await railz.game())["board"]["D4"] == ["UR", "broken"]


async def test_stopping_keeps_the_score_and_shows_the_loops(railz):
    for cell in LOOP.moves:
        await railz.drag(str(cell))
        await railz.saved()
        await asyncio.sleep(0.5 * (str(cell) == "D4"))  # it is tapped twice
    await railz.choose("Stop and keep the score")
    await railz.press("Stop and keep the score")
    await railz.shows("1,130 points, against a par of")
    await railz.shows("Place 1 of 1")
    await railz.press("Your loops")
    await railz.shows("3 bonuses on stations150")
