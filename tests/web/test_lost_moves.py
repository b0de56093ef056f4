"""Each action applies once, to the board that it was meant for, or the player is told."""

import asyncio
import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from playwright.async_api import Error, expect

from railtracks_bot.play.errors import StaleError
from railtracks_bot.play.games.interface import GameAction
from railtracks_bot.play.games.service import Games
from railtracks_bot.web.marks import marks_on
from railtracks_engine.errors import RailTracksError
from railtracks_engine.grid import Cell, Side
from tests.samples import BLANK
from tests.web.conftest import ANN

pytestmark = pytest.mark.slow

READ_NOTES = """addEventListener("DOMContentLoaded", () => {
  const card = document.querySelector("#losses");
  if (card) new MutationObserver(() => {
    localStorage[`note ${Math.random()}`] = card.textContent;
    card.querySelector("button")?.click();
  }).observe(card, { childList: true });
})"""
NOTES = {"undo": "nothing was undone", "redo": "nothing was redone", "restart": "not cleared"}


def marks_in(labels):
    marks = set()
    for cell, said in (label.split(";")[0].split(": ") for label in labels):
        marks |= {f"x{cell}"} if said == "marked empty" else set()
        for side in (Side.RIGHT, Side.DOWN):
            if side.value in said and Cell.named(cell).step(side) in BLANK:
                marks.add(f"{cell}-{Cell.named(cell).step(side)}")
    return marks


def change(before, after):
    return [*(("+", mark) for mark in after - before), *(("-", mark) for mark in before - after)]


def walk(rng):
    """In one corner, so that moves often clash."""
    cells = [Cell(rng.randrange(2, 6), rng.randrange(4))]
    for _ in range(rng.randrange(4)):
        step = cells[-1].step(rng.choice(list(Side)))
        cells += [step] if step in BLANK and step not in cells and step.row < 4 else []
    return cells


async def in_discord(site, name, cells=""):
    game = await site.play.opener.custom(ANN, BLANK)
    action = GameAction(name, tuple(map(Cell.named, cells.split())))
    await site.play.games.act(ANN, game.id, action)


async def test_drags_undo_hints_discord_cuts_reloads_and_a_second_tab(
    site, games, board, new_tab, monkeypatch
):
    rng, act, one_at_a_time = Random(1), Games.act, asyncio.Lock()
    seen, applied, refusals, network = Counter(), Counter(), [], "up"

    async def recorded(self, visitor, which, action, request_id=None):
        async with one_at_a_time:
            before = await self.load(visitor, which)
            marks = set(marks_on(before.state.board))
            try:
                after = await act(self, visitor, which, action, request_id)
            except StaleError:
                refusals.append((action, marks))
                raise
        if request_id and after.row.version > before.row.version:
            applied.update(change(marks, set(marks_on(after.state.board))))
            applied["hint"] += action.name == "hint"
        return after

    async def carry(route):
        with suppress(Error):  # the tab may have reloaded meanwhile
            if network == "up" or route.request.method == "GET":
                await route.continue_()
                return
            if network == "answers lost":
                await route.fetch()
            await route.abort()

    async def catch_up():
        for tab in tabs if network == "up" else ():
            await tab.page.evaluate("dispatchEvent(new Event('online'))")

    monkeypatch.setattr(Games, "act", recorded)
    context, link = board.page.context, await games.link_to()
    await context.add_init_script(READ_NOTES)
    await context.route("**/api/game/action*", carry)
    tabs = [board, await new_tab(beside=board)]
    for tab in tabs:
        await tab.open(link)
    events = {"drag": 10, "Undo": 4, "Redo": 1, "Hint": 2, "More Restart Restart": 0.5}
    events |= {"discord": 5, "network": 3, "reload": 0.7}
    for event in rng.choices([*events], [*events.values()], k=90):
        tab, cells = rng.choice(tabs), [*map(str, walk(rng))]
        if event == "network":
            network = rng.choice(["up", "up", "cut", "answers lost"])
            await catch_up()
        elif event == "reload":
            await tab.open(link)
        elif event == "discord":
            with suppress(RailTracksError):
                await in_discord(site, "lay" if cells[1:] else "cross", " ".join(cells))
        else:
            words = cells if event == "drag" else event.split()
            before, after, asked = await tab.quickly(*words)
            seen.update(change(marks_in(before), marks_in(after)))
            seen["hint"] += asked
    network = "up"
    await catch_up()
    stored, notes = await board.stored(), await board.page.evaluate("JSON.stringify(localStorage)")

    assert applied - seen == Counter(), "done twice, or not as the player saw it"
    assert applied.total() > 10 and refusals, "the seed tests too little"
    missing = seen - applied
    assert not missing.pop("hint", 0) or "no hint was given" in notes
    for sign, mark in missing:
        cells = set(re.findall(r"[A-Z]\d", mark))
        assert any(
            NOTES[action.name] in notes
            if action.name in NOTES
            else cells & set(map(str, action.cells))
            and ((mark in marks) == (sign == "+") or any(cell in notes for cell in cells))
            for action, marks in refusals
        ), f"{sign}{mark} was lost without a word"
    for tab in tabs:
        async with asyncio.timeout(15):
            shown = None
            while shown != set(stored.split()):
                shown = marks_in((await tab.quickly("Track"))[0])


async def test_offline_undo_shows_at_once_and_a_clash_keeps_what_it_can(site, board):
    await board.drag("A1 B1")
    await board.saved()
    await board.page.context.set_offline(True)
    await board.shows("No connection")
    await board.keys("Control+z Control+z Control+z h h h")
    await board.holds("A1", "blank")
    await expect(board.page.get_by_role("button", name="Hint")).to_be_disabled()
    await board.drag("B3 G3")
    await in_discord(site, "lay", "D2 D3 D4")
    await board.page.context.set_offline(False)
    assert await board.stored() == "A1-B1 B3-C3 D2-D3 D3-D4 E3-F3 F3-G3"
    await board.drag("G1")
    await board.shows("nothing was undone.The board had changed, so your move at C3, D3, and E3")
    assert (await board.game())["hints"] == 0
    await board.press("OK")
    await expect(board.page.locator("#losses")).to_be_empty()


async def test_two_tabs_that_mend_the_same_clash_apply_each_move_once(site, games, board, new_tab):
    held, both_sent = [], asyncio.Event()

    async def hold_until_both_have_sent(route):
        held.append(route)
        if len(held) == 2:
            both_sent.set()
        await both_sent.wait()
        answer = await route.fetch()
        await asyncio.sleep(0.1)
        await route.fulfill(response=answer)

    await board.page.context.route("**/api/game/action*", hold_until_both_have_sent)
    await board.drag("B3 G3")
    await board.drag("A1 B1")
    await board.keys("Control+z")
    await in_discord(site, "lay", "D2 D3 D4")
    other = await new_tab(beside=board)
    await other.open(await games.link_to())
    assert await board.stored() == "B3-C3 D2-D3 D3-D4 E3-F3 F3-G3"
    sent = [route.request.post_data_json for route in held]
    assert len({(each["tab"], each["number"]) for each in sent}) == 5


async def test_hints_pressed_while_the_server_hangs_count_once(site, board):
    async with site.play.locks.of(ANN.user_id):
        await board.keys("h h h")
        await expect(board.page.locator("[aria-busy=true]")).to_be_visible()
    assert (await board.game())["hints"] == 1


async def test_a_guest_in_two_windows_loses_no_mark(site, guest, new_tab):
    async def late(route):
        await asyncio.sleep(0.05)
        await route.continue_()

    tabs = [guest, await new_tab(beside=guest)]
    for tab in tabs:
        await tab.open(f"{site.url}/#level=hard&day=2026-01-02")
    await guest.page.context.route("**/api/guest/game", late)
    blank = guest.page.locator(".square[aria-label*=': blank']")
    for n, cell in enumerate(await blank.evaluate_all("all => all.slice(0, 30).map(c => c.id)")):
        await tabs[n % 2].quickly(cell)
    for tab in tabs:
        await tab.saved()
    for tab in tabs:
        await expect(tab.page.locator("[aria-label*='marked empty']")).to_have_count(30)


async def test_railz_promises_nothing_offline(games, tab):
    await tab.open((await games.railz())[0])
    await tab.page.context.set_offline(True)
    await tab.shows("No connection. You can play on when it is back.")
