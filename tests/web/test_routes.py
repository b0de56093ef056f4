"""What the server gives, and what it refuses."""

import asyncio
import re
from importlib.resources import files

import pytest

from railtracks_bot.play import costs
from railtracks_bot.play.players import Visitor
from railtracks_renderer.canvas.themes import COLOURS, Theme
from tests.bot.fakes import last_game
from tests.passes import pass_from

ANN, BO = Visitor(1, 10, "Ann"), Visitor(2, 10, "Bo")
STATIC = files("railtracks_bot.web") / "static"


@pytest.fixture
async def ticket(site):
    view = await site.play.opener.daily(ANN, "easy")
    return await pass_from(site.link(ANN, view.id))


def bearing(ticket):
    return {"Authorization": f"Bearer {ticket}"}


async def test_a_link_altered_anywhere_is_refused(http, ticket):
    assert (await http.get("/api/game", headers=bearing(ticket))).status == 200
    altered = [ticket[:n] + "12"[c == "1"] + ticket[n + 1 :] for n, c in enumerate(ticket)]
    for text in (*altered, "", ticket[:-1], "é-é"):
        assert (await http.get("/api/game", headers=bearing(text))).status == 401, text


async def test_a_link_expires(http, ticket, clock):
    clock.advance(hours=24)
    answer = await http.get("/api/game", headers=bearing(ticket))
    assert answer.status == 401 and "expired" in (await answer.json())["error"]


async def test_a_link_acts_on_its_own_game_and_goes_with_it(site, http, ticket):
    hard = await site.play.opener.daily(ANN, "hard")
    bos = await site.play.opener.daily(BO, "easy")
    ask = {"action": {"do": "hint"}, "tab": "a", "number": 0, "puzzle_id": hard.id}
    view = await (await http.post("/api/game/action", json=ask, headers=bearing(ticket))).json()
    assert (view["title"], view["hints"]) == ("Easy #359", 1)
    for visitor, game in ((ANN, hard), (BO, bos)):
        assert (await site.play.games.load(visitor, game.id)).row.hints == 0
    await site.play.privacy.forget(ANN.user_id)
    assert (await http.get("/api/game", headers=bearing(ticket))).status in (401, 410)


async def test_the_solution_stays_on_the_server_until_the_end(site, http, ticket):
    line = (await last_game(site.play, ANN)).state.solution

    async def send(number, do):
        ask = {"action": {"do": do}, "tab": "a", "number": number}
        return await (await http.post("/api/game/action", json=ask, headers=bearing(ticket))).json()

    view = await send(0, "hint")
    view["puzzle"] = view["key"] = view["cursor"] = None
    for part in (view["hint"], *view["hint"]["parts"]):
        part["cells"] = part["text"] = None
    assert re.findall(r"\b[A-H][1-8]\b", str(view)) == []
    assert (await send(1, "give-up"))["line"] == list(map(str, line))


async def test_railz_shows_only_the_next_tile(site, http):
    view = await (await http.post("/api/guest/game", json={"level": "railz"})).json()
    again = await (
        await http.post("/api/guest/game", json={"level": "railz", "day": "2026-05-05"})
    ).json()
    assert [tile[:2] for tile in view["deck"]] == [tile[:2] for tile in again["deck"]]
    assert sum(coming for *_, coming in view["deck"]) == 17 and "tiles" not in view


async def test_a_guests_saved_game_cannot_be_altered_or_moved(http):
    saved = (await (await http.post("/api/guest/game", json={"level": "easy"})).json())["saved"]
    for level, text, status in (
        ("easy", saved, 200),
        ("easy", "A" + saved, 410),
        ("hard", saved, 410),
    ):
        assert (
            await http.post("/api/guest/game", json={"level": level, "saved": text})
        ).status == status


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("{", 400, "Invalid JSON"),
        ("[" * 20_000, 400, "Invalid JSON"),
        ('{"level": "easy", "day": "2026-12-27"}', 400, "not out yet"),
        ('{"level": "stock"}', 400, "no such level"),
        ('{"level": "easy", "action": {"do": "win"}}', 400, "action.do"),
        ('{"level": "easy", "action": {"do": "lay", "cells": ["A1", "Z9"]}}', 200, "share a side"),
        (
            '{"level": "easy", "action": {"do": "place", "cells": ["A1"]}}',
            200,
            "not a move in this game",
        ),
        (" " * 40_000, 413, "32 KB"),
    ],
    ids=lambda value: str(value)[:30],
)
async def test_bad_requests_are_told_the_cause(http, body, status, cause):
    answer = await http.post("/api/guest/game", data=body)
    assert answer.status == status and cause in await answer.text()


async def test_one_address_cannot_use_up_anothers_requests(http):
    async def status(address):
        headers = {"X-Forwarded-For": address}
        async with http.get("/api/guest", headers=headers) as answer:
            return answer.status

    forged = (status(f"10.0.0.{n % 250}, 203.0.113.9") for n in range(4 * costs.BURST))
    assert set(await asyncio.gather(*forged)) == {200, 429}
    assert await status("203.0.113.10") == 200


@pytest.mark.parametrize("path", ["/", "/main.js", "/api/game", "/nothing"])
async def test_every_answer_has_the_strict_headers(http, path):
    headers = (await http.get(path)).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "no-referrer" and "Set-Cookie" not in headers


def test_the_page_has_the_colours_of_the_picture():
    found = re.findall(r"--([\w-]+): light-dark\((\S+), (\S+)\)", (STATIC / "page.css").read_text())
    assert len(found) > 20
    for name, *colours in found:
        themes = (COLOURS[Theme.LIGHT], COLOURS[Theme.DARK])
        assert colours == [getattr(theme, name.replace("-", "_")) for theme in themes]
