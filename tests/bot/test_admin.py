import asyncio

import pytest
import sqlalchemy as sa

from railtracks_bot.store.tables import metadata
from railtracks_bot.store.tables.games import games
from tests.bot.fakes import use_every_table
from tests.bot.socket_server import days_posted


async def test_autocomplete_finds_a_city(socket_server):
    _, admin = await socket_server.server()
    found = await admin.autocomplete("railtracks-admin setup", timezone="auck")
    assert found.choices[0] == {
        "name": "Auckland, New Zealand (01:00 now)",
        "value": "Pacific/Auckland",
    }


async def test_set_up_names_missing_permissions_and_changes_nothing(socket_server):
    guild, admin = await socket_server.server()
    guild.channel.allow(attach_files=False, send_messages=False)
    refusal = await admin.command("railtracks-admin setup", channel=guild.channel)
    assert "Send Messages and Attach Files" in refusal.message.text
    assert not (await socket_server.play.setups.of(guild.id)).channels


async def test_status_gives_the_next_post_and_the_last(socket_server):
    guild, admin = await socket_server.server(time="9")
    await socket_server.tick()
    text = (await admin.command("railtracks-admin status")).message.text
    now = int(socket_server.clock().timestamp())
    assert f"**Next post:** <t:{now + 21 * 3600}:f>" in text
    assert f"**Last post:** <t:{now}:f>" in text and f"<#{guild.channel.id}>" in text


@pytest.mark.parametrize(
    "command",
    ["setup", "status", "pause", "resume", "stop", "remove", "repost", "report", "member"],
)
async def test_manage_server_is_checked_by_the_bot(socket_server, command):
    guild, admin = await socket_server.server(time="9")
    before = await socket_server.play.setups.of(guild.id)
    options = {"setup": {"channel": guild.channel, "time": "1"}, "remove": {"member": admin}}
    options["member"] = options["remove"]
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
        await use_every_table(socket_server.play, guild.id)
    await socket_server.stop()
    for guild in (gone, back):
        socket_server.discord.remove_guild(guild)
    await socket_server.start()
    setups = socket_server.play.setups
    await setups.reconcile(socket_server.bot.own_shards, set())
    await socket_server.tick(days=29)
    assert await setups.sweep() == 0 and len(days_posted(gone.channel)) == 1
    socket_server.bot.joined = (joined := asyncio.Queue()).put
    socket_server.discord.invite(back)
    await asyncio.wait_for(joined.get(), 60)
    await socket_server.tick(days=2)
    assert await setups.sweep() == 1
    async with socket_server.play.database.read() as db:
        for table in metadata.tables.values():
            if "server_id" in table.c:
                assert gone.id not in set(await db.scalars(sa.select(table.c.server_id))), table
        modes = set(await db.execute(sa.select(games.c.opened_in, games.c.mode)))
    assert modes == {(gone.id, "solo"), *((back.id, mode) for mode in ("solo", "race", "shared"))}
    assert (await setups.of(back.id)).channels


async def test_status_names_the_language_that_follows_discords(socket_server):
    _, admin = await socket_server.server(time="9")
    assert "Public messages are in English." in (await say(admin, "status")).text


async def say(admin, command, **options):
    return (await admin.command(f"railtracks-admin {command}", **options)).message


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("UTC+2", "UTC+2 (14:00 now)"),
        ("UTC-3:30", "UTC-3:30 (08:30 now)"),
        ("United Kingdom", "London, United Kingdom (12:00 now)"),
    ],
)
async def test_a_zone_is_read_back_in_words_with_its_time(socket_server, typed, words):
    _, admin = await socket_server.server(timezone=typed, levels="easy-hard")
    text = (await say(admin, "status")).text
    assert words in text and "Easy, Medium and Hard" in text


async def test_forget_does_not_undo_a_removal(socket_server):
    guild, admin = await socket_server.server()
    ann = socket_server.discord.player(guild.channel, "Ann")
    await socket_server.solve(ann)
    await say(admin, "remove", member=ann)
    await ann.press(await ann.command("railtracks forget"), "Delete everything")
    listed = await admin.press(await say(admin, "status"), "Removed members")
    assert "1 removed member has deleted their data" in listed.message.text
    socket_server.clock.advance(days=1)
    board = await ann.command("railtracks today", level="easy")
    assert "An admin has taken you off" in board.message.text
    await socket_server.finish(ann)
    ranks = (await ann.command("leaderboard")).message.text
    assert "An admin has taken you off" in ranks and "Join in" not in ranks and "Ann" not in ranks
    listed = await admin.press(await say(admin, "status"), "Removed members")
    assert "Ann is back" in (await admin.press(listed, "Restore")).message.text
    assert "**Ann** (you) · **100**" in (await ann.command("leaderboard")).message.text


async def test_restore_says_what_is_true(socket_server):
    guild, admin = await socket_server.server()
    ann, stranger = (socket_server.discord.player(guild.channel, name) for name in ("Ann", "Sy"))
    await socket_server.solve(ann)
    for member in (ann, stranger):
        assert "was not removed" in (await say(admin, "restore", member=member)).text
    assert "has not played" in (await say(admin, "remove", member=stranger)).text
    await say(admin, "remove", member=ann)
    assert "already" in (await say(admin, "remove", member=ann)).text
    await socket_server.play.players.choose(ann.id, hidden=True)
    assert "chosen to be hidden" in (await say(admin, "restore", member=ann)).text
    await say(admin, "remove", member=ann)
    await socket_server.play.privacy.forget(ann.id)
    assert "is back" in (await say(admin, "restore", member=ann)).text
    socket_server.clock.advance(days=1)
    await socket_server.solve(ann)
    assert "🥇 **Ann**" in (await ann.command("leaderboard")).message.text
