"""Reminders by DM, through discord.py and real sockets."""

import pytest

from tests.standin.messages import COMPONENTS_V2


async def ask(ann, time="7:30pm"):
    form = await ann.press(await ann.command("railtracks settings"), "Reminder: off")
    return (await ann.submit(form, time, "")).message


@pytest.fixture
async def ann(socket_server):
    """She is reminded at 18:30 UTC, which is six and a half hours away."""
    guild, _ = await socket_server.server(time="9", timezone="Berlin")
    ann = socket_server.discord.player(guild.channel, "Ann")
    assert "19:30 in Berlin" in (await ask(ann)).text
    await socket_server.tick()
    return ann


def reminders(player):
    return [m for m in player.discord.dm(player.user).messages if "is waiting" in m.text]


async def test_a_reminder_comes_once_and_only_before_playing(socket_server, clock, ann):
    await socket_server.solve(ann)
    counts = {"25T18:30": 0, "26T18:29": 0, "26T18:30": 1, "26T18:31": 1, "27T23:00": 1}
    for moment, count in counts.items():
        clock.set(f"2026-12-{moment}Z")
        await socket_server.tick()
        assert len(reminders(ann)) == count, moment
    (dm,) = reminders(ann)
    assert "#360 is waiting" in dm.content and "1-day streak" in dm.content
    assert not dm.flags & COMPONENTS_V2  # A phone previews only `content`.
    await ann.press(dm, "Stop reminders")
    clock.set("2026-12-28T18:30Z")
    await socket_server.tick()
    assert len(reminders(ann)) == 1


async def test_after_days_of_downtime_the_latest_reminder_comes(socket_server, ann):
    await socket_server.restart(days=3, hours=7)
    await socket_server.tick()
    assert len(reminders(ann)) == 1


@pytest.mark.parametrize("stored", [False, True])
@pytest.mark.parametrize("fault", [{"status": 503}, {"status": 400, "code": 40003}])
async def test_a_reminder_outlives_a_passing_fault(socket_server, ann, fault, stored):
    socket_server.discord.posts.nonce_seconds = 0
    injected = socket_server.discord.inject("send", stored=stored, **fault)
    await socket_server.tick(hours=7)
    for _ in range(3):
        await socket_server.tick(minutes=1)
    assert injected.hits == 1 and len(reminders(ann)) == 1


async def test_a_reminder_is_not_tried_into_the_night(socket_server, ann):
    socket_server.discord.inject("send", status=503)
    await socket_server.tick(hours=7)
    await socket_server.tick(hours=2)
    assert reminders(ann) == []


async def test_reminders_outlive_a_stop(socket_server, clock):
    discord = socket_server.discord
    players = [discord.player() for _ in range(6)]
    for player in players:
        await ask(player, "13:00")
    discord.posts.nonce_seconds = 0
    faults = [discord.inject("send", hang=True, stored=stored, times=3) for stored in (True, False)]
    clock.advance(hours=1)
    await socket_server.play.reminders.queue_due()
    await socket_server.sender.tick()
    await discord.until(lambda: faults[1].hits == 3)
    await socket_server.restart(seconds=10)
    await socket_server.tick()
    assert [len(reminders(player)) for player in players] == [1] * 6
    assert len(discord.calls("open_dm")) == 6  # The channels' ids were kept.


async def test_a_reminder_from_before_channels_were_kept_opens_its_dm(socket_server, clock):
    bo = socket_server.discord.player()
    await socket_server.play.reminders.ask_for(bo.id, clock().time(), "UTC", "en-US")
    socket_server.discord.inject("open_dm", status=400, code=40003)
    await socket_server.tick(days=1)
    await socket_server.tick(seconds=5)
    assert len(reminders(bo)) == 1
    assert (await socket_server.play.reminders.of(bo.id)).channel_id == bo.channel.id


async def test_closed_dms_are_told_in_place_of_a_promise(socket_server):
    guild, _ = await socket_server.server()
    bo = socket_server.discord.player(guild.channel)
    socket_server.discord.close_dms(bo.user)
    for told in (await ask(bo), (await socket_server.press_id(bo, "remind-me")).message):
        assert "cannot send you DMs" in told.text and "Privacy Settings" in told.text
    assert await socket_server.play.reminders.of(bo.id) is None


async def test_dms_that_are_closed_later_turn_the_reminder_off(socket_server, ann):
    socket_server.discord.close_dms(ann.user)
    await socket_server.tick(hours=7)
    assert "Reminder: off" in (await ann.command("railtracks settings")).message.labels


async def test_remind_me_takes_one_tap_and_comes_at_this_time_tomorrow(socket_server):
    guild, _ = await socket_server.server(time="9", timezone="Kolkata")
    bo = socket_server.discord.player(guild.channel)
    told = await socket_server.press_id(bo, "remind-me")
    assert "each day" in told.message.text and told.source.latest.edits == 0
    assert "on already" in (await socket_server.press_id(bo, "remind-me")).message.text
    await socket_server.tick(hours=23, minutes=59)
    assert reminders(bo) == []
    await socket_server.tick(minutes=1)
    assert len(reminders(bo)) == 1
    form = await bo.press(socket_server.discord.dm(bo.user).messages[0], "Change time")
    assert "08:00 in" in (await bo.submit(form, "8", "")).message.text


async def test_a_newcomer_who_plays_from_the_dm_has_their_servers_day(socket_server, clock):
    guild, _ = await socket_server.server(time="9", timezone="Los Angeles")
    bo = socket_server.discord.player(guild.channel, "Bo")
    await ask(bo)
    clock.set("2026-12-26T03:30Z")
    await socket_server.tick()
    assert "#359 is waiting" in reminders(bo)[0].text
    assert "#359" in (await bo.press(reminders(bo)[0], "Play")).message.text
    await socket_server.solve(bo.at(socket_server.discord.dm(bo.user)))
    assert "**Bo** (you)" in (await bo.command("leaderboard")).message.text
