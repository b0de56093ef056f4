"""SIGKILL at random moments, while players move and the daily post goes out."""

import asyncio
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from random import Random

from benchmarks.rig import owe_posts, stocked
from tests.standin import BotProcess, NoAnswer, StandIn

PLAYERS = 10


@dataclass
class Found:
    moves: int = 0
    lost: int = 0
    posts: int = 0
    doubled: int = 0
    integrity: str = ""


async def tap_until_cancelled(player, board, answered: dict[int, int]) -> None:
    """Each tap flips the pen, and so adds one to the stored game's version."""
    with suppress(NoAnswer):
        while True:
            answer = await player.press(board, board.message.custom_ids[3])
            assert "⚠️" not in answer.message.text and answer.message.uploads, answer
            answered[player.id] += 1


def stored(place: str) -> tuple[dict[int, int], str]:
    with closing(sqlite3.connect(place)) as db:
        rows = db.execute("SELECT owner_id, version, state FROM games").fetchall()
        integrity = db.execute("PRAGMA integrity_check").fetchone()[0]
    assert all(("pen_up" in state) == (version % 2 == 1) for _, version, state in rows)
    return {user_id: version for user_id, version, _ in rows}, integrity


async def kill_at_random(kills: int, servers: int) -> Found:
    rng, found = Random(1), Found()
    async with StandIn(keep_bodies=False) as discord, stocked() as (place, _):
        discord.posts.nonce_seconds = 0  # as if every restart came too late for Discord to help
        guilds = [discord.add_guild() for _ in range(servers)]
        await owe_posts(place, guilds)
        players = [discord.player(guilds[0].channel) for _ in range(PLAYERS)]
        answered = {player.id: 0 for player in players}
        async with BotProcess(discord, place) as bot:
            for _ in range(kills):
                boards = [await p.command("railtracks today", level="expert") for p in players]
                sent, before = len(discord.calls("send")), sum(answered.values())
                taps = [
                    asyncio.create_task(tap_until_cancelled(player, board, answered))
                    for player, board in zip(players, boards, strict=True)
                ]
                if not all(guild.channel.by_id for guild in guilds):
                    await discord.until(lambda sent=sent: len(discord.calls("send")) > sent)
                await asyncio.sleep(rng.uniform(0, 0.6))
                await bot.kill()
                await asyncio.sleep(0.05)  # for answers that had already left
                for tap in taps:
                    tap.cancel()
                    with suppress(asyncio.CancelledError):
                        await tap
                versions, found.integrity = stored(place)
                assert found.integrity == "ok"
                found.moves += sum(answered.values()) - before
                found.lost += sum(max(count - versions[who], 0) for who, count in answered.items())
                answered.update(versions)
                await bot.start()
            await discord.until(lambda: not owed(place), 120)
        found.posts = sum(bool(guild.channel.messages) for guild in guilds)
        found.doubled = sum(len(guild.channel.messages) > 1 for guild in guilds)
    return found


def owed(place: str) -> int:
    with closing(sqlite3.connect(place)) as db:
        return db.execute("SELECT count(*) FROM posts WHERE message_id IS NULL").fetchone()[0]


def main() -> None:
    found = asyncio.run(kill_at_random(kills=100, servers=1000))
    print(f"100 kills: {found.moves:,} moves answered, {found.lost} lost;", end=" ")
    print(f"{found.posts:,} servers posted to, {found.doubled} twice; integrity {found.integrity}")


if __name__ == "__main__":
    main()
