"""The real `railtracks-bot run`, over sockets, against the stand-in."""

import asyncio
import json
import sqlite3
from contextlib import closing
from datetime import time
from urllib.parse import urlsplit

import aiohttp
import psutil
import pytest

from benchmarks.kills import kill_at_random
from railtracks_bot.chat.client import login_wait
from railtracks_bot.chat.core.pacing import Pace
from railtracks_bot.play.installation import Play
from railtracks_engine.formats import puzzle_to_json
from tests.bot.command import aimed_at, health_once_connected, railtracks
from tests.bot.fakes import typed, zone_at_noon
from tests.bot.socket_server import days_posted
from tests.hosting.waiting import free_port
from tests.passes import bearing
from tests.postgres import Cable, fresh_database
from tests.samples import BLANK, BLANK_SOLUTION
from tests.standin import BotProcess, StandIn

PASTED = json.dumps(puzzle_to_json(BLANK))


@pytest.fixture
async def discord():
    async with StandIn(lenient=True) as discord:
        yield discord
        assert discord.violations == []


async def set_up(discord, guild):
    admin = discord.player(guild.channel, manage_guild=True)
    when = {"time": "midnight", "timezone": zone_at_noon()}
    await admin.command("railtracks-admin setup", channel=guild.channel, **when)


@pytest.mark.slow
async def test_from_start_to_clean_stop(discord):
    guild = discord.add_guild()
    async with BotProcess(discord, env={"RAILTRACKS_LOG_LEVEL": "debug"}) as bot:
        await set_up(discord, guild)
        (post,) = await discord.until(lambda: guild.channel.messages)
        ann = discord.player(guild.channel, "Ann")
        lesson = await ann.press(post, "Play Hard")
        assert (await ann.press(lesson, "Skip")).message.uploads[0].data.startswith(b"\x89PNG")
        (day,) = days_posted(guild.channel)
        daily = await railtracks("daily", "--date", day, cwd=bot.folder)
        solved = await railtracks("solve", "-", "--json", stdin=daily.out.encode(), cwd=bot.folder)
        path = json.loads(solved.out.splitlines()[2])["path"]
        assert "300 points" in (await ann.command("path", steps=typed(path))).message.text
        assert (await health_once_connected(bot.folder)).status == 0
        listening = [c for c in psutil.Process(bot.pid).net_connections() if c.status == "LISTEN"]
        assert listening == []
        assert await bot.stop() == 0
        assert (await railtracks("health", cwd=bot.folder)).status == 1
        assert "oauth2/authorize?client_id=" in bot.log and bot.log.endswith("Stopped\n")
        assert not any(word in bot.log for word in (discord.token, "Traceback", "WARNING", "ERROR"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"DISCORD_TOKEN": ""}, "There is no token"),
        ({"DISCORD_TOKEN": "sec.ret.value"}, "refused the token"),
        ({"RAILTRACKS_WEB_PORT": "eighty"}, "RAILTRACKS_WEB_PORT"),
        ({"RAILTRACKS_DATABASE": "mysql://me:sec.ret.value@127.0.0.1/x"}, "postgresql://"),
        ({"RAILTRACKS_DATABASE": "postgresql:///x?colour=red"}, "colour"),
        ({"RAILTRACKS_DATABASE": ":memory:"}, "must be a file"),
    ],
)
async def test_a_bad_start_says_what_to_do(discord, tmp_path, change, cause):
    ran = await railtracks("run", cwd=tmp_path, **aimed_at(discord) | change)
    assert ran.refused(cause) and "sec.ret" not in ran.err, ran


@pytest.mark.slow
async def test_the_board_and_metrics_are_served_when_asked_for(discord):
    web, metrics = free_port(), free_port()
    env = {
        "RAILTRACKS_PUBLIC_URL": f"http://127.0.0.1:{web}/",
        "RAILTRACKS_WEB_PORT": str(web),
        "RAILTRACKS_METRICS_PORT": str(metrics),
    }
    guild = discord.add_guild()
    async with BotProcess(discord, env=env) as bot, aiohttp.ClientSession() as http:
        await set_up(discord, guild)
        board = await discord.player().command("railtracks today", level="easy")
        link = next(part["url"] for part in board.message.parts if "url" in part)
        address = link.partition("#")[0]
        ask = {"action": {"do": "hint"}, "tab": "a", "number": 0}
        await http.post(f"{address}api/game/action", json=ask, headers=await bearing(link))
        assert "Hint 1 of 3" in (await board.later()).text
        assert (await http.get(f"{address}api/guest")).status == 404
        await discord.until(lambda: guild.channel.messages)
        text = await (await http.get(f"http://127.0.0.1:{metrics}/metrics")).text()
        assert 'railtracks_answer_seconds_count{outcome="answered"} 2.0' in text
        assert 'railtracks_posts_total{outcome="due"} 1.0' in text
        assert link.partition("#")[2] not in bot.log


@pytest.mark.parametrize("resumable", [True, False])
@pytest.mark.slow
async def test_a_dropped_gateway_is_taken_up_again(discord, resumable):
    async with BotProcess(discord) as bot:
        ann = discord.player()
        await ann.command("railtracks custom", puzzle=PASTED)
        await discord.gateway.drop(resumable=resumable)
        await discord.until(lambda: discord.gateway.connected, 40)
        assert "Solved" in (await ann.command("path", steps=typed(BLANK_SOLUTION))).message.text
        assert bot.running


async def survives(discord, break_it, mend_it):
    ann = discord.player()
    await ann.command("railtracks custom", puzzle=PASTED)
    await ann.command("move", steps="up")
    await break_it()
    assert "cannot reach my database" in (await ann.command("move", steps="up")).message.text
    await mend_it()
    assert "A5 → A4" in (await ann.command("move", steps="up")).message.text


@pytest.mark.slow
async def test_a_locked_database(discord):
    async with BotProcess(discord) as bot:
        with closing(
            sqlite3.connect(bot.database, isolation_level=None, check_same_thread=False)
        ) as other:
            await survives(
                discord,
                lambda: asyncio.to_thread(other.execute, "BEGIN IMMEDIATE"),
                lambda: asyncio.to_thread(other.execute, "ROLLBACK"),
            )


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux's prlimit")
@pytest.mark.slow
async def test_a_disk_that_takes_no_more(discord):
    async with BotProcess(discord) as bot:

        async def limit(size):
            psutil.Process(bot.pid).rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

        await survives(discord, lambda: limit(0), lambda: limit(psutil.RLIM_INFINITY))


@pytest.mark.parametrize("silently", [False, True])
@pytest.mark.slow
async def test_an_unreachable_postgresql(discord, silently):
    async with fresh_database() as url, Cable(urlsplit(url).port, silently) as cable:
        relayed = url.replace(f":{urlsplit(url).port}/", f":{cable.port}/")
        async with BotProcess(discord, relayed):
            await survives(discord, cable.cut, cable.mend)


@pytest.mark.slow
async def test_two_processes_agree_and_post_once(discord):
    guilds, zone = [discord.add_guild() for _ in range(8)], zone_at_noon()

    def process(shard):
        env = {"RAILTRACKS_SHARD_COUNT": "2", "RAILTRACKS_SHARDS": str(shard)}
        return BotProcess(discord, url, env=env, shards=[shard])

    async def post_in(some):
        async with Play.open(url) as play:
            for guild in some:
                await play.setups.set_up(guild.id, guild.channel.id, post_time=time(0), zone=zone)
        await discord.until(lambda: all(guild.channel.messages for guild in some))

    async with fresh_database() as url:
        discord.posts.nonce_seconds = 0
        async with process(0), process(1):
            await post_in(guilds[:-2])
            await post_in(guilds[-2:])  # one on each shard, so both have ticked again
            ann = discord.player(guilds[0].channel)
            await ann.command("railtracks custom", puzzle=PASTED)
            for guild, cell in zip(guilds, ("A5", "A4", "A3", "A2"), strict=False):
                moved = await ann.at(guild.channel).command("move", steps="up")
                assert f"at {cell}" in moved.message.text
    assert len(discord.calls("send")) == len(guilds)
    assert len({tuple(u.data for u in guild.channel.messages[0].uploads) for guild in guilds}) == 1


@pytest.mark.slow
async def test_kills_under_load_lose_no_answered_move_and_double_no_post():
    found = await kill_at_random(kills=3, servers=60)
    assert found.moves and found.posts == 60
    assert (found.lost, found.doubled, found.integrity) == (0, 0, "ok")


def test_a_crash_loop_cannot_use_up_a_days_logins():
    for shards in (1, 16):
        seconds, remaining = 0, 1000
        while True:
            allowance = {
                "total": 1000,
                "remaining": remaining,
                "reset_after": (86_400 - seconds) * 1000,
            }
            seconds += 1 + login_wait(allowance, shards)
            if seconds >= 86_400:
                break
            remaining -= shards
        assert 0 < remaining < 100


@pytest.mark.slow
async def test_a_start_waits_when_logins_run_low(discord):
    discord.gateway.logins = 990
    async with BotProcess(discord, wait=False) as bot:
        await bot.logged("Only 10 of today's 1000 logins are left")
        assert await bot.stop() == 0 and discord.gateway.logins == 990


async def test_requests_stay_under_fifty_a_second():
    loop, pace = asyncio.get_running_loop(), Pace()

    async def leave():
        await pace.wait()
        return loop.time()

    times = sorted(await asyncio.gather(*(leave() for _ in range(70))))
    assert all(late - early > 1 for early, late in zip(times, times[50:], strict=False))
