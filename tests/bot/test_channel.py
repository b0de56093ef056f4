"""What a server's members read, and what brings them back, through discord.py and real sockets."""

import asyncio
from functools import partial

import pytest

from railtracks_bot.chat.admin.welcome import say_hello
from tests.bot.socket_server import days_posted
from tests.standin import Tag


async def test_a_leaderboard_can_be_shown_to_the_channel_once_a_minute(socket_server):
    guild, _ = await socket_server.server()
    ann = socket_server.discord.player(guild.channel, "Ann")
    await socket_server.solve(ann)
    ranks = await ann.command("leaderboard", level="easy")
    await ann.press(ranks, "Show the channel")
    assert "one leaderboard a minute" in (await ann.press(ranks, "Show the channel")).message.text
    (shown,) = guild.channel.messages
    assert "🥇 Ann · **100** · no hints\n" in shown.text and not shown.custom_ids


async def test_the_post_can_go_to_a_thread_even_an_archived_one(socket_server):
    guild, admin = await socket_server.server()
    thread = guild.channel.add_thread()
    await socket_server.heard()
    await admin.command("railtracks-admin setup", channel=thread, thread=True)
    await socket_server.tick()
    thread.archive()
    assert "⚠️" not in (await admin.command("railtracks-admin status")).message.text
    await socket_server.tick(days=1)
    assert days_posted(thread) == ["2026-12-25", "2026-12-26"]


@pytest.mark.parametrize("crash", [False, True])
async def test_the_post_can_go_to_a_forum_exactly_once(socket_server, crash):
    guild, admin = await socket_server.server()
    forum = guild.add_forum()
    await admin.command("railtracks-admin setup", channel=forum)
    if crash:
        fault = socket_server.discord.inject("thread", hang=True, stored=True)
        await socket_server.poster.tick()
        await socket_server.discord.until(lambda: fault.hits)
        await socket_server.restart(seconds=15)
    await socket_server.tick()
    (thread,) = forum.threads
    await socket_server.solve(socket_server.discord.player(thread, "Ann"))
    await socket_server.tick(seconds=30)
    assert "#359" in thread.name and "1 solved · Ann" in thread.messages[0].text


@pytest.mark.parametrize(
    ("tags", "required", "applied"),
    [
        ([Tag("News", moderated=True), Tag("Chat"), Tag("Help")], True, ["Chat"]),
        ([Tag("Chat"), Tag("Puzzles"), Tag("🚂 Rail Tracks")], True, ["🚂 Rail Tracks"]),
        ([Tag("Chat"), Tag("Daily puzzle")], False, ["Daily puzzle"]),
        ([Tag("Chat"), Tag("Puzzles", moderated=True)], False, []),
    ],
)
async def test_a_forums_post_gets_the_tag_that_set_up_names(socket_server, tags, required, applied):
    guild, admin = await socket_server.server()
    forum = guild.add_forum(*tags, requires_tag=required)
    told = (await admin.command("railtracks-admin setup", channel=forum)).message.text
    await socket_server.tick()
    assert [[tag.name for tag in post.tags] for post in forum.threads] == [applied]
    assert [tag.name for tag in tags if f"🏷️ {tag.name}" in told] == applied


async def test_a_moderators_tag_is_used_once_the_bot_may(socket_server):
    guild, admin = await socket_server.server()
    forum = guild.add_forum(Tag("News", moderated=True), requires_tag=True)
    told = await admin.command("railtracks-admin setup", channel=forum)
    assert "has none that I may use" in told.message.text
    await socket_server.tick()
    assert "error 40067" in (await admin.command("railtracks-admin status")).message.text
    forum.allow(manage_threads=True)
    assert "none that I" not in (await admin.command("railtracks-admin resume")).message.text
    await socket_server.tick()
    assert [post.tags for post in forum.threads] == [forum.tags]


async def test_a_name_comes_off_a_forums_post_that_has_been_archived(socket_server):
    guild, admin = await socket_server.server()
    forum, ann = guild.add_forum(), socket_server.discord.player(guild.channel, "Ann")
    await admin.command("railtracks-admin setup", channel=forum)
    await socket_server.solve(ann)
    await socket_server.tick()
    (thread,) = forum.threads
    assert "Ann" in thread.messages[0].text
    thread.archive()
    await socket_server.play.privacy.forget(ann.id)
    await socket_server.tick()
    assert "Ann" not in thread.messages[0].text


@pytest.mark.parametrize("deleted", ["its thread", "its message"])
async def test_repost_brings_back_a_forums_post(socket_server, deleted):
    guild, admin = await socket_server.server()
    forum = guild.add_forum()
    await admin.command("railtracks-admin setup", channel=forum)
    await socket_server.tick()
    (thread,) = forum.threads
    (thread if deleted == "its thread" else thread.messages[0]).delete()
    await admin.command("railtracks-admin repost")
    await socket_server.tick()
    assert [day for post in forum.threads for day in days_posted(post)] == ["2026-12-25"]


async def test_a_new_server_is_greeted_once_and_set_up_without_typing(socket_server):
    discord, bot = socket_server.discord, socket_server.bot
    bot.joined = partial(say_hello, bot)
    guild, admin = await socket_server.server()
    (hello,) = await discord.until(lambda: guild.channel.messages)
    assert (
        "Manage Server" in (await discord.player(guild.channel).press(hello, "Set up")).message.text
    )
    puzzles = guild.add_channel()
    step = await admin.select(await admin.press(hello, "Set up"), "Choose a channel", puzzles)
    step = await admin.select(step, "Choose a region", "Asia")
    step = await admin.select(step, "Choose a city", "Asia/Kolkata")
    step = await admin.select(step, "Choose a time", "08:00")
    done = (await admin.select(step, "Choose a language", "Deutsch")).message.text
    assert "All set" in done and "08:00" in done and "messages are in Deutsch" in done
    discord.remove_guild(guild)
    discord.invite(guild)
    await socket_server.heard()
    await socket_server.tick()
    assert days_posted(puzzles) == ["2026-12-25"] and len(guild.channel.messages) == 1


async def test_the_bot_is_silent_where_it_may_not_speak(socket_server):
    guild, _ = await socket_server.server()
    guild.channel.allow(send_messages=False)
    await socket_server.heard()
    await say_hello(socket_server.bot, socket_server.bot.get_guild(guild.id))
    assert socket_server.discord.calls("send") == []


async def test_edits_wait_while_daily_posts_are_going_out(socket_server):
    discord = socket_server.discord
    guild, admin = await socket_server.server()
    await admin.command("railtracks race", level="easy", open_for="1 day")
    await admin.press(guild.channel.messages[0], "Start")
    for _ in range(8):
        await socket_server.server(time="13")
    fault = discord.inject("send", hang=True, times=8)
    socket_server.clock.advance(hours=1)
    await socket_server.poster.tick()
    await discord.until(lambda: fault.hits == 8)
    editing = asyncio.create_task(socket_server.sender.tick())
    await socket_server.heard()
    assert discord.calls("edit") == []
    await socket_server.poster.settle(0)
    await editing
    await discord.until(lambda: discord.calls("edit"))
