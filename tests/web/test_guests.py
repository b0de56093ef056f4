"""A guest's days, archive, stats and results. The clock starts at noon UTC on puzzle 359."""

import json

import pytest
from playwright.async_api import expect

slow = pytest.mark.slow


async def first_move(guest):
    await guest.page.locator(".square[aria-label*=': blank']").first.click()
    await guest.saved()


async def test_a_guest_keeps_progress_wins_shares_and_goes_on(site, games, guest):
    line = (await games.guest_solution()).split()
    await guest.open(site.url)
    await guest.drag(" ".join(line[:8]))
    await guest.saved()
    await guest.page.reload()
    await expect(guest.page.get_by_role("link", name="Easy started")).to_be_visible()
    await guest.drag(" ".join(line[7:]))
    await guest.shows("1-day streak")
    link = f"{site.url}/?level=easy&day=2026-12-25"
    assert await guest.shared() == f"🚂 Rail Tracks · Easy #359\n0:00 with no hints\n{link}"
    await guest.follow("Next: Medium")
    await guest.shows("Medium #359")
    await expect(guest.page.get_by_role("link", name="Easy done")).to_be_visible()
    await guest.page.go_back()
    await guest.shows("Solved!")
    assert await guest.page.context.cookies() == []


@slow
async def test_a_bookmark_opens_the_new_day_and_a_reload_keeps_the_game(site, guest, clock):
    await guest.open(site.url)
    assert guest.page.url == f"{site.url}/"
    await guest.follow("Hard")
    await guest.shows("Hard #359")
    await first_move(guest)
    bookmark = guest.page.url
    await guest.wait(clock, hours=13)
    await guest.page.reload()
    await guest.shows("Hard #359")
    await guest.shows("A new day's puzzles are out.")
    await guest.open(bookmark)
    await guest.shows("Hard #360")


@slow
async def test_a_tab_left_over_midnight_offers_the_new_puzzle(site, guest, clock):
    await guest.open(f"{site.url}/#level=easy&day=2026-12-25")  # as a friend would share it
    assert guest.page.url == f"{site.url}/#level=easy"
    await first_move(guest)
    await expect(guest.page.locator("#news")).to_be_empty()
    await guest.wait(clock, hours=13)
    await guest.follow("Play today's")
    await guest.shows("Easy #360")
    await expect(guest.page.locator("#news")).to_be_empty()


@slow
async def test_a_guest_in_los_angeles_follows_their_own_date(site, new_tab, clock):
    clock.advance(hours=13)  # 17:00 there
    guest = await new_tab(timezone_id="America/Los_Angeles")
    await guest.page.clock.set_fixed_time(clock())
    await guest.open(site.url)
    await guest.shows("Easy #359")
    await guest.wait(clock, hours=8)
    await guest.follow("Play today's")
    await guest.shows("Easy #360")


@slow
@pytest.mark.parametrize(("latest", "date"), [("2026-12-25", "Dec 25"), ("2026-12-26", "Dec 26")])
async def test_a_guest_in_auckland_goes_as_far_as_the_server_allows(
    site, new_tab, clock, latest, date
):
    guest = await new_tab(timezone_id="Pacific/Auckland")
    await guest.page.clock.set_fixed_time(clock())
    answer = {"first": "2026-01-01", "latest": latest}
    await guest.page.route("**/api/guest", lambda route: route.fulfill(json=answer))
    await guest.page.goto(site.url)
    await guest.shows(date)


@slow
async def test_a_typed_date_opens_only_when_it_is_whole(site, guest):
    await guest.open(site.url)
    await guest.press("Archive")
    await guest.page.get_by_label("Another day").press_sequentially("03152026")
    await guest.shows("Easy #359")
    await guest.keys("Enter")
    await guest.shows("Easy #74")


@slow
async def test_a_day_that_cannot_be_opened_is_explained(site, guest):
    for day, words in (
        ("2026-02-31", "a day that does not exist"),
        ("soon", "a day that does not exist"),
        ("2025-12-31", "The archive begins on January 1, 2026"),
        ("2027-01-05", "January 5, 2027 is not out yet"),
    ):
        await guest.open(f"{site.url}/#level=hard&day={day}")
        await guest.shows(words)
        await guest.shows("Hard #359")
        assert guest.page.url == f"{site.url}/#level=hard"


@slow
async def test_the_calendar_shows_what_is_done_and_half_done(site, games, guest):
    await guest.open(f"{site.url}/#level=hard&day=2026-11-30")
    await first_move(guest)
    await guest.follow("Easy")
    await guest.shows("Easy #334")
    await guest.drag(await games.guest_solution("easy", "2026-11-30"))
    await guest.shows("Solved!")
    await guest.press("Archive")
    await guest.follow("Today")
    await guest.shows("Easy #359")
    await guest.press("Archive")
    await expect(guest.page.locator(".calendar a[href]")).to_have_count(25)
    await expect(guest.page.get_by_label("Next month")).to_be_disabled()
    await guest.press("Previous month")
    await guest.follow("November 30, 2026: Easy done and Hard started")
    await guest.shows("Hard #334")


@slow
async def test_a_streak_counts_only_puzzles_solved_on_their_day(site, games, guest, clock):
    async def solve(day, minutes):
        await guest.open(f"{site.url}/#day={day}")
        await guest.wait(clock, minutes=minutes)
        await guest.drag(await games.guest_solution("easy", day))
        await guest.shows("Solved!")

    async def stats():
        await guest.open(site.url)
        await guest.press("Your stats")
        return await guest.page.locator(".figures dd").all_inner_texts()

    await solve("2026-12-25", minutes=9)
    await guest.wait(clock, hours=24)
    await solve("2026-12-26", minutes=2)
    await solve("2026-12-24", minutes=3)
    await guest.wait(clock, hours=24)
    assert await stats() == ["3", "2", "2"]
    await expect(guest.page.get_by_role("row", name="Easy 3 2:00 3:00")).to_be_visible()
    await guest.wait(clock, hours=24)
    assert await stats() == ["3", "0", "2"]


@slow
async def test_what_the_first_release_left_in_storage_opens_and_counts(site, games, guest, http):
    async def save(day, action):
        ask = {"level": "easy", "day": day, "action": action}
        view = await (await http.post("/api/guest/game", json=ask)).json()
        return {name: view[name] for name in ("saved", "version", "outcome")} | {"last": "1x2 0"}

    line = (await games.guest_solution("easy", "2026-12-24")).split()
    today = (await games.guest_solution()).split()
    old = {
        "2026-12-24 easy": await save("2026-12-24", {"do": "lay", "cells": line}),
        "2026-12-25 easy": await save("2026-12-25", {"do": "lay", "cells": today[:6]}),
        "unsent 2026-12-25 easy": [{"deed": {"do": "hint"}, "tab": "1x2", "number": 1}],
        "theme": "dark",
    }
    await guest.page.goto(f"{site.url}/assets/OFL.txt")
    for name, value in old.items():
        pair = [f"railtracks {name}", json.dumps(value)]
        await guest.page.evaluate("(pair) => localStorage.setItem(...pair)", pair)
    await guest.open(f"{site.url}/#level=easy&day=2026-12-25")
    await guest.shows("Hint 1 of 3")
    await expect(guest.page.locator("html")).to_have_attribute("data-theme", "dark")
    await guest.drag(" ".join(today[5:]))
    await guest.shows("2-day streak")


@slow
async def test_it_plays_and_shares_with_no_storage_and_no_clipboard(site, games, guest):
    await guest.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('forbidden') } });"
        "delete Navigator.prototype.clipboard; delete Navigator.prototype.share"
    )
    await guest.open(site.url)
    await guest.drag(await games.guest_solution())
    await guest.shows("What you play now is lost when you close the page.")
    await guest.press("Share")
    assert "Easy #359" in await guest.page.get_by_role("textbox").input_value()
