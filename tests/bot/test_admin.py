from datetime import datetime, time
from zoneinfo import ZoneInfo

import pytest
import sqlalchemy as sa

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.schedule.choices import read_levels, read_time, read_zone, suggest_zones
from railtracks_bot.store.tables import metadata


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        (time(9), ["9", "9am", "09:00", " 9 AM ", "9 a.m.", "0900", "9h", "９：００", "09:00:00"]),
        (time(21, 30), ["21.30", "9:30pm", "9.30 PM", "2130", "21h30", "930pm", "21:30 pm"]),
        (time(0), ["0", "12am", "midnight", "24:00", "00:00"]),
        (time(12), ["12", "12pm", "Noon"]),
    ],
)
def test_times_as_people_type_them(expected, spellings):
    assert {read_time(text) for text in spellings} == {expected}


@pytest.mark.parametrize("text", ["", "25", "9:60", "24:30", "13am", "soon", "9 10 11", "-1"])
def test_what_is_no_time_is_refused(text):
    with pytest.raises(RefusedError, match="9am"):
        read_time(text)


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("europe/berlin", "Europe/Berlin"),
        (" New  York", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("Mumbai", "Asia/Kolkata"),
        ("India", "Asia/Kolkata"),
        ("EST", "America/New_York"),
        ("utc", "UTC"),
        ("UTC+2", "Etc/GMT-2"),
        ("GMT-05:00", "Etc/GMT+5"),
        ("+5:30", "Asia/Kolkata"),
        ("Asia/Tokyo (now 21:00)", "Asia/Tokyo"),
    ],
)
def test_zones_as_people_type_them(text, zone):
    assert read_zone(text) == zone


@pytest.mark.parametrize("text", ["Berlinn", "Australia", "../etc/passwd", "UTC+99", ""])
def test_a_zone_is_never_guessed(text):
    with pytest.raises(RefusedError, match="city"):
        read_zone(text)


def test_every_suggestion_can_be_chosen():
    zones = {zone for text in ("", "a", "e", "i", "o", "u") for zone in suggest_zones(text)}
    assert len(zones) > 400
    for zone in zones:
        now = "2026-07-01T00:00Z"
        assert offset(read_zone(zone), now) == offset(zone, now), zone


def offset(zone, moment):
    return datetime.fromisoformat(moment).astimezone(ZoneInfo(zone)).utcoffset()


def test_levels():
    assert read_levels("HARD & easy,") == ["easy", "hard"]
    assert read_levels("all and railz!") == ["easy", "medium", "hard", "expert", "railz"]
    with pytest.raises(RefusedError, match="expert"):
        read_levels("easy, impossible")


async def test_autocomplete_finds_a_city(socket_server):
    _, admin = await socket_server.server()
    found = await admin.autocomplete("railtracks-admin setup", timezone="auck")
    assert found.choices[0] == {"name": "Pacific/Auckland (now 01:00)", "value": "Pacific/Auckland"}


async def test_set_up_names_missing_permissions_and_changes_nothing(socket_server):
    guild, admin = await socket_server.server()
    guild.channel.allow(attach_files=False, send_messages=False)
    refusal = await admin.command("railtracks-admin setup", channel=guild.channel)
    assert "Send Messages, Attach Files" in refusal.message.text
    assert not (await socket_server.play.setups.of(guild.id)).channels


async def test_status_gives_the_next_post_and_the_last(socket_server):
    guild, admin = await socket_server.server(time="9")
    await socket_server.tick()
    text = (await admin.command("railtracks-admin status")).message.text
    now = int(socket_server.clock().timestamp())
    assert f"**Next post:** <t:{now + 21 * 3600}:f>" in text
    assert f"**Last post:** <t:{now}:f>" in text and f"<#{guild.channel.id}>" in text


@pytest.mark.parametrize("command", ["setup", "status", "pause", "resume", "stop", "remove"])
async def test_manage_server_is_checked_by_the_bot(socket_server, command):
    guild, admin = await socket_server.server(time="9")
    before = await socket_server.play.setups.of(guild.id)
    options = {"setup": {"channel": guild.channel, "time": "1"}, "remove": {"member": admin}}
    member = socket_server.discord.player(guild.channel)
    refusal = await member.command(f"railtracks-admin {command}", **options.get(command, {}))
    assert "Manage Server" in refusal.message.text
    assert await socket_server.play.setups.of(guild.id) == before


async def test_removing_a_member_acts_on_one_server_only(socket_server):
    (one, admin), (other, _) = await socket_server.server(), await socket_server.server()
    ann = socket_server.discord.player(one.channel, "Ann")
    await socket_server.solve(ann)

    async def listed(guild):
        return "Ann" in (await ann.at(guild.channel).command("leaderboard")).message.text

    await admin.command("railtracks-admin remove", member=ann)
    assert (await listed(one), await listed(other)) == (False, True)
    await admin.command("railtracks-admin restore", member=ann)
    assert await listed(one)


async def test_another_servers_channel_is_refused(socket_server):
    (one, admin), (other, _) = await socket_server.server(), await socket_server.server()
    refusal = await admin.command("railtracks-admin setup", channel=other.channel)
    assert "⚠️" in refusal.message.text
    assert not (await socket_server.play.setups.of(one.id)).channels


async def test_a_server_that_removed_the_bot_is_purged_after_thirty_days(socket_server):
    (gone, _), (back, _) = (
        await socket_server.server(time="9"),
        await socket_server.server(time="9"),
    )
    await socket_server.tick()
    for guild in (gone, back):
        await socket_server.solve(socket_server.discord.player(guild.channel))
    await socket_server.stop()
    for guild in (gone, back):
        socket_server.discord.remove_guild(guild)
    await socket_server.start()
    setups = socket_server.play.setups
    await setups.reconcile(socket_server.bot.own_shards, set())
    await socket_server.tick(days=29)
    assert await setups.sweep() == 0 and len(socket_server.discord.calls("send")) == 2
    socket_server.discord.invite(back)
    await socket_server.heard()
    await socket_server.tick(days=2)
    assert await setups.sweep() == 1
    async with socket_server.play.database.read() as db:
        for table in metadata.tables.values():
            if "server_id" in table.c:
                assert set(await db.scalars(sa.select(table.c.server_id))) == {back.id}, table
