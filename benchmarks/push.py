"""How soon a move in one browser reaches another, with 1,000 boards open."""

import asyncio
import sys
from collections import Counter
from contextlib import AsyncExitStack
from itertools import count
from random import Random
from subprocess import PIPE
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import aiohttp

from benchmarks.support.rig import at_rate, percentile
from railtracks_bot.config import Config
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.web.connections import most_connections
from railtracks_bot.web.push import HEARTBEAT
from railtracks_bot.web.server import serving
from tests.bot.fakes import SeededMaker
from tests.passes import stored_pass

BOARDS = 1000
MOVES_A_SECOND = 20
SECONDS = HEARTBEAT + 5


class Board:
    """A push connection, as one browser holds it, and the moves of the same player in another."""

    def __init__(self, http: aiohttp.ClientSession, shown: str) -> None:
        self._http, self._shown, self._numbers = http, shown, count()
        self._headers = {"Authorization": f"Bearer {shown}"}
        self._news: asyncio.Queue[float] = asyncio.Queue()
        self._turn = asyncio.Lock()
        self.heard: Counter[str] = Counter()

    async def open(self, address: str, stack: AsyncExitStack) -> None:
        connecting = self._http.ws_connect("/api/push", headers={"X-Forwarded-For": address})
        pushed = await stack.enter_async_context(connecting)
        await pushed.send_json({"pass": self._shown})
        fixed = (await pushed.receive_json())["puzzle"]["fixed"]
        self._cell = next(f"D{row}" for row in count(1) if f"D{row}" not in fixed)
        stack.callback(asyncio.create_task(self._listen(pushed)).cancel)

    async def move(self) -> tuple[float, float]:
        """Seconds until the mover has the answer, and until the other browser has the move."""
        async with self._turn:
            number, began = next(self._numbers), perf_counter()
            mark = [f"x{self._cell}"]
            change = {"adds": [], "removes": mark} if number % 2 else {"adds": mark, "removes": []}
            action = {
                "do": "clear" if number % 2 else "cross",
                "cells": [self._cell],
                "change": change,
            }
            ask = {"action": action, "tab": "a", "number": number}
            async with self._http.post(
                "/api/game/action", json=ask, headers=self._headers
            ) as answer:
                assert "refused" not in await answer.json()
            return perf_counter() - began, await self._news.get() - began

    async def _listen(self, pushed: aiohttp.ClientWebSocketResponse) -> None:
        async for message in pushed:
            self.heard["heartbeats" if message.data == "null" else "games"] += 1
            if message.data != "null":
                self._news.put_nowait(perf_counter())
        self.heard["closed"] += 1


async def passes(database_url: str) -> list[str]:
    async with Play.open(database_url, maker=SeededMaker()) as play:
        visitors = [Visitor(number, 10, f"Player {number}") for number in range(1, BOARDS + 1)]
        return [
            await stored_pass(play, v, (await play.opener.daily(v, "expert")).id) for v in visitors
        ]


async def measure(url: str, shown: list[str]) -> None:
    rng, connector = Random(1), aiohttp.TCPConnector(limit=0)
    async with aiohttp.ClientSession(url, connector=connector) as http, AsyncExitStack() as stack:
        boards = [Board(http, each) for each in shown]
        began = perf_counter()
        for number, board in enumerate(boards):
            await board.open(f"10.0.{number // 250}.{number % 250}", stack)
            # Players come at different times, and so do their heartbeats.
            await asyncio.sleep(began + HEARTBEAT * number / BOARDS - perf_counter())
        moves = await at_rate(
            lambda: asyncio.create_task(rng.choice(boards[:100]).move()),
            MOVES_A_SECOND,
            SECONDS,
            rng,
        )
        answered, pushed = zip(*await asyncio.gather(*moves), strict=True)
        print(f"{BOARDS} boards open, {len(moves)} moves in {SECONDS:.0f} s")
        for percent in (50, 99):
            own, other = percentile(answered, percent), percentile(pushed, percent)
            print(
                f"{percent}th percentile: answered in {own * 1000:.1f} ms, and in another browser "
                f"in {other * 1000:.1f} ms ({other / own:.2f} times)"
            )
        heard = sum((board.heard for board in boards[100:]), Counter[str]())
        print(f"The {BOARDS - 100} idle boards asked for nothing, and heard {dict(heard)}")


async def serve(database_url: str) -> None:
    """Until standard input closes."""
    config = Config(database=database_url, web_port=0)
    async with Play.open(database_url) as play, serving(play, config) as site:
        print(site.url, flush=True)
        began = process_time()
        await asyncio.to_thread(sys.stdin.read)
        print(f"The server used {process_time() - began:.1f} s of CPU in all")


async def main() -> None:
    if most_connections() < 2 * BOARDS:
        sys.exit("This needs 4,000 file descriptors: raise `ulimit -n`.")
    with TemporaryDirectory(prefix="railtracks-benchmark-") as folder:
        database_url = f"{folder}/railtracks.db"
        shown = await passes(database_url)
        server = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "benchmarks.push", database_url, stdin=PIPE, stdout=PIPE
        )
        try:
            await measure((await server.stdout.readline()).decode().strip(), shown)
        finally:
            print((await server.communicate(b"\n"))[0].decode(), end="")


if __name__ == "__main__":
    asyncio.run(serve(sys.argv[1]) if sys.argv[1:] else main())
