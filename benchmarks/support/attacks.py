"""The worst that one person can do within the limits: in Discord, with a link, and as a guest."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterable, Iterator
from functools import partial
from itertools import count, cycle
from random import Random
from time import perf_counter

import aiohttp

from railtracks_bot.play.games.tracks import LONG_TEXT
from railtracks_bot.web.push import PER_PLAYER
from railtracks_bot.web.requests import MAX_CELLS
from railtracks_engine.formats import puzzle_from_json, puzzle_to_json
from railtracks_engine.generator import generate
from railtracks_engine.notation import MAX_TEXT
from railtracks_engine.solver import only_solution
from tests.standin import Player

# The largest grid that can be played, and one whose first hint is slow to find.
SLOW_HINT = {
    "cols": [4, 4, 5, 3, 6, 4, 7, 12, 12, 11, 12, 6, 7, 11, 7],
    "rows": [6, 6, 8, 6, 7, 7, 7, 6, 14, 9, 12, 10, 4, 3, 6],
    "a": ["F15", "down"],
    "b": ["A12", "left"],
    "fixed": {"B10": "UR", "B11": "LR", "E9": "UL", "E13": "UL", "F11": "LR", "G9": "UR"}
    | {"H11": "DL", "I11": "DR", "J3": "LR", "K1": "DR", "K6": "UD", "K7": "UL"}
    | {"L9": "UR", "M4": "DR", "N3": "LR", "N10": "DL", "O2": "DL", "O4": "DL"},
}
CELLS = [f"{column}{row}" for column in "ABCDFGH" for row in range(1, 9)]
"""On Expert too, and none of them fixed on that grid."""

Request = Callable[[], Awaitable[object]]


class Browser:
    """One tab, with a player's pass or as a guest. `address` is what our proxy would report."""

    def __init__(
        self, http: aiohttp.ClientSession, url: str, address: str = "", shown: str = "", **choice
    ) -> None:
        self._site, self._pass = url, shown
        self._http, self._choice = http, choice or {"level": "expert"}
        self._headers = {"X-Forwarded-For": address}
        if self._pass:
            self._headers["Authorization"] = f"Bearer {self._pass}"
        self._saved, self._numbers = "", count()

    async def act(self, action: str = "", cells: Iterable[str] = ()) -> float | None:
        """The seconds that it took, or None if it was turned away. With no action, it looks."""
        asked = {"do": action, "cells": list(cells)} if action else None
        if not self._pass:
            return await self.send("guest/game", {"action": asked})
        number = next(self._numbers)
        return await self.send(
            "game/action" if asked else "game",
            asked and {"action": asked, "tab": "a", "number": number},
        )

    async def send(self, path: str, body: dict | None) -> float | None:
        if not self._pass:
            body = self._choice | {"saved": self._saved} | body
        began, url = perf_counter(), f"{self._site}api/{path}"
        method = "POST" if body else "GET"
        async with self._http.request(method, url, json=body, headers=self._headers) as reply:
            if reply.status in (429, 503):
                return None
            reply.raise_for_status()
            if path == "guest/game":
                self._saved = (await reply.json())["saved"]
            await reply.read()
        return perf_counter() - began

    async def watch(self) -> None:
        async with self._http.ws_connect(f"{self._site}api/push") as socket:
            await socket.send_json({"pass": self._pass})
            async for _ in socket:
                pass


def in_turn(requests: Iterable[Request]) -> Request:
    requests = iter(requests)
    return lambda: next(requests)()


def right_crosses(rng: Random) -> Iterator[list[str]]:
    """Each makes a board that is new and has no mistake, so that its hint must be worked out."""
    puzzle = puzzle_from_json(SLOW_HINT)
    empty = sorted(map(str, set(puzzle.cells) - set(only_solution(puzzle))))
    while True:
        yield rng.sample(empty, 2)


def by_player(player: Player, rng: Random) -> dict[str, Request]:
    """In this order, with the slow grid open."""
    small = [generate("medium", rng) for _ in range(100)]

    def move(steps: str) -> Request:
        return partial(player.command, "move", steps=steps)

    def longest(length: int) -> Iterator[Request]:
        for cell in cycle(["B5", "B6", "C5", "C6"]):
            yield move(f"{cell} {'rl' * length}"[:length])
            yield move(("x row 5;clear row 5;" * length)[:length].rpartition(";")[0])

    def hints() -> Iterator[Request]:
        yield partial(player.command, "railtracks custom", puzzle=json.dumps(SLOW_HINT))
        for cells in right_crosses(rng):
            yield move(f"x {' '.join(cells)}")
            yield partial(player.command, "hint")
            yield move(f"clear {' '.join(cells)}")

    def wins() -> Iterator[Request]:
        for puzzle, line in cycle(small):
            pasted = json.dumps(puzzle_to_json(puzzle))
            yield partial(player.command, "railtracks custom", puzzle=pasted)
            yield partial(player.command, "path", steps=" ".join(map(str, line)))

    return {
        "new hints": in_turn(hints()),
        "the longest moves": in_turn(longest(MAX_TEXT)),
        "the longest read at once": in_turn(longest(LONG_TEXT)),
        "pastes and wins": in_turn(wins()),
        "exports": partial(player.command, "railtracks export"),
    }


def by_browser(browser: Browser, rng: Random) -> dict[str, Request]:
    """With the slow grid open."""

    def hints() -> Iterator[Request]:
        for cells in right_crosses(rng):
            yield partial(browser.act, "cross", cells)
            yield partial(browser.act, "hint")
            yield partial(browser.act, "clear", cells)

    edits = [
        *((action, ["B5", "C5"] * (MAX_CELLS // 2)) for action in ("lay", "lift", "wall", "lift")),
        *((action, (CELLS * 8)[:MAX_CELLS]) for action in ("cross", "clear")),
    ]
    return {
        "new hints": in_turn(hints()),
        "the largest edits": in_turn(partial(browser.act, *edit) for edit in cycle(edits)),
    }


def open_every_tab(browser: Browser) -> list[asyncio.Task]:
    return [asyncio.create_task(browser.watch()) for _ in range(PER_PLAYER)]


async def by_guest(guest: Callable[[], Browser], rng: Random) -> dict[str, Request]:
    """`guest` gives a tab on the slow grid, from one address."""
    beaten = guest()
    await beaten.act("give-up")
    small = [puzzle_to_json(generate("medium", rng)[0]) for _ in range(100)]
    pastes = (partial(beaten.send, "guest/check", {"puzzle": each}) for each in cycle(small))
    return by_browser(guest(), rng) | {
        "walkthroughs": partial(beaten.send, "guest/walkthrough", {}),
        "pastes": in_turn(pastes),
    }
