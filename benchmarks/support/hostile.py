"""Other people's answers beside one hostile person, and a look at the longest game allowed."""

import asyncio
import gc
import json
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import cycle
from random import Random
from statistics import median

import aiohttp

from benchmarks.support import attacks
from benchmarks.support.attacks import CELLS, SLOW_HINT, Browser, Request
from benchmarks.support.rig import Mover, at_rate, open_all, percentile, stocked
from railtracks_bot.play.costs import CELLS_PER_MOVE
from railtracks_engine.history import UNDO_DEPTH
from tests.hosting.waiting import free_port, listens, until
from tests.passes import pass_from
from tests.standin import BotProcess, StandIn

RATE = 40
HOSTILE_RATE = 50
"""Requests a second, which is past every limit on one person."""
CALM, SPELL = 30, 90
"""Seconds before each attack, and of it. In less, one garbage collection would decide a figure."""
GUEST_SITE = (sys.executable, "-m", "railtracks_bot", "web")


async def compare(others: Callable[[], Awaitable[float]], by: dict[str, Request]) -> None:
    """`others` makes a request and gives its time. Calm and attack come by turns."""
    rng, times = Random(1), {"left in peace": []}

    def spell(request: Request, rate: float, seconds: float) -> Awaitable[list[asyncio.Future]]:
        return at_rate(lambda: asyncio.ensure_future(request()), rate, seconds, rng)

    for name, attack in by.items():
        times["left in peace"] += await asyncio.gather(*await spell(others, RATE, CALM))
        theirs, hostile = await asyncio.gather(
            spell(others, RATE, SPELL), spell(attack, HOSTILE_RATE, SPELL)
        )
        times[name] = await asyncio.gather(*theirs)
        await until_quiet(hostile)
        gc.collect()
    calm = percentile(times["left in peace"], 99)
    for name, seconds in times.items():
        worst = percentile(seconds, 99)
        print(
            f"  {name:<36} median {1000 * median(seconds):5.1f} ms   "
            f"99th percentile {1000 * worst:5.1f} ms   ratio {worst / calm:.1f}"
        )


async def until_quiet(requests: list[asyncio.Future]) -> None:
    """A hostile queue outlasts its spell, and most of a flood is never answered."""
    done, waiting = await asyncio.wait(requests, timeout=2)
    while done and waiting:
        done, waiting = await asyncio.wait(waiting, timeout=2)
    for request in waiting:
        request.cancel()


async def linked(discord: StandIn, http: aiohttp.ClientSession) -> Browser:
    board = await discord.player().command("railtracks custom", puzzle=json.dumps(SLOW_HINT))
    link = next(p["url"] for p in board.message.parts if "url" in p)
    return Browser(http, link.partition("#")[0], shown=await pass_from(link, http))


async def longest_game(discord: StandIn, http: aiohttp.ClientSession) -> None:
    async def patiently(browser: Browser, *action) -> float:
        while (seconds := await browser.act(*action)) is None:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        return seconds

    rng, new, longest = Random(1), await linked(discord, http), await linked(discord, http)
    for turn in range(UNDO_DEPTH + 20):
        cells = rng.sample(CELLS, CELLS_PER_MOVE - 1)
        await patiently(longest, ("cross", "dot", "clear")[turn % 3], cells)
    await new.act("cross", ["H8"])
    times = {new: [], longest: []}
    for _ in range(50):
        for browser, seconds in times.items():
            seconds.append(await patiently(browser))
        await asyncio.sleep(0.1)  # so that neither is held to its share
    short, long = (1000 * median(seconds) for seconds in times.values())
    print(f"A look: longest game {long:.1f} ms; new game {short:.1f} ms; ratio {long / short:.1f}")


def on_port(port: int) -> dict[str, str]:
    return {"RAILTRACKS_PUBLIC_URL": f"http://127.0.0.1:{port}/", "RAILTRACKS_WEB_PORT": str(port)}


async def players() -> None:
    rng = Random(1)
    async with (
        StandIn(keep_bodies=False) as discord,
        stocked() as (database_url, line),
        aiohttp.ClientSession() as http,
        BotProcess(discord, database_url, env=on_port(free_port())) as bot,
    ):
        discord.answers.ack_seconds = 600  # a late answer is a figure here, not a failure
        channel = discord.add_guild().channel
        movers = [Mover(discord.player(channel), line, rng.randrange(15)) for _ in range(50)]
        turns = cycle(movers)

        async def move() -> float:
            return (await next(turns).move()).seconds

        await bot.logged("Connected")
        await open_all(movers)
        await longest_game(discord, http)
        browser = await linked(discord, http)
        tabs = attacks.open_every_tab(browser)
        in_chat = attacks.by_player(discord.player(channel), rng)
        by = {f"in chat, {name}": attack for name, attack in in_chat.items()}
        by |= {f"by link, {name}": act for name, act in attacks.by_browser(browser, rng).items()}
        print("Players' moves in Discord, beside a hostile player")
        await compare(move, by)
        for tab in tabs:
            tab.cancel()


async def guests() -> None:
    rng, port = Random(1), free_port()
    url = f"http://127.0.0.1:{port}/"
    async with (
        StandIn() as discord,
        stocked(guests=True) as (database_url, _),
        aiohttp.ClientSession() as http,
        BotProcess(discord, database_url, command=GUEST_SITE, env=on_port(port), wait=False),
    ):
        await until(lambda: listens(port))
        others = cycle([Browser(http, url, f"192.0.2.{n}") for n in range(100)])
        await next(others).act()
        by = await attacks.by_guest(partial(Browser, http, url, puzzle=SLOW_HINT), rng)
        print("Guests' moves, beside a hostile guest")
        await compare(lambda: next(others).act("cross", [rng.choice(CELLS)]), by)
