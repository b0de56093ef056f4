"""The worst that one person can do within the limits: in Discord, with a link, and as a guest."""

import json
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from itertools import count, cycle
from random import Random
from time import perf_counter

import aiohttp

from railtracks_engine.formats import puzzle_to_json
from railtracks_engine.generator import generate
from railtracks_engine.notation import MAX_TEXT
from tests.standin import Answer, Player

# The largest grid that can be played, and one whose first hint is slow to find.
SLOW_HINT = {
    "cols": [9, 6, 3, 2, 2, 3, 2, 1, 2, 6, 11, 8],
    "rows": [8, 10, 6, 4, 2, 4, 4, 5, 5, 3, 2, 2],
    "a": ["A8", "left"],
    "b": ["K12", "down"],
    "fixed": {"E2": "UL", "J3": "UD"},
}
CELLS = [f"{column}{row}" for column in "ABCDFGH" for row in range(1, 9)]
"""On Expert too, and none of them fixed on that grid."""
RATE = 50
"""Requests a second, which is past every limit on one person."""


def longest_move(rng: Random) -> str:
    marks = [f"{rng.choice(['x', 'clear'])} {rng.choice(CELLS)}" for _ in range(MAX_TEXT // 6)]
    return "; ".join(marks)[:MAX_TEXT].rpartition(";")[0]


def hostile_player(player: Player, rng: Random) -> Callable[[], Answer]:
    """By turns: new hints on the slow grid, the longest moves, a win's animation and an export."""
    small = [generate("medium", rng) for _ in range(50)]

    def requests() -> Iterator[Answer]:
        for puzzle, line in cycle(small):
            yield player.command("railtracks custom", puzzle=json.dumps(SLOW_HINT))
            yield player.command("move", steps=longest_move(rng))
            # A wrong mark makes a hint easy, so the marks are cleared first.
            yield player.command("move", steps=f"clear {' '.join(CELLS)}")
            yield player.command("hint")
            yield player.command("railtracks custom", puzzle=json.dumps(puzzle_to_json(puzzle)))
            yield player.command("path", steps=" ".join(map(str, line)))
            yield player.command("railtracks export")

    return partial(next, requests())


class Browser:
    """One tab, with a player's link or as a guest. `address` is what our proxy would report."""

    def __init__(self, http: aiohttp.ClientSession, url: str, address: str = "") -> None:
        site, _, ticket = url.partition("#pass=")
        self._http, self._is_guest = http, not ticket
        self._url = f"{site}api/{'guest' if self._is_guest else 'game'}"
        self._headers = {"X-Forwarded-For": address}
        if ticket:
            self._headers["Authorization"] = f"Bearer {ticket}"
        self._saved, self._numbers = "", count()

    async def act(self, action: str = "", cells: list[str] | None = None) -> float | None:
        """The seconds that it took, or None if it was turned away. With no action, it looks."""
        deed = {"do": action, "cells": cells or []} if action else None
        if self._is_guest:
            body = {"level": "expert", "saved": self._saved, "deed": deed}
        else:
            body = deed and {"deed": deed, "tab": "a", "number": next(self._numbers)}
        began = perf_counter()
        method = "POST" if body else "GET"
        async with self._http.request(method, self._url, json=body, headers=self._headers) as reply:
            if reply.status in (429, 503):
                return None
            reply.raise_for_status()
            self._saved = (await reply.json()).get("saved", "")
        return perf_counter() - began


def hostile_browser(browser: Browser) -> Callable[[], Awaitable[object]]:
    """By turns: the largest edits, hints and looks."""
    actions = cycle(["cross", "clear", "hint", "", "hint", ""])

    def act() -> Awaitable[object]:
        action = next(actions)
        edits = action in ("cross", "clear")
        return browser.act(action, (CELLS * 8)[:400] if edits else None)

    return act
