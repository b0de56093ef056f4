"""SIGKILL at random moments, while players move, races close and the daily post goes out."""

import asyncio
import json
import sqlite3
import sys
import time
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass
from random import Random

from benchmarks.support.rig import owe_posts, stocked
from railtracks_bot.play.installation import Play
from railtracks_bot.play.puzzles.bodies import made_of
from railtracks_bot.store import puzzles
from railtracks_bot.store.puzzles import Series
from tests.bot.fakes import SeededMaker
from tests.standin import BotProcess, NoAnswer, StandIn

SOLO, SHARING, RACING = 4, 3, 3
"""How many players do each."""
UNRATED = "SELECT 1 FROM races WHERE NOT rated"


@dataclass
class Found:
    moves: int = 0
    lost: int = 0
    posts: int = 0
    doubled: int = 0
    races: int = 0
    misrated: int = 0
    """Races that did not close, or did not give each entrant exactly one result."""
    integrity: str = ""


def query(database_url: str, statement: str, *values: object) -> list[tuple]:
    with closing(sqlite3.connect(database_url, timeout=30)) as db, db:
        return db.execute(statement, values).fetchall()


async def tap_until_cancelled(player, board, answered: Counter[int]) -> None:
    """Each tap flips the pen, and so adds one to the stored game's version."""
    (pen,) = (each for each in board.message.custom_ids if "pen" in each.split(":"))
    with suppress(NoAnswer):
        while True:
            answer = await player.press(board, pen)
            assert "⚠️" not in answer.message.text and answer.message.uploads, answer
            answered[int(pen.split(":")[1])] += 1


async def prepare(database_url: str, races: int, tappers: list, finishers: list) -> None:
    """Spares each short life of the bot the making of a puzzle and of animations."""
    worker = SeededMaker()
    worker.made["easy"] = 100
    async with Play.open(database_url, maker=worker) as play:
        for _ in range(races):
            body, mark = made_of(*await worker.make("easy"))
            async with play.database.write_once() as db:
                await puzzles.add(db, "tracks", Series.STOCK, "easy", body, fingerprint=mark)
        for player in tappers:
            await play.players.choose(player.id, all_tools=True)
        for player in finishers:
            await play.players.choose(player.id, text_board=True)


async def start_race(database_url: str, racers: list):
    """All but the last finish it. Gives the last one's board."""
    await racers[0].command("railtracks race", level="easy")
    posted = racers[0].channel.messages[-1]
    boards = [await racer.press(posted, "Start") for racer in racers]
    ((body,),) = query(
        database_url, "SELECT body FROM puzzles, races WHERE puzzles.id = puzzle_id AND NOT rated"
    )
    for racer in racers[:-1]:
        await racer.command("path", steps=" ".join(json.loads(body)["solution"]))
    return boards[-1]


def close_race(database_url: str) -> None:
    """Rather than wait ten minutes. The bot may reach it before the kill, during it, or after."""
    now = int(time.time() * 1000)
    query(database_url, "UPDATE races SET closes_at = ? WHERE NOT rated", now)
    query(database_url, "UPDATE games SET closes_at = ? WHERE race_id AND closes_at > ?", now, now)


async def kill_at_random(kills: int, servers: int) -> Found:
    rng, found = Random(1), Found()
    async with StandIn(keep_bodies=False) as discord, stocked() as (database_url, _):
        discord.answers.ack_seconds = 30  # this measures what is kept, not how fast
        discord.posts.nonce_seconds = 0  # as if every restart came too late for Discord to help
        guilds, home = [discord.add_guild() for _ in range(servers)], discord.add_guild()
        await owe_posts(database_url, guilds)
        solo = [discord.player(home.channel) for _ in range(SOLO)]
        sharing = [discord.player(home.channel) for _ in range(SHARING)]
        racers = [discord.player(home.channel) for _ in range(RACING)]
        await prepare(database_url, kills, [*solo, *sharing, racers[-1]], racers[:-1])
        answered: Counter[int] = Counter()
        async with BotProcess(discord, database_url) as bot:
            await sharing[0].command("railtracks together", size=6)
            shared = home.channel.messages[-1]
            for _ in range(kills):
                await discord.until(lambda: not query(database_url, UNRATED))
                boards = [(p, await p.command("railtracks today", level="expert")) for p in solo]
                boards += [(player, await player.press(shared, "Join")) for player in sharing]
                last_racer = racers[-1], await start_race(database_url, racers)
                before = answered.total()
                taps = [asyncio.create_task(tap_until_cancelled(*b, answered)) for b in boards]
                racing = asyncio.create_task(tap_until_cancelled(*last_racer, answered))
                await discord.until(lambda before=before: answered.total() > before)
                await asyncio.sleep(rng.uniform(0, 0.3))
                if rng.random() < 0.5:
                    await cancel(racing)
                    close_race(database_url)
                await asyncio.sleep(rng.uniform(0, 0.5))
                await bot.kill()
                await asyncio.sleep(0.05)  # for answers that had already left
                await cancel(racing, *taps)
                ((found.integrity,),) = query(database_url, "PRAGMA integrity_check")
                assert found.integrity == "ok"
                versions = Counter(dict(query(database_url, "SELECT id, version FROM games")))
                found.moves += answered.total() - before
                found.lost += (answered - versions).total()
                answered.update(versions - answered)  # saved, but killed before the answer
                close_race(database_url)  # A tap in flight may have undone the first.
                await bot.start()
            owed = f"SELECT 1 FROM posts WHERE message_id IS NULL UNION {UNRATED}"
            await discord.until(lambda: not query(database_url, owed), 120)
        found.posts = sum(bool(guild.channel.messages) for guild in guilds)
        found.doubled = sum(len(guild.channel.messages) > 1 for guild in guilds)
        results = query(
            database_url,
            "SELECT count(user_id) FROM races LEFT JOIN race_results ON race_id = id GROUP BY id",
        )
        found.races, found.misrated = len(results), sum(each != (RACING,) for each in results)
        assert query(database_url, "SELECT races FROM ratings") == [(kills,)] * RACING
    return found


async def cancel(*tasks: asyncio.Task) -> None:
    for task in tasks:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


def main(kills: int = 100) -> None:
    found = asyncio.run(kill_at_random(kills, servers=200))
    print(
        f"{kills} kills: {found.moves:,} moves answered, {found.lost} lost; "
        f"{found.races} races, {found.misrated} not rated exactly once; "
        f"{found.posts:,} servers posted to, {found.doubled} twice; integrity {found.integrity}"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
