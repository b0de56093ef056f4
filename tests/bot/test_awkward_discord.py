"""Posting where Discord is awkward: unheard-of threads, forums, outages, limits and restores."""

import asyncio
import shutil
from datetime import timedelta

import pytest

from railtracks_bot.chat.core import pacing
from railtracks_bot.store import notes
from tests.bot.socket_server import days_posted


async def status(admin):
    return (await admin.command("railtracks-admin status")).message.text


async def set_up(admin, channel, **options):
    told = await admin.command("railtracks-admin setup", channel=channel, time="9", **options)
    return told.message.text


def thread_that_is(state, guild):
    parent = guild.add_channel()
    if state == "hidden":
        parent.allow(view_channel=False)
    thread = parent.add_thread(private=state == "private")
    if state in ("archived", "locked"):
        thread.archive(locked=state == "locked")
    return thread


async def test_a_thread_that_cannot_be_posted_in_is_refused_with_the_cause(socket_server):
    guild, admin = await socket_server.server()
    causes = {"hidden": "cannot see", "private": "cannot see", "locked": "is locked"}
    for state, cause in causes.items():
        thread = thread_that_is(state, guild)
        assert cause in await set_up(admin, thread), state
        wizard = await socket_server.press_id(admin, "wizard")
        assert cause in (await admin.select(wizard, "wizard-channel", thread)).message.text
        race = await admin.at(thread).command("railtracks race", level="easy")
        assert "I cannot post" in race.message.text, state
    assert not (await socket_server.play.setups.of(guild.id)).channels
    assert await socket_server.play.races.open_in(guild.id) == []


async def test_a_hidden_channel_is_refused_until_it_can_be_viewed(socket_server):
    guild, admin = await socket_server.server()
    hidden = guild.add_channel()
    hidden.allow(view_channel=False)
    assert "View Channel" in await set_up(admin, hidden)
    hidden.allow(view_channel=None)
    assert "All set" in await set_up(admin, hidden)


async def test_an_archived_thread_is_posted_in_until_it_is_locked(socket_server):
    guild, admin = await socket_server.server()
    thread = thread_that_is("archived", guild)
    assert "All set" in await set_up(admin, thread)
    await socket_server.tick()
    thread.archive(locked=True)
    await socket_server.tick(days=1)
    assert days_posted(thread) == ["2026-12-25"] and "is locked" in await status(admin)


@pytest.mark.parametrize("then", ["unannounced", "archived"])
async def test_a_forums_post_is_not_doubled_by_a_502_after_it_was_stored(socket_server, then):
    guild, admin = await socket_server.server()
    forum, role = guild.add_forum(), guild.add_role()
    await set_up(admin, forum, role=role)
    guild.announces_threads = False
    socket_server.discord.inject("thread", status=502, stored=True)
    await socket_server.tick()
    if then == "archived":
        forum.threads[0].archive()
    await socket_server.tick(minutes=1)
    (thread,) = forum.threads
    assert len(thread.messages[0].uploads) == 4


async def test_a_forums_post_waits_for_its_server_to_come_back(socket_server):
    guild, admin = await socket_server.server()
    forum = guild.add_forum()
    await set_up(admin, forum)
    guild.go_down()
    await socket_server.restart(seconds=0)
    await socket_server.tick()
    assert socket_server.discord.calls("send") == socket_server.discord.calls("history") == []
    guild.come_back()
    await socket_server.heard()
    await socket_server.tick(minutes=1)
    assert len(forum.threads) == 1


@pytest.mark.parametrize("code", [40333, 40004])
async def test_a_403_that_passes_is_retried_and_blames_no_permission(socket_server, code):
    guild, admin = await socket_server.server(time="9")
    socket_server.discord.inject("send", status=403, code=code)
    await socket_server.tick()
    assert "answered 403. I will keep trying" in await status(admin)
    await socket_server.tick(seconds=5)
    assert days_posted(guild.channel) == ["2026-12-25"]


async def test_a_ping_has_preview_text_and_then_becomes_the_post(socket_server):
    guild, admin = await socket_server.server()
    role = guild.add_role()
    await set_up(admin, guild.channel, role=role)
    socket_server.discord.inject("edit", status=503)
    await socket_server.tick()
    (ping,) = guild.channel.messages
    assert "#359 is waiting" in ping.content and ping.pings == [f"<@&{role.id}>"]
    assert "post:2026-12-25:easy" in ping.custom_ids
    await socket_server.tick(seconds=5)
    (post,) = guild.channel.messages
    assert len(post.uploads) == 4 and not post.content and post.pings == []


@pytest.mark.parametrize("change", [{"language": "de"}, {"sprint": False}])
async def test_todays_post_follows_a_change_of_settings(socket_server, change):
    guild, admin = await socket_server.server(time="9")
    await socket_server.tick()
    (before,) = guild.channel.messages
    await set_up(admin, guild.channel, **change)
    await socket_server.tick()
    (after,) = guild.channel.messages
    assert after.labels != before.labels


@pytest.mark.parametrize("history", [True, False])
async def test_todays_post_is_not_repeated_from_an_older_database(socket_server, tmp_path, history):
    """With the channel's history, the bot need not even be told of the restore."""
    guild, _ = await socket_server.server(time="13")
    guild.allow(read_message_history=history)
    await socket_server.stop()
    shutil.copy(socket_server.database_url, tmp_path / "backup")
    await socket_server.start()
    await socket_server.tick(hours=1)
    await socket_server.stop()
    shutil.copy(tmp_path / "backup", socket_server.database_url)
    socket_server.discord.posts.nonce_seconds = 0
    socket_server.clock.advance(hours=1)
    await socket_server.start()
    if not history:
        async with socket_server.play.database.write() as db:
            await notes.note_restore(db, socket_server.clock())
    await socket_server.tick()
    await socket_server.tick(days=1)
    assert days_posted(guild.channel) == ["2026-12-25", "2026-12-26"]


async def test_edits_of_old_messages_keep_to_their_limit(socket_server, monkeypatch):
    discord = socket_server.discord
    guild, admin = await socket_server.server(time="9")
    await socket_server.tick()
    monkeypatch.setattr(pacing, "OLD_AFTER", timedelta())
    discord.posts.old_seconds = 0
    for sprint in (False, True, False, True, False):
        await set_up(admin, guild.channel, sprint=sprint)
        async with asyncio.timeout(60):
            await socket_server.tick()
    assert 429 not in [call.status for call in discord.calls("edit")]
    discord.posts.old_seconds = 3600
    socket_server.bot.old_edits = pacing.OldEdits()
    await socket_server.tick(minutes=1)
    assert not any(id.startswith("sprint") for id in guild.channel.messages[0].custom_ids)
