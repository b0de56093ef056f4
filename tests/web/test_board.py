"""Whole games in a real browser, and connections that fail."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.bot.fakes import typed
from tests.samples import BLANK_SOLUTION

slow = pytest.mark.slow


@pytest.mark.parametrize("by", [pytest.param("mouse", marks=slow), "touch"])
async def test_every_gesture_and_a_win(board, by):
    await board.drag("B5 B2 E2 C2", by)  # fast, upwards as if to scroll, and partly taken back
    assert await board.stored() == "B2-B3 B2-C2 B3-B4 B4-B5"
    assert await board.page.evaluate("scrollY") == 0
    await board.press("Undo")
    assert await board.stored() == ""
    await board.press("Redo")
    await board.drag("B5 B3", by)
    assert await board.stored() == "B2-B3 B2-C2"
    for cell in ("C2", "G1", "G2", "G2"):
        await board.drag(cell, by)
    await board.drag("F4", by, hold=1)
    assert await board.stored() == "B2-B3 oF4 xG1"
    await board.drag("B2", by)
    await board.drag(typed(BLANK_SOLUTION), by)
    await board.shows("Solved!")
    await expect(board.page.locator(".train")).to_be_visible()
    await expect(board.page.locator(".count.met")).to_have_count(14)


@slow
async def test_a_stroke_is_shown_as_it_is_drawn_and_sent_when_it_ends(board):
    await board.drag("B1 B3", release=False)
    await board.holds("B2", "track down and up")
    await expect(board.page.locator(".count.broken")).to_have_count(1)
    assert await board.stored() == ""
    await board.page.mouse.up()
    await board.page.locator("#D4").click(button="right")
    assert await board.stored() == "B1-B2 B2-B3 oD4"


@slow
async def test_hints_mistakes_and_giving_up(board):
    await board.drag("F1 G1")
    await board.keys("h")
    await expect(board.page.locator(".wrong")).to_have_count(2)
    await board.press("Go back to before it")
    assert await board.stored() == ""
    for tier in (1, 2, 3):
        await board.press("Hint")
        await board.shows(f"Hint {tier} of 3")
        await expect(board.page.locator(".look").first).to_be_attached()
    for _ in (await board.game())["hint"]["parts"][1:]:
        await board.press("Next")
    await expect(board.page.locator(".answer")).to_be_attached()
    await board.choose("Give up")
    await board.press("Keep playing")
    assert (await board.game())["outcome"] is None
    await board.choose("Give up")
    await board.press("Give up")
    await board.shows("The solution")


@slow
async def test_going_offline_and_reloading_loses_no_move(board):
    await board.drag("A1 B1")
    await board.saved()
    await board.page.context.set_offline(True)
    await board.drag("C3 D3")
    await board.drag("G7")
    await board.shows("No connection")
    await board.holds("G7", "marked empty")
    await board.page.context.set_offline(False)
    assert await board.stored() == "A1-B1 C3-D3 xG7"
    await board.page.route("**/api/game/action*", lambda route: route.abort())
    await board.drag("G6")
    await board.page.reload()
    await board.holds("G6", "marked empty")
    await board.page.unroute_all(behavior="wait")
    assert await board.stored() == "A1-B1 C3-D3 xG6 xG7"


@slow
@pytest.mark.parametrize("who", ["player", "guest"])
async def test_a_move_whose_answer_is_lost_applies_once(site, games, tab, who):
    sent = []

    # The route stays in place, since Playwright lets go of the requests that it holds when one
    # expires. A guest's page also fetches the other levels from the same address.
    async def lose_the_second_hints_answer_twice(route):
        is_hint = '"do":"hint"' in (route.request.post_data or "")
        if is_hint:
            sent.append(route.request)
        if is_hint and len(sent) in (2, 3):
            await route.fetch()
            await route.abort()
        else:
            await route.fallback()

    await tab.page.route("**/api/*/*", lose_the_second_hints_answer_twice)
    await tab.open(site.url if who == "guest" else await games.link_to())
    for _ in range(2):
        await tab.press("Hint")
        await tab.saved()
    await tab.shows("Hint 2 of 3")
    assert len(sent) == 4


@slow
async def test_from_discord_to_the_browser_and_onto_the_leaderboard(
    socket_server, chat_with_board, tab
):
    guild, _ = await socket_server.server()
    ann = socket_server.discord.player(guild.channel, "Ann")
    bo = socket_server.discord.player(guild.channel, "Bo")

    async def open_board(player):
        answer = await player.command("railtracks today", level="hard")
        await tab.open(next(part["url"] for part in answer.message.parts if "url" in part))

    await open_board(bo)  # who gives up, to learn the line
    await tab.choose("Give up")
    await tab.press("Give up")
    await tab.shows("The solution")
    line = (await tab.game())["line"]

    await open_board(ann)
    await ann.command("move", steps=typed(line[:5]))
    answer = await ann.command("hint")
    await tab.shows("Hint 1 of 3")
    await tab.drag(typed(line[4:]))
    await tab.shows("285 points")
    await chat_with_board()
    assert "Solved!" in answer.message.latest.text
    assert "**Ann** (you) · **285**" in (await ann.command("leaderboard")).message.text


@slow
async def test_a_whole_game_of_railz(games, tab):
    link, game = await games.railz()
    await tab.open(link)
    while not game.over:
        cell = max(game.free, key=lambda cell: game.place(cell).score)
        await asyncio.sleep(0.4 * (cell in game.moves[-1:]))  # or it is a double tap
        await tab.drag(str(cell))
        await tab.saved()
        game = game.place(cell)
    await tab.shows(f"Game over{game.score:,} points")
    assert (await tab.game())["board"].keys() == set(map(str, game.board))


@slow
async def test_an_expired_link_says_what_to_do(board, clock):
    cell = await board.centre("C3")  # now, as the page may find out by itself and hide the board
    clock.advance(hours=24)
    await board.page.mouse.click(**cell)
    await board.shows("This link has expired")
