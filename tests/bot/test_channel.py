"""What a server's members read, and what brings them back, through discord.py and real sockets."""

import asyncio
from functools import partial

import pytest

from railtracks_bot.chat.admin.welcome import say_hello
from railtracks_bot.play.players import Visitor
from tests.bot.fakes import solve_daily
from tests.bot.socket_server import days_posted
from tests.standin import Tag

ROW, TEXT, GALLERY = 1, 10, 12


async def test_the_pictures_and_buttons_come_first_and_solvers_are_named(socket_server):
    guild, _ = await socket_server.server(time="9")
    for name in ("Ann", "Bo", "Cy", "Di", "Shy"):
        await socket_server.solve(player := socket_server.discord.player(guild.channel, name))
        await socket_server.tick(seconds=30)
    await socket_server.play.players.choose(player.id, hidden=True)
    await socket_server.tick()
    (post,) = guild.channel.messages
    kinds = [part["type"] for part in post.components]
    assert kinds == [TEXT, GALLERY, ROW, ROW, ROW, TEXT]
    assert "5 solved · Di, Cy, Bo, …" in post.text


async def test_mondays_post_crowns_the_week_and_the_first_the_month(socket_server, clock):
    guild, admin = await socket_server.server(time="9")
    ann, bo = Visitor(1, guild.id, "Ann"), Visitor(2, guild.id, "Bo")
    for day in range(25, 33):
        await socket_server.tick()
        await solve_daily(socket_server.play, ann)
        if day <= 28:
            await solve_daily(socket_server.play, bo, "medium" if day == 28 else "easy")
        clock.advance(days=1)
    crowns = {
        day: line
        for day, post in zip(days_posted(guild.channel), guild.channel.messages, strict=True)
        for line in post.text.splitlines()
        if "👑" in line
    }
    assert crowns == {
        "2026-12-28": "-# 👑 Champions of the week: **Ann and Bo** · 300 points",
        "2027-01-01": "-# 👑 Champion of the month: **Ann** · 700 points",
    }
    for period, rows in (("last week", "🥇 Ann · **300**"), ("last month", "🥈 Bo · **500**")):
        assert rows in (await admin.command("leaderboard", period=period)).message.text


async def test_a_leaderboard_can_be_shown_to_the_channel_once_a_minute(socket_server):
    guild, _ = await socket_server.server()
    ann = socket_server.discord.player(guild.channel, "Ann")
    await socket_server.solve(ann)
    ranks = await ann.command("leaderboard", level="easy")
    await ann.press(ranks, "Show the channel")
    assert "one leaderboard a minute" in (await ann.press(ranks, "Show the channel")).message.text
    (shown,) = guild.channel.messages
    assert "🥇 Ann · **100** · no hints\n" in shown.text and not shown.custom_ids


async def test_share_is_one_card_for_the_day_that_keeps_up(socket_server):
    guild, _ = await socket_server.server()
    ann = socket_server.discord.player(guild.channel, "Ann")
    await ann.press(await socket_server.solve(ann), "Share")
    hard = await socket_server.solve(ann, "hard")
    await socket_server.tick()
    assert "already" in (await ann.press(hard, "Share")).message.text
    (card,) = guild.channel.messages
    assert "🟢 Easy · 0:00 · no hints\n🟠 Hard" in card.text and "400 points" in card.text
    card.delete()
    await ann.press(hard, "Share")
    assert [message.text for message in guild.channel.messages] == [card.text]


async def test_share_works_where_the_bot_is_only_an_app(socket_server):
    channel = socket_server.discord.add_guild(has_bot=False).channel
    ann = socket_server.discord.player(channel, "Ann")
    won = await socket_server.solve(ann)
    assert "100 points" in (await ann.press(won, "Share")).message.text
    assert "just shared" in (await ann.press(won, "Share")).message.text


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
    assert "All set" in (await admin.select(step, "Choose a time", "08:00")).message.text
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


async def with_a_reminder(socket_server):
    guild, _ = await socket_server.server(time="9", timezone="Berlin")
    ann = socket_server.discord.player(guild.channel, "Ann")
    form = await ann.press(await ann.command("railtracks settings"), "Reminder: off")
    assert "19:30 in Berlin" in (await ann.submit(form, "7:30pm", "")).message.text
    return ann, socket_server.discord.dm(ann.user)


async def test_a_reminder_comes_once_and_only_before_playing(socket_server, clock):
    ann, dm = await with_a_reminder(socket_server)
    await socket_server.solve(ann)
    for moment, count in (
        ("25T18:30", 0),
        ("26T18:29", 0),
        ("26T18:30", 1),
        ("26T18:31", 1),
        ("27T23:00", 1),
    ):
        clock.set(f"2026-12-{moment}Z")
        await socket_server.tick()
        assert len(dm.messages) == count, moment
    assert "#360 is waiting" in dm.messages[0].text and "1-day streak" in dm.messages[0].text
    await ann.at(dm).press(dm.messages[0], "Stop reminders")
    clock.set("2026-12-28T18:30Z")
    await socket_server.tick()
    assert len(dm.messages) == 1


async def test_closed_dms_turn_the_reminder_off(socket_server):
    ann, _ = await with_a_reminder(socket_server)
    socket_server.discord.close_dms(ann.user)
    await socket_server.tick(hours=7)
    assert "Reminder: off" in (await ann.command("railtracks settings")).message.labels


async def test_a_freeze_is_shown_with_the_streak(socket_server, clock):
    ann = socket_server.discord.player()
    for _ in range(7):
        won = await socket_server.solve(ann)
        clock.advance(days=1)
    assert "🔥 7-day streak · 🧊 1 freeze" in won.text
    clock.advance(days=1)
    assert "🔥 8-day streak\n" in (await socket_server.solve(ann)).text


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
    editing = asyncio.create_task(socket_server.editor.tick())
    await socket_server.heard()
    assert discord.calls("edit") == []
    await socket_server.poster.settle(0)
    await editing
    await discord.until(lambda: discord.calls("edit"))
