"""A host's clock that is wrong from the start, or jumps."""

import sys
from datetime import UTC, date, datetime, time, timedelta

import pytest

from railtracks_bot.play.installation import Play
from railtracks_bot.play.schedule.clock import GuardedClock, undo_wrong_dates
from railtracks_bot.store import notes
from tests.bot.command import health_once_connected
from tests.bot.fakes import MovedClock, SeededMaker
from tests.bot.socket_server import days_posted
from tests.standin import BotProcess, StandIn

YEAR = timedelta(days=365)
# The real command, on a machine whose clock is out by the days written in a file.
WRONG_CLOCK = """
import datetime, pathlib, runpy
from railtracks_bot.play.schedule import days
right, error = days.system_clock, pathlib.Path({file!r})
days.system_clock = lambda: right() + datetime.timedelta(int(error.read_text() or 0))
runpy.run_module("railtracks_bot", run_name="__main__")
"""


class Machine:
    def __init__(self):
        self.right, self.error = MovedClock("2026-12-25T12:00Z"), timedelta(0)
        self.slept = 0
        self.clock = GuardedClock(lambda: self.right() + self.error, self.seconds)

    def seconds(self):
        return self.right().timestamp() - self.slept


@pytest.fixture
def machine():
    return Machine()


@pytest.mark.parametrize("error", [YEAR, timedelta(hours=-3)])
def test_a_jump_is_ignored_and_reported_until_it_is_put_right(machine, error):
    machine.error = error
    machine.right.advance(days=2)
    assert machine.clock() == machine.right() and machine.clock.error == error
    machine.clock.confirm(machine.right())
    assert machine.clock() == machine.right() and machine.clock.error == error
    machine.error = timedelta(0)
    assert machine.clock() == machine.right() and not machine.clock.error


def test_a_small_correction_is_followed(machine):
    machine.error = timedelta(seconds=40)
    assert machine.clock() == machine.right() + machine.error and not machine.clock.error


def test_a_jump_after_sleep_is_believed_once_discord_agrees(machine):
    asleep_at = machine.clock()
    machine.right.advance(days=1)
    machine.slept = 86_400
    assert machine.clock() == asleep_at and machine.clock.error
    machine.clock.confirm(machine.right())
    assert machine.clock() == machine.right() and not machine.clock.error


@pytest.mark.slow
async def test_a_server_left_a_year_ahead_gets_its_puzzles_again(socket_server, clock):
    socket_server.discord.posts.nonce_seconds = 0
    guild, admin = await socket_server.server(time="midnight")
    await socket_server.tick()
    await socket_server.tick(days=365)
    await admin.command("railtracks-admin setup", channel=guild.channel, time="1am")
    await socket_server.tick(days=-364)
    assert days_posted(guild.channel) == ["2026-12-25", "2027-12-25"]

    assert await undo_wrong_dates(socket_server.play.database, clock())
    await socket_server.tick()
    await socket_server.tick(days=1)
    assert days_posted(guild.channel)[2:] == ["2026-12-26", "2026-12-27"]
    await socket_server.tick(days=363)
    assert days_posted(guild.channel)[-1] == "2027-12-25" and len(guild.channel.messages) == 5


async def test_impossible_dates_are_mended_and_possible_ones_kept(play, clock):
    await play.setups.set_up(1, 10, post_time=time(0), zone="Pacific/Kiritimati")
    await play.uptime.heartbeat()
    clock.advance(hours=7)
    await play.uptime.heartbeat()
    sound = await play.setups.of(1)
    assert not await undo_wrong_dates(play.database, clock())

    clock.advance(days=365)
    await play.uptime.heartbeat()
    await play.setups.set_up(2, 20, post_time=time(0))
    await play.setups.set_up(2, 20, zone="Asia/Tokyo")
    await play.setups.note_presence(3, False)
    clock.advance(days=-365)
    assert await undo_wrong_dates(play.database, clock())

    mended = await play.setups.of(2)
    assert await play.days.today(2) == date(2026, 12, 26)
    assert not (mended.promised or await play.setups.latest_posts(2))
    assert max(mended.excused) == "2026-12-26"
    assert mended.plan_at == clock() and mended.posts_from <= clock().date()
    assert (await play.setups.of(3)).left_at == clock()
    assert await play.setups.of(1) == sound
    await play.uptime.heartbeat()
    async with play.database.read() as db:
        assert await notes.all_outages(db) == [(clock() - timedelta(hours=7), clock())]
    assert not await undo_wrong_dates(play.database, clock())


@pytest.mark.slow
async def test_the_real_process_keeps_to_discords_date(tmp_path):
    file, database_url = tmp_path / "error", str(tmp_path / "railtracks.db")
    command = (sys.executable, "-c", WRONG_CLOCK.format(file=str(file)), "run")
    file.write_text("365")
    async with StandIn() as discord:
        guild, gone = discord.add_guild(), discord.add_guild(has_bot=False)
        async with Play.open(database_url, maker=SeededMaker()) as play:
            await play.setups.set_up(gone.id, gone.channel.id)
            await play.setups.note_presence(gone.id, False)
        async with Play.open(database_url, lambda: datetime.now(UTC) + YEAR) as play:
            await play.setups.set_up(guild.id, guild.channel.id, post_time=time(0))
            (post,) = await play.setups.latest_posts(guild.id)
            await play.posts.retry(await play.posts.claim(post), "no-answer")

        async with BotProcess(discord, database_url, command=command) as bot:
            await discord.until(lambda: guild.channel.messages)
            assert days_posted(guild.channel) == [str(datetime.now(UTC).date())]
            ran = await health_once_connected(tmp_path)
            assert ran.status == 1 and "clock is 12 months ahead" in ran.out + ran.err
            file.write_text("0")
            await bot.logged("The alert has ended: the clock")
            assert "Mended" in bot.log and "Purged" not in bot.log
