"""What a large race costs everyone else: its open result pages, and its close."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import timedelta
from itertools import cycle
from statistics import mean, median
from subprocess import PIPE
from tempfile import TemporaryDirectory
from time import perf_counter

import aiohttp

from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.web.connections import most_connections
from tests.bot.fakes import MovedClock, SeededMaker, act, finish
from tests.passes import stored_pass

PAGES, STARTS, SPRINTERS = 500, 50, 1000
BETWEEN_STARTS = 0.1


def racer(number: int) -> Visitor:
    return Visitor(number, 10, f"Player {number}")


async def a_full_race(database_url: str) -> tuple[int, list[str], list[str]]:
    """Gives its id, and the passes of its finishers and of members who have yet to start."""
    async with Play.open(database_url, maker=SeededMaker()) as play:
        race, finished, waiting = await play.races.open(racer(1), "easy", timedelta(days=1)), [], []
        for visitor in map(racer, range(1, PAGES + 1)):
            await play.races.start(visitor, race.id)
            finished.append(await stored_pass(play, visitor, (await finish(play, visitor)).id))
        for visitor in map(racer, range(PAGES + 1, PAGES + 1 + 2 * STARTS)):
            await play.players.visit(visitor)
            waiting.append(await stored_pass(play, visitor, 0))
    return race.id, finished, waiting


@asynccontextmanager
async def served(database_url: str) -> AsyncIterator[aiohttp.ClientSession]:
    """The board's server, in a process of its own."""
    server = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "benchmarks.push", database_url, stdin=PIPE, stdout=PIPE
    )
    try:
        url = (await server.stdout.readline()).decode().strip()
        async with aiohttp.ClientSession(url, connector=aiohttp.TCPConnector(limit=0)) as http:
            yield http
    finally:
        await server.communicate(b"\n")


async def time_starts(http: aiohttp.ClientSession, race_id: int, passes: list[str]) -> list[float]:
    times = []
    for shown in passes:
        began, headers = perf_counter(), {"Authorization": f"Bearer {shown}"}
        async with http.post("/api/player/open", json={"race": race_id}, headers=headers) as answer:
            assert "game" in await answer.json()
        times.append(perf_counter() - began)
        await asyncio.sleep(BETWEEN_STARTS)
    return times


async def listen(page: aiohttp.ClientWebSocketResponse) -> None:
    async for _ in page:
        pass


async def starts(database_url: str) -> None:
    race_id, finished, waiting = await a_full_race(database_url)
    async with served(database_url) as http, AsyncExitStack() as stack:
        alone, listeners = (await time_starts(http, race_id, waiting[:STARTS]))[1:], []
        for number, shown in enumerate(finished):
            address = {"X-Forwarded-For": f"10.0.{number // 250}.{number % 250}"}
            page = await stack.enter_async_context(http.ws_connect("/api/push", headers=address))
            await page.send_json({"pass": shown})
            assert (await page.receive_json())["race"]["standings"]
            listeners.append(asyncio.create_task(listen(page)))
            stack.callback(listeners[-1].cancel)
        watched = await time_starts(http, race_id, waiting[STARTS:])
        assert not any(each.done() for each in listeners)
    for name, average in (("median", median), ("mean", mean)):
        none, many = average(alone), average(watched)
        print(
            f"A Start, {name}: {none * 1000:.1f} ms with no result page open, and "
            f"{many * 1000:.1f} ms with {PAGES} ({many / none:.2f} times)"
        )


async def time_moves(play: Play, visitor: Visitor, during: asyncio.Task[None]) -> list[float]:
    """One move follows another without a pause, so any stall is in one of these times."""
    times, names = [], cycle(("undo", "redo"))
    while not during.done() or len(times) % 2:
        began = perf_counter()
        await act(play, visitor, next(names))
        times.append(perf_counter() - began)
    await during
    return times


async def close(database_url: str) -> None:
    clock, bystander = MovedClock("2026-12-25T12:00Z"), Visitor(SPRINTERS + 1, 20, "Bystander")
    async with Play.open(database_url, clock, SeededMaker()) as play:
        sprint = await play.races.sprint(10, clock().date())
        for visitor in map(racer, range(1, SPRINTERS + 1)):
            await play.races.start(visitor, sprint.id)
            clock.advance(seconds=visitor.user_id % 40)
            if visitor.user_id % 4:
                await finish(play, visitor)
        clock.advance(days=1)
        line = (await play.opener.daily(bystander, "expert")).state.solution
        await act(play, bystander, "path", " ".join(map(str, line[:6])))
        usual = await time_moves(play, bystander, asyncio.create_task(asyncio.sleep(2)))
        began = perf_counter()
        during = await time_moves(play, bystander, asyncio.create_task(play.races.close_due()))
        took = perf_counter() - began
        order = await play.races.standings(await play.races.get(sprint.id, 10))
    assert sum(each.entrant.rating_change is not None for each in order) == SPRINTERS
    print(f"Closing a sprint of {SPRINTERS}, a quarter of them unfinished, took {took:.2f} s")
    for name, pick in (("median", median), ("slowest", max)):
        before, then = pick(usual), pick(during)
        print(
            f"Another player's {name} move: {before * 1000:.1f} ms before, and "
            f"{then * 1000:.1f} ms meanwhile ({then / before:.2f} times)"
        )


async def main() -> None:
    if most_connections() < 2 * PAGES:
        sys.exit("This needs 2,000 file descriptors: raise `ulimit -n`.")
    with TemporaryDirectory(prefix="railtracks-benchmark-") as folder:
        await starts(f"{folder}/starts.db")
        await close(f"{folder}/close.db")


if __name__ == "__main__":
    asyncio.run(main())
