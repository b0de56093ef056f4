"""The page with no network, or behind something that answers in the server's place."""

import pytest
from playwright.async_api import expect

from railtracks_bot.play.puzzles.bodies import puzzle_of
from tests.bot.fakes import typed
from tests.samples import BLANK_SOLUTION
from tests.web.conftest import ANN

pytestmark = pytest.mark.slow

_CACHED = """async () => {
  const [name] = await caches.keys();
  return (await (await caches.open(name)).keys()).map((request) => request.url);
}"""
_STORED_OF = "(key) => Object.entries(localStorage).filter(([name]) => name.includes(key)).join()"


async def test_a_daily_begun_and_won_offline_is_ranked_from_another_level(site, board, clock):
    play, context = site.play, board.page.context
    await board.works_offline()
    await context.set_offline(True)
    await board.page.reload()
    await board.follow("Hard")
    await board.shows("To be ranked, your finish must reach the server by")
    hard = await play.pool.dated(clock().date(), "hard")
    await board.quickly(*map(str, puzzle_of(hard)[1]))
    await board.shows("Solved!")
    await board.follow("Expert")
    await board.shows("Expert #359")
    await context.set_offline(False)
    await board.saved()
    game = await play.opener.daily(ANN, "hard")
    assert (game.row.ranked, game.row.points) == (True, 300)


async def test_drop_brings_back_what_the_pencil_replaced(board):
    await board.page.context.set_offline(True)
    await board.drag("A3")
    await board.keys("p")
    await board.drag("A4 A2")
    await board.press("Drop")
    await board.holds("A3", "marked empty")
    await board.press("Undo")
    await expect(board.page.locator("#board .pencil")).to_have_count(3)
    await board.press("Drop")
    await board.quickly(*typed(BLANK_SOLUTION).split())
    await board.page.context.set_offline(False)
    assert (await board.game())["outcome"] == "finished"


async def test_a_race_says_when_it_closes_and_what_counts_offline(site, tab):
    race = await site.play.races.open(ANN, "easy")
    await tab.open(site.link(ANN, (await site.play.races.start(ANN, race.id)).id))
    await tab.shows("Closes in")
    await tab.page.context.set_offline(True)
    await tab.shows("The race's clock runs on until your finish reaches the server.")


async def test_a_proxys_refusal_is_outwaited(board):
    for status, cell in ((403, "G1"), (404, "G2")):
        await board.page.route("**/api/**", lambda route, _, s=status: route.fulfill(status=s))
        await board.drag(cell)
        await board.shows("your moves are kept")
        await board.page.unroute_all(behavior="wait")
        await board.saved()
    assert await board.stored() == "xG1 xG2"


async def test_the_cache_holds_only_files_and_storage_no_solution(site, board):
    await board.choose("Give up")
    await board.press("Give up")
    await board.shows("The solution")
    await board.works_offline()
    cached = await board.page.evaluate(_CACHED)
    assert f"{site.url}/main.js" in cached
    assert [url for url in cached if "/api/" in url or "#" in url or "?" in url] == []
    # Other games have an F7 of their own, and a pass may spell it by chance.
    stored = await board.page.evaluate(_STORED_OF, (await board.game())["key"])
    assert '"outcome":"gave-up"' in stored and "F7" not in stored


async def test_a_forgotten_players_boards_leave_the_browser(site, board):
    await board.works_offline()
    await site.play.privacy.forget(ANN.user_id)
    await board.page.reload()
    await board.shows("This link has expired")
    names = await board.page.evaluate("Object.keys(localStorage)")
    assert [name for name in names if " view " in name or " lobby " in name] == []
