"""The page, in a real browser."""

import json
from datetime import date
from itertools import pairwise

import pytest
from playwright.async_api import expect

from railtracks_bot.chat.mirror import Mirror
from railtracks_bot.config import Config
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.puzzles.pool import puzzle_of
from railtracks_bot.store.puzzles import Series
from railtracks_bot.web.server import serving
from railtracks_engine.formats import puzzle_to_json
from tests.bot.fakes import typed
from tests.samples import BLANK, BLANK_SOLUTION

ANN = Visitor(1, 10, "Ann")


@pytest.fixture
async def stored(site, tab):
    """Opens the blank puzzle. Gives a way to read what the server holds."""
    view = await site.play.tracks.custom(ANN, json.dumps(puzzle_to_json(BLANK)))
    await tab.open(site.link(ANN, view.seat.entry.id))

    async def read():
        await tab.saved()
        board = (await site.play.tracks.look(ANN)).sitting.board
        marks = [*(f"x{cell}" for cell in board.empty), *(f"o{cell}" for cell in board.dots)]
        return " ".join([*map(str, sorted(board.joins)), *sorted(marks)])

    return read


@pytest.mark.parametrize("by", ["mouse", "touch"])
async def test_every_gesture_and_a_win(tab, stored, by):
    await tab.drag("B5 B2 E2 C2", by)  # fast, upwards as if to scroll, and partly taken back
    assert await stored() == "B2–B3 B2–C2 B3–B4 B4–B5"
    assert await tab.page.evaluate("scrollY") == 0
    await tab.press("Undo")
    assert await stored() == ""
    await tab.press("Redo")
    await tab.drag("B5 B3", by)
    assert await stored() == "B2–B3 B2–C2"
    await tab.drag("C2", by)
    await tab.drag("G1", by)
    await tab.drag("G2", by)
    await tab.drag("G2", by)
    await tab.drag("F4", by, hold=0.7)
    assert await stored() == "B2–B3 oF4 xG1"
    await tab.drag("B2", by)
    await tab.drag(typed(BLANK_SOLUTION), by)
    await tab.shows("Solved!")
    await expect(tab.page.locator(".train")).to_be_visible()
    await expect(tab.page.locator(".count.met")).to_have_count(14)


async def test_the_keyboard_alone(tab, stored):
    await tab.keys("ArrowRight x ArrowRight o Shift+ArrowUp Shift+ArrowUp Shift+ArrowDown")
    assert await stored() == "C5–C6 xB6"
    for keys, expected in (
        ("Delete", "xB6"),
        ("Control+z", "C5–C6 xB6"),
        ("Control+y", "xB6"),
        ("Meta+z", "C5–C6 xB6"),
        ("Meta+Shift+z", "xB6"),
        ("ArrowDown ArrowLeft Backspace ArrowLeft", ""),
    ):
        await tab.keys(keys)
        assert await stored() == expected, keys
    await expect(tab.page.locator("#board")).to_have_attribute("aria-activedescendant", "A6")
    sides = (one.side_towards(other) for one, other in pairwise(BLANK_SOLUTION))
    await tab.keys(" ".join(f"Shift+Arrow{side.title()}" for side in sides))
    await tab.shows("Solved!")


async def test_a_stroke_is_previewed_and_the_server_decides(tab, stored):
    await tab.drag("B1 B3", release=False)
    await tab.holds("B2", "track down and up")
    await expect(tab.page.locator(".count.broken")).to_have_count(1)
    assert await stored() == ""
    await tab.page.mouse.up()
    await tab.drag("C2 B2")
    await tab.shows("would give B2 three ends")
    await tab.page.locator("#D4").click(button="right")
    assert await stored() == "B1–B2 B2–B3 oD4"


async def test_hints_mistakes_and_giving_up(tab, stored):
    for tier, mark in enumerate((".look", ".look", ".badge.answer"), 1):
        await tab.press("Hint")
        await tab.shows(f"Hint {tier} of 3")
        await expect(tab.page.locator(mark).first).to_be_attached()
    await tab.drag("F1 G1")
    await tab.keys("h")
    await expect(tab.page.locator(".wrong")).to_have_count(2)
    await tab.press("Give up")
    await tab.press("Keep playing")
    assert await stored() == "F1–G1"
    await tab.press("Give up")
    await tab.press("Give up")
    await tab.shows("The solution")


async def test_going_offline_and_reloading_loses_no_move(tab, stored):
    await tab.drag("A1 B1")
    await tab.saved()
    await tab.page.context.set_offline(True)
    await tab.drag("C3 D3")
    await tab.drag("G7")
    await tab.shows("No connection")
    await tab.holds("G7", "marked empty")
    await tab.page.context.set_offline(False)
    assert await stored() == "A1–B1 C3–D3 xG7"
    await tab.page.route("**/api/game", lambda route: route.abort())
    await tab.drag("G6")
    await tab.page.reload()
    await tab.holds("G6", "marked empty")
    await tab.page.unroute("**/api/game")
    assert await stored() == "A1–B1 C3–D3 xG6 xG7"


@pytest.mark.parametrize("guest", [False, True])
async def test_a_move_whose_answer_is_lost_applies_once(site, tab, stored, guest):
    if guest:
        await tab.open(f"{site.url}/?#level=easy")
    for _ in range(2):
        await tab.press("Hint")
        await tab.saved()
        await tab.page.route("**/api/*", lose_the_answer, times=2)
    await tab.shows("Hint 2 of 3")


async def lose_the_answer(route):
    await route.fetch()
    await route.abort()


async def test_a_guest_plays_keeps_progress_and_uses_the_archive(site, tab):
    await tab.page.emulate_media(reduced_motion="reduce", color_scheme="dark")
    await tab.open(site.url)
    today = date(2026, 12, 25)
    puzzle, line = puzzle_of(await site.play.pool.dated(today, "easy", Series.GUEST))
    assert puzzle != puzzle_of(await site.play.pool.dated(today, "easy"))[0]
    await tab.drag(typed(line[:8]))
    await tab.saved()
    await tab.page.get_by_label("How to play").click()
    await tab.shows("Where to start")
    await tab.page.get_by_text("Back to the board").click()
    await tab.page.reload()
    await tab.shows("Easy #359")
    await tab.drag(typed(line[7:]))
    await tab.shows("Easy ✓")
    await tab.page.get_by_label("Another day").fill("2026-01-02")
    await tab.shows("Easy #2")
    await tab.page.get_by_role("link", name="Expert").click()
    await tab.shows("Expert #2")
    await tab.page.get_by_role("link", name="Today").click()
    await tab.shows("Expert #359")
    assert await tab.page.context.cookies() == []
    assert await tab.page.evaluate("document.documentElement.scrollWidth") <= 360


async def test_from_discord_to_the_browser_and_onto_the_leaderboard(socket_server, tab):
    guild, _ = await socket_server.server()
    ann, mirror = socket_server.discord.player(guild.channel, "Ann"), Mirror(socket_server.bot)
    board = await ann.command("railtracks today", level="hard")
    assert "Open board" not in board.message.labels
    config = Config.model_construct(web_port=0)
    async with serving(socket_server.play, config, on_move=mirror.note) as site:
        socket_server.bot.board_link = site.link
        line = (await socket_server.play.tracks.look(Visitor(ann.id))).sitting.solution
        board = await ann.command("move", steps=typed(line[:5]))
        await tab.open(next(part["url"] for part in board.message.parts if "url" in part))
        board = await ann.command("hint")
        await tab.shows("Hint 1 of 3")
        await tab.drag(typed(line[4:]))
        await tab.shows("285 points")
        await mirror.redraw()
    assert "Solved!" in board.message.latest.text
    assert "**Ann** (you) · **285**" in (await ann.command("leaderboard")).message.text


async def test_a_whole_game_of_railz(site, tab):
    view = await site.play.railz.daily(ANN)
    await tab.open(site.link(ANN, view.seat.entry.id))
    game = view.game
    while not game.over:
        cell = max(game.free, key=lambda cell: game.place(cell).score)
        await tab.drag(str(cell))
        await tab.saved()
        game = game.place(cell)
    await tab.shows(f"Game over{game.score} points")
    assert (await site.play.railz.look(ANN)).game == game


async def test_an_expired_link_says_what_to_do(site, tab, stored, clock):
    clock.advance(hours=6)
    await tab.shows("This link has expired")
