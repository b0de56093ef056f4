"""The daily post, through discord.py and real sockets, on both databases."""

from datetime import timedelta

import pytest

from railtracks_bot.chat.daily import message as daily_post
from railtracks_bot.play.puzzles.bodies import puzzle_of
from railtracks_engine.board import Board
from railtracks_renderer import Scene, alt_text, draw_poster
from tests.bot.socket_server import days_posted

EXTRAS = ["Sprint", "The Express"]


@pytest.fixture
def socket_server_database(database_url):
    return database_url


async def status(admin):
    return (await admin.command("railtracks-admin status")).message.text


async def test_three_days_of_posts_with_a_restart_and_old_buttons(socket_server):
    guild, _ = await socket_server.server(time="9am", timezone="berlin")
    await socket_server.tick()
    assert days_posted(guild.channel) == ["2026-12-25"]
    for _ in range(2 * 24):
        await socket_server.tick(hours=1)
        if socket_server.clock().hour == 8:
            await socket_server.restart(seconds=0)
    assert days_posted(guild.channel) == ["2026-12-25", "2026-12-26", "2026-12-27"]
    first = guild.channel.messages[0]
    assert first.labels[:4] == ["Play Easy", "Play Medium", "Play Hard", "Play Expert"]
    assert len(first.uploads) == 4
    ann = socket_server.discord.player(guild.channel)
    board = (await ann.press(await ann.press(first, "Play Hard"), "Skip")).message
    assert board.ephemeral and "Hard #359" in board.text and "Unranked" in board.text


async def test_a_time_still_to_come_is_waited_for(socket_server):
    guild, _ = await socket_server.server(time="21.30", timezone="Kolkata")  # 16:00 UTC
    await socket_server.tick(hours=3, minutes=59)
    assert guild.channel.messages == []
    await socket_server.tick(minutes=1)
    assert days_posted(guild.channel) == ["2026-12-25"]


async def test_each_level_goes_to_its_channel_once(socket_server):
    guild, admin = await socket_server.server(levels="Easy, medium")
    await socket_server.tick()
    deep = guild.add_channel("deep-end")
    await admin.command("railtracks-admin setup", channel=deep, levels="medium hard", railz=True)
    await socket_server.tick()
    assert [m.labels for m in deep.messages] == [["Play Hard", "Railz!"]]
    await socket_server.tick(days=1)
    assert guild.channel.messages[-1].labels == ["Play Easy", *EXTRAS, "Solve together"]
    assert deep.messages[-1].labels == ["Play Medium", "Play Hard", "Railz!"]
    deal = await socket_server.discord.player(deep).press(deep.messages[-1], "Railz!")
    assert "Railz! #360" in deal.message.text


@pytest.mark.parametrize(
    "change",
    [{"time": "23:00"}, {"time": "1"}, {"timezone": "Honolulu"}, {"timezone": "Auckland"}],
)
async def test_a_change_at_midday_repeats_nothing_and_keeps_the_date(socket_server, change):
    guild, admin = await socket_server.server(time="9")
    await socket_server.tick()
    await admin.command("railtracks-admin setup", channel=guild.channel, **change)
    seen = []
    for _ in range(60):
        seen.append(await socket_server.play.days.today(guild.id))
        await socket_server.tick(hours=1)
    assert seen == sorted(seen) and str(seen[0]) == "2026-12-25"
    assert days_posted(guild.channel)[:3] == ["2026-12-25", "2026-12-26", "2026-12-27"]
    assert len(set(days_posted(guild.channel))) == len(guild.channel.messages)


@pytest.mark.parametrize("down", [{"seconds": 15}, {"hours": 1}])
@pytest.mark.parametrize("crash", ["before sending", "before recording", "after"])
async def test_a_crash_gives_exactly_one_post(socket_server, crash, down):
    discord = socket_server.discord
    guild, admin = await socket_server.server(time="9")
    if crash == "after":
        await socket_server.tick()
    else:
        fault = discord.inject("send", hang=True, stored=crash == "before recording")
        await socket_server.poster.tick()
        await discord.until(lambda: fault.hits)
    discord.posts.nonce_seconds = 0  # so that only the bot's own care can prevent a repeat
    await socket_server.restart(**down)
    await socket_server.tick()
    await socket_server.tick(minutes=20)
    assert days_posted(guild.channel) == ["2026-12-25"]
    assert "none yet" not in await status(admin)


async def test_a_shared_result_is_not_mistaken_for_the_post(socket_server):
    guild, _ = await socket_server.server(time="9")
    socket_server.discord.inject("send", status=503)
    await socket_server.tick()
    ann = socket_server.discord.player(guild.channel)
    await ann.press(await socket_server.solve(ann), "Share")
    await socket_server.tick(minutes=1)
    assert ["Play Easy" in m.labels for m in guild.channel.messages] == [False, True]


async def test_without_history_a_doubtful_post_is_not_risked(socket_server, monkeypatch):
    guild, admin = await socket_server.server(time="9")
    guild.allow(read_message_history=False)
    await socket_server.heard()
    socket_server.discord.inject("send", status=503, stored=True)
    await socket_server.tick()
    socket_server.discord.posts.nonce_seconds = 0
    monkeypatch.setattr("railtracks_bot.chat.daily.delivery.NONCE_LIFE", timedelta())
    await socket_server.tick(hours=1)
    assert len(guild.channel.messages) == 1
    assert "cannot check" in await status(admin)


async def test_after_three_days_down_only_today_is_posted_and_streaks_survive(socket_server):
    guild, _ = await socket_server.server(time="9")
    ann = socket_server.discord.player(guild.channel)
    await socket_server.tick()
    await socket_server.solve(ann)
    await socket_server.play.uptime.heartbeat()
    await socket_server.restart(days=3)
    await socket_server.play.uptime.heartbeat()
    await socket_server.tick()
    assert days_posted(guild.channel) == ["2026-12-25", "2026-12-28"]
    assert "2-day streak" in (await socket_server.solve(ann)).text
    await socket_server.tick(days=1)
    assert "🔥 2 days in a row" in guild.channel.messages[-1].text


async def test_one_servers_trouble_delays_no_other(socket_server):
    discord = socket_server.discord
    servers = [await socket_server.server(time="13") for _ in range(7)]
    deleted, denied, limited, broken, down, hung, well = (guild for guild, _ in servers)
    deleted.channel.delete()
    denied.channel.allow(attach_files=False)
    discord.inject("send", status=429, retry_after=30, channel=limited.channel)
    for guild, trouble in ((broken, {"status": 500}), (down, {"status": 503})):
        discord.inject("send", channel=guild.channel, times=None, **trouble)
    discord.inject("send", channel=hung.channel, hang=True)
    await socket_server.heard()
    socket_server.clock.advance(hours=1)
    await socket_server.poster.tick()
    await discord.until(lambda: well.channel.messages)
    assert not any(guild.channel.messages for guild in (denied, limited, broken, down, hung))


async def test_a_passing_fault_is_retried_with_back_off(socket_server):
    guild, admin = await socket_server.server(time="9")
    fault = socket_server.discord.inject("send", status=503, times=4)
    tries = []
    for second in range(0, 100, 5):
        before = len(socket_server.discord.calls("send"))
        await socket_server.tick(seconds=5 if second else 0)
        tries += [second] * (len(socket_server.discord.calls("send")) - before)
        if second == 20:
            assert "Discord answered 503. I will keep trying" in await status(admin)
    assert (tries, fault.hits) == ([0, 5, 15, 35, 75], 4)
    assert len(guild.channel.messages) == 1 and "answered 503" not in await status(admin)


async def test_a_deleted_channel_stops_and_shows_in_status(socket_server):
    guild, admin = await socket_server.server(time="9")
    other = guild.add_channel()
    guild.channel.delete()
    for _ in range(4):
        await socket_server.tick(hours=12)
    assert [call.status for call in socket_server.discord.requests].count(404) == 1
    assert "channel has been deleted" in await status(admin.at(other))
    await admin.at(other).command("railtracks-admin setup", channel=other)
    await socket_server.tick()
    assert days_posted(other) == ["2026-12-27"]


async def test_a_refusal_stops_for_the_day_until_resumed(socket_server):
    guild, admin = await socket_server.server(time="9")
    socket_server.discord.inject("send", status=403)
    await socket_server.tick()
    await socket_server.tick(hours=5)
    assert guild.channel.messages == [] and "Discord refused" in await status(admin)
    await admin.command("railtracks-admin resume")
    await socket_server.tick()
    assert days_posted(guild.channel) == ["2026-12-25"]


async def test_a_lost_permission_costs_no_request_and_mends_itself(socket_server):
    guild, admin = await socket_server.server(time="9")
    guild.channel.allow(attach_files=False)
    await socket_server.heard()
    await socket_server.tick()
    assert socket_server.discord.calls("send") == [] and "Attach Files" in await status(admin)
    guild.channel.allow(attach_files=None)
    await socket_server.heard()
    await socket_server.tick(minutes=1)
    assert len(guild.channel.messages) == 1


async def test_counts_are_edited_in_batches_and_the_next_post_recaps(socket_server):
    guild, admin = await socket_server.server(time="9", thread=True)
    role = guild.add_role()
    await admin.command("railtracks-admin setup", channel=guild.channel, role=role)
    await socket_server.tick()
    for name, level in (("@everyone", "easy"), ("Bo", "hard"), ("Cy", "easy"), ("Di", "easy")):
        await socket_server.solve(socket_server.discord.player(guild.channel, name), level)
        await socket_server.tick(seconds=5)
    await socket_server.tick(seconds=30)
    (post,) = guild.channel.messages
    assert post.edits == 2 and "4 solved" in post.text
    assert len(post.uploads) == 4 and post.pings == []
    await socket_server.tick(days=1)
    post = guild.channel.messages[-1]
    assert "Bo, @\u200beveryone, Cy and Di played" in post.text
    assert len(guild.channel.threads) == 2


async def test_a_post_shows_only_the_puzzle_as_set_and_draws_it_once(socket_server, monkeypatch):
    drawn = []
    monkeypatch.setattr(daily_post, "draw_poster", lambda *a: drawn.append(a) or draw_poster(*a))
    guilds = [(await socket_server.server(levels="hard"))[0] for _ in range(3)]
    ann = socket_server.discord.player(guilds[0].channel)
    await ann.press(await socket_server.solve(ann, "hard"), "Share")
    await socket_server.tick()
    puzzle, _ = puzzle_of(await socket_server.play.pool.dated(socket_server.clock().date(), "hard"))
    share, post = guilds[0].channel.messages
    assert [upload.data for upload in post.uploads] == [draw_poster(puzzle, "Hard")]
    assert post.alt_texts == [f"Hard. {alt_text(Scene(Board(puzzle)))}"]
    assert len(drawn) == 1
    assert not any(
        str(cell) in share.text + share.alt_texts[0] + post.text for cell in puzzle.cells
    )


async def test_pause_resume_and_stop(socket_server):
    guild, admin = await socket_server.server(time="9")
    assert "paused" in (await admin.command("railtracks-admin pause")).message.text
    await socket_server.tick(days=2)
    await admin.command("railtracks-admin resume")
    await socket_server.tick()
    await admin.command("railtracks-admin stop")
    await socket_server.tick(days=1)
    assert days_posted(guild.channel) == ["2026-12-27"]
    assert "no daily post" in await status(admin)


async def test_set_up_leaves_a_paused_post_paused(socket_server):
    guild, admin = await socket_server.server(time="9")
    await admin.command("railtracks-admin pause")
    await socket_server.tick(days=1)
    told = await admin.command("railtracks-admin setup", channel=guild.channel, levels="easy")
    await socket_server.tick()
    assert "still paused" in told.message.text and guild.channel.messages == []


@pytest.mark.parametrize("change", ["late finish", "remove", "hide", "forget"])
async def test_yesterdays_recap_follows_what_changes_it(socket_server, change):
    guild, admin = await socket_server.server(time="13")
    ann, bo = (socket_server.discord.player(guild.channel, name) for name in ("Ann", "Bo"))
    await socket_server.tick(hours=24)
    await socket_server.solve(ann)
    await bo.command("railtracks today", level="hard")
    await socket_server.tick(hours=1)
    assert "Ann played" in guild.channel.messages[-1].text
    match change:
        case "late finish":
            await socket_server.finish(bo)
        case "remove":
            await admin.command("railtracks-admin remove", member=ann)
        case "hide":
            await ann.press(await ann.command("railtracks settings"), "Hide me: off")
        case "forget":
            await ann.press(await ann.command("railtracks forget"), "Delete everything")
    await socket_server.tick(seconds=30)
    text = guild.channel.messages[-1].text
    assert "Bo and Ann played" in text if change == "late finish" else "Ann" not in text


async def test_a_failed_edit_is_tried_until_it_works_and_then_no_more(socket_server):
    guild, _ = await socket_server.server(time="9")
    await socket_server.tick()
    socket_server.discord.inject("edit", status=503, times=2)
    await socket_server.solve(socket_server.discord.player(guild.channel))
    for _ in range(6):
        await socket_server.tick(minutes=2)
    assert len(socket_server.discord.calls("edit")) == 3
    assert "1 solved" in guild.channel.messages[0].text


async def test_a_thread_that_failed_is_opened_later(socket_server):
    guild, admin = await socket_server.server(time="9", thread=True)
    socket_server.discord.inject("thread", status=503, times=2)
    await socket_server.tick()
    assert "not opened its thread yet" in await status(admin)
    for _ in range(4):
        await socket_server.tick(minutes=2)
    assert len(guild.channel.threads) == 1 and "⚠️" not in await status(admin)


async def test_a_deleted_role_is_not_mentioned(socket_server):
    guild, admin = await socket_server.server(time="13")
    role = guild.add_role()
    await admin.command("railtracks-admin setup", channel=guild.channel, role=role)
    guild.delete_role(role)
    await socket_server.heard()
    await socket_server.tick(hours=1)
    text = await status(admin)
    assert "<@&" not in guild.channel.messages[0].text + text and "has been deleted" in text


async def test_repost_brings_back_a_deleted_post_once_and_without_a_ping(socket_server):
    guild, admin = await socket_server.server(time="13")
    await admin.command("railtracks-admin setup", channel=guild.channel, role=guild.add_role())

    async def repost():
        text = (await admin.command("railtracks-admin repost")).message.text
        await socket_server.tick()
        return text

    assert "Nothing has been posted today" in await repost()
    await socket_server.tick(hours=1)
    assert "still there" in await repost()
    guild.channel.messages[0].delete()
    assert "Posting it again" in await repost() and "still there" in await repost()
    (post,) = guild.channel.messages
    assert socket_server.discord.calls("send")[-1].body["allowed_mentions"].get("roles") in (
        None,
        [],
    )
    assert days_posted(guild.channel) == ["2026-12-25"] and "Play Easy" in post.labels


async def test_repost_brings_a_deleted_channels_post_to_the_new_one(socket_server):
    guild, admin = await socket_server.server(time="9")
    await socket_server.tick()
    other = guild.add_channel()
    admin = admin.at(other)
    guild.channel.delete()
    await admin.command("railtracks-admin setup", channel=other, role=guild.add_role())
    assert "Posting it again" in (await admin.command("railtracks-admin repost")).message.text
    await socket_server.tick()
    assert days_posted(other) == ["2026-12-25"] and other.messages[0].pings == []


async def test_the_sprint_moves_with_a_post_that_had_failed(socket_server):
    guild, admin = await socket_server.server(time="9", levels="easy")
    deep, other = guild.add_channel(), guild.add_channel()
    await admin.command("railtracks-admin setup", channel=deep, levels="hard")
    socket_server.discord.inject("send", status=403, channel=guild.channel)
    await socket_server.tick()
    await admin.command("railtracks-admin setup", channel=other, levels="easy")
    for _ in ("withdraws the old post", "sends the new"):
        await socket_server.tick()
    assert [m.labels for m in other.messages] == [["Play Easy", *EXTRAS]]


async def test_status_promises_nothing_that_will_not_happen(socket_server):
    guild, admin = await socket_server.server(time="9")
    admin = admin.at(guild.add_channel())
    socket_server.discord.inject("send", status=503)
    await socket_server.tick()
    await admin.command("railtracks-admin pause")
    assert "paused" in await status(admin) and "keep trying" not in await status(admin)
    await admin.command("railtracks-admin resume")
    guild.channel.delete()
    text = await status(admin)
    assert "**Next post:** none" in text and "keep trying" not in text
