"""Players on Expert: at a steady rate, during the daily post, flat out, and beside a hostile one.

`python -m benchmarks.load hostile` runs one part; the others are `steady` and `postgresql`.
"""

import asyncio
import gc
import json
import os
import sys
from collections.abc import Awaitable, Callable
from itertools import cycle
from random import Random
from statistics import median
from time import perf_counter

import aiohttp
import psutil

from benchmarks.support import hostile
from benchmarks.support.hostile import Browser, hostile_browser, hostile_player
from benchmarks.support.rig import Mover, at_rate, owe_posts, percentile, stock, stocked
from railtracks_bot.play.schedule.days import DAY, FIRST_DAY
from railtracks_engine.history import UNDO_DEPTH
from tests.hosting.waiting import free_port, listens, until
from tests.postgres import fresh_database
from tests.standin import FLOOR_BOT, Answer, BotProcess, StandIn

PLAYERS = SERVERS = 1000
POSTS = 500
RATE, SECONDS = 60, 10
SPELL = 9
"""Seconds of each attack."""
GUEST_SITE = (sys.executable, "-m", "railtracks_bot", "web")

Act = Callable[[], Awaitable[object]]


async def report(name: str, answers: list[Answer]) -> None:
    await asyncio.gather(*answers)  # raises if any went unacknowledged for 3 s
    gc.collect()
    busy = sum(not answer.message.uploads for answer in answers)
    times = [1000 * answer.seconds for answer in answers]
    print(
        f"{name:<34} median {median(times):5.0f} ms   99th percentile {percentile(times, 99):5.0f} "
        f"ms   slowest acknowledgement {1000 * max(a.ack_seconds for a in answers):5.0f} ms   "
        f"{busy} of {len(answers)} told busy"
    )


async def flat_out(acts) -> float:
    """Moves a second, with so many always in hand."""
    began, done = perf_counter(), []

    async def keep_moving(act) -> None:
        while perf_counter() - began < SECONDS / 3:
            done.append((await act()).message.uploads != [])

    await asyncio.gather(*map(keep_moving, acts))
    return sum(done) / (perf_counter() - began)


async def make_puzzles(player) -> None:
    """Each new date of the archive takes an Expert from stock, which the worker must replace."""
    for days in range(SECONDS):
        await player.command("railtracks archive", date=str(FIRST_DAY + days * DAY), level="expert")
        await asyncio.sleep(0.5)


async def open_all(movers: list[Mover]) -> None:
    for first in range(0, len(movers), 10):
        await asyncio.gather(*(mover.open() for mover in movers[first : first + 10]))


async def floor(rng: Random) -> float:
    async with StandIn(keep_bodies=False) as discord, BotProcess(discord, command=FLOOR_BOT):
        player = discord.player(discord.add_guild().channel)

        def move() -> Answer:
            return player.command("move", steps="B3 right")

        await report(f"floor, {RATE} a second", await at_rate(move, RATE, SECONDS / 2, rng))
        return await flat_out([move] * 20)


async def steady() -> None:
    rng = Random(1)
    most = await floor(rng)
    async with StandIn(keep_bodies=False) as discord, stocked() as (place, line):
        guilds = [discord.add_guild() for _ in range(SERVERS)]
        movers = [Mover(discord.player(g.channel), line, rng.randrange(15)) for g in guilds]
        turns = cycle(movers[:PLAYERS])

        async def moves(rate: float = RATE, seconds: float = SECONDS) -> list[Answer]:
            return await at_rate(lambda: next(turns).move(), rate, seconds, rng)

        async with BotProcess(discord, place) as bot:
            await bot.logged("Connected")
            await open_all(movers)
            await report(f"{RATE} a second", await moves())

            ours = await flat_out([mover.move for mover in movers[:20]])
            print(f"Flat out: {ours:.0f} moves a second; floor {most:.0f}; ratio {most / ours:.1f}")
            await report("at 1.5 times that", await moves(1.5 * ours, SECONDS / 2))

            await bot.stop()
            await owe_posts(place, guilds[:POSTS])
            await bot.start()
            await discord.until(lambda: discord.calls("send"))
            making = asyncio.create_task(make_puzzles(discord.player()))
            answers = await moves()
            await report(f"with {len(discord.calls('send'))} posts and new puzzles", answers)
            await making


async def compare(bot: BotProcess, others: Act, attacks: dict[str, Act]) -> None:
    """Prints the others' times beside each attack. `others` makes a request and gives its time."""
    rng, times, busy, process = Random(1), {}, {}, psutil.Process(bot.pid)

    def started(act: Act) -> Callable[[], asyncio.Future]:
        return lambda: asyncio.ensure_future(act())

    # A hostile queue outlasts its spell, so the calm comes first and the longest queue last.
    for name, attack in {"left in peace": None, **attacks}.items():
        spell = [at_rate(started(others), RATE, SPELL, rng)]
        spell += [at_rate(started(attack), hostile.RATE, SPELL, rng)] if attack else []
        process.cpu_percent()
        theirs, *hostiles = await asyncio.gather(*spell)
        busy[name], times[name] = process.cpu_percent(), await asyncio.gather(*theirs)
        for request in (request for requests in hostiles for request in requests):
            request.cancel()
        gc.collect()
        await asyncio.sleep(1)
    calm = percentile(times["left in peace"], 99)
    for name, seconds in times.items():
        worst = percentile(seconds, 99)
        print(
            f"  {name:<34} median {1000 * median(seconds):4.0f} ms   "
            f"99th percentile {1000 * worst:4.0f} ms   ratio {worst / calm:.1f}   "
            f"processor {busy[name]:.0f}%"
        )


async def linked(discord: StandIn, http: aiohttp.ClientSession) -> Browser:
    pasted = json.dumps(hostile.SLOW_HINT)
    board = await discord.player().command("railtracks custom", puzzle=pasted)
    return Browser(http, next(p["url"] for p in board.message.parts if "url" in p))


async def longest_game(discord: StandIn, http: aiohttp.ClientSession) -> None:
    async def patiently(browser: Browser, *action) -> float:
        while (seconds := await browser.act(*action)) is None:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        return seconds

    rng, new, longest = Random(1), await linked(discord, http), await linked(discord, http)
    for turn in range(UNDO_DEPTH + 20):
        cells = rng.choices(rng.sample(hostile.CELLS, 4), k=400)
        await patiently(longest, ("cross", "dot", "clear")[turn % 3], cells)
    await new.act("cross", ["H8"])
    times = {new: [], longest: []}
    for _ in range(50):
        for browser, seconds in times.items():
            seconds.append(await patiently(browser))
    short, long = (1000 * median(seconds) for seconds in times.values())
    print(f"A look: longest game {long:.1f} ms; new game {short:.1f} ms; ratio {long / short:.1f}")


async def beside_hostile() -> None:
    rng, port = Random(1), free_port()
    url = f"http://127.0.0.1:{port}/"
    env = {"RAILTRACKS_PUBLIC_URL": url, "RAILTRACKS_WEB_PORT": str(port)}
    async with (
        StandIn(keep_bodies=False) as discord,
        stocked(guests=True) as (place, line),
        aiohttp.ClientSession() as http,
    ):
        discord.answers.ack_seconds = 60  # a late answer is a figure here, not a failure
        channel = discord.add_guild().channel
        movers = [Mover(discord.player(channel), line, rng.randrange(15)) for _ in range(50)]
        turns = cycle(movers)

        async def move() -> float:
            return (await next(turns).move()).seconds

        async with BotProcess(discord, place, env=env) as bot:
            await bot.logged("Connected")
            await open_all(movers)
            await longest_game(discord, http)
            print("Players in Discord")
            attacks = {
                "beside a hostile browser": hostile_browser(await linked(discord, http)),
                "beside a hostile player": hostile_player(discord.player(channel), rng),
            }
            await compare(bot, move, attacks)

        async with BotProcess(discord, place, command=GUEST_SITE, env=env, wait=False) as site:
            await until(lambda: listens(port))
            guests = cycle([Browser(http, url, f"192.0.2.{n}") for n in range(100)])
            await next(guests).act()
            print("Guests")
            await compare(
                site,
                lambda: next(guests).act("cross", [rng.choice(hostile.CELLS)]),
                {"beside a hostile guest": hostile_browser(Browser(http, url))},
            )


async def on_postgresql() -> None:
    if not os.environ.get("RAILTRACKS_TEST_POSTGRES"):
        return
    async with StandIn(keep_bodies=False) as discord, fresh_database() as url:
        channel, line = discord.add_guild().channel, await stock(url)
        movers = [Mover(discord.player(channel), line) for _ in range(20)]
        async with BotProcess(discord, url):
            await open_all(movers)
            rate = await flat_out([mover.move for mover in movers])
    print(f"Flat out on PostgreSQL: {rate:.0f} moves a second")


PARTS = {"steady": steady, "hostile": beside_hostile, "postgresql": on_postgresql}


def main() -> None:
    names = sys.argv[1:] or PARTS
    if unknown := set(names) - set(PARTS):
        sys.exit(f"There is no part {min(unknown)!r}; choose from {', '.join(PARTS)}.")
    gc.disable()  # a pause in this process would be counted against the bot
    for name in names:
        asyncio.run(PARTS[name]())


if __name__ == "__main__":
    main()
