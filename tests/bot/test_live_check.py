"""`doctor --live`, against the stand-in, with each of its steps failing in turn."""

import asyncio
import re
from datetime import timedelta

import discord as discord_py
import pytest

from railtracks_bot.config import Config, HostError
from railtracks_bot.service import live_check
from railtracks_bot.service.live_check import live_findings, read_channel_id
from tests.bot.command import aimed_at, railtracks
from tests.standin import StandIn, Tag, User
from tests.standin.world import OWNER

FIND, POST, NONCE, EDIT, SEARCH, THREAD, PING, DM, CLEAN = STEPS = [
    "Find the channel",
    "Post",
    "Repeat the nonce",
    "Edit",
    "Search the history",
    "Open a thread",
    "Turn text into a post",
    "DM the owner",
    "Clean up",
]
AFTER_POST = [NONCE, EDIT, SEARCH, THREAD, PING]


@pytest.fixture
async def discord(monkeypatch):
    async with StandIn(rate_limit=10_000) as discord:
        monkeypatch.setattr("discord.http.Route.BASE", discord.api_url)
        yield discord
        assert discord.violations == [] and discord.gateway.logins == 0


@pytest.fixture
def guild(discord):
    return discord.add_guild()


class Report:
    def __init__(self, findings):
        by_step = {re.match(r"[\w ]+\w", each.text)[0]: each for each in findings}
        assert list(by_step) == STEPS
        self.said = {step: each.text for step, each in by_step.items()}
        self.failed = [step for step, each in by_step.items() if each.good is False]
        self.skipped = [step for step, each in by_step.items() if each.good is None]


async def findings_in(discord, channel_id, token=None):
    config = Config(api_url=discord.api_url).with_token(token or discord.token)
    return [each async for each in live_findings(config, channel_id)]


async def check(discord, channel):
    return Report(await findings_in(discord, channel.id))


def left_in(discord, guild):
    channels = [*guild.channels.values(), discord.dm(OWNER)]
    messages = [message for channel in channels for message in channel.messages]
    return messages + [
        each for each in channels if each.name.startswith("Rail") and not each.archived
    ]


async def test_every_step_passes_and_nothing_is_left(discord, guild):
    report = await check(discord, guild.channel)
    assert report.failed == report.skipped == left_in(discord, guild) == []
    assert all(re.search(r" \(\d+\.\d\d s\): ", line) for line in report.said.values())
    first, again, ping, dm = discord.calls("send")
    assert len(first.uploads) == 4 and min(each.size for each in first.uploads) > 5000
    assert first.body["nonce"] == again.body["nonce"] and first.body["enforce_nonce"]
    assert ping.body["content"] and dm.channel_id == discord.dm(OWNER).id
    assert "Manage Threads" in report.said[CLEAN] and len(guild.channel.threads) == 1


async def test_with_manage_threads_the_thread_is_deleted(discord, guild):
    guild.allow(manage_threads=True)
    assert (await check(discord, guild.channel)).failed == guild.channel.threads == []


async def test_a_forum_and_a_thread_skip_what_they_lack(discord, guild):
    forum = guild.add_forum(Tag("Staff", moderated=True), Tag("Chat"), requires_tag=True)
    for channel, skipped in ((forum, [NONCE, THREAD]), (guild.channel.add_thread(), [THREAD])):
        report = await check(discord, channel)
        assert (report.failed, report.skipped) == ([], skipped)
    assert left_in(discord, guild) == [] and not channel.archived


async def test_a_teams_owner_gets_the_dm(discord, guild):
    discord.application.team = User("team1")
    assert (await check(discord, guild.channel)).failed == []


@pytest.mark.parametrize(
    ("denied", "failed", "skipped", "advice"),
    [
        ("view_channel", FIND, [POST, *AFTER_POST], "View Channel"),
        ("send_messages", POST, AFTER_POST, "Send Messages"),
        ("attach_files", POST, AFTER_POST, "Attach Files"),
        ("read_message_history", SEARCH, [], "Read Message History"),
        ("create_public_threads", THREAD, [], "Create Public Threads"),
    ],
)
async def test_a_missing_permission_is_named(discord, guild, denied, failed, skipped, advice):
    guild.channel.allow(**{denied: False})
    report = await check(discord, guild.channel)
    assert (report.failed, report.skipped) == ([failed], skipped) and advice in report.said[failed]
    assert left_in(discord, guild) == []


@pytest.mark.parametrize("stored", [False, True])
@pytest.mark.parametrize(
    ("step", "route", "after"),
    [
        (FIND, "channel", 0),
        (POST, "send", 0),
        (NONCE, "send", 1),
        (EDIT, "edit", 0),
        (SEARCH, "history", 0),
        (THREAD, "thread", 0),
        (PING, "send", 2),
        (PING, "edit", 1),
        (DM, "open_dm", 0),
        (DM, "send", 3),
    ],
)
async def test_a_step_fails_alone_and_leaves_nothing(discord, guild, step, route, after, stored):
    """A request that was `stored` has been carried out, although the answer is an error."""
    discord.inject(route, times=after)
    discord.inject(route, status=503, stored=stored)
    report = await check(discord, guild.channel)
    assert report.failed == [step] and "503. That usually passes" in report.said[step]
    assert left_in(discord, guild) == []


async def test_a_forums_post_that_arrived_after_all_is_removed(discord, guild):
    forum = guild.add_forum()
    discord.inject("thread", status=502, stored=True)
    assert (await check(discord, forum)).failed == [POST]
    assert len(forum.threads) == 1 and left_in(discord, guild) == []


async def test_a_failed_clean_up_removes_the_rest_and_says_so(discord, guild):
    discord.inject("delete", status=503)
    report = await check(discord, guild.channel)
    assert report.failed == [CLEAN] and "Delete what is left" in report.said[CLEAN]
    assert len(left_in(discord, guild)) == 1


async def test_a_nonce_that_is_ignored_fails_and_both_posts_go(discord, guild):
    discord.posts.nonce_seconds = 0
    report = await check(discord, guild.channel)
    assert report.failed == [NONCE] and "second message" in report.said[NONCE]
    assert left_in(discord, guild) == []


async def test_other_causes_are_named(discord, guild):
    gone, locked = guild.add_channel(), guild.channel.add_thread()
    gone.delete()
    locked.archive(locked=True)
    discord.close_dms(OWNER)
    assert "no such channel" in (await check(discord, gone)).said[FIND]
    assert "a server's text channel" in (await check(discord, discord.dm(OWNER))).said[FIND]
    assert "is locked" in (await check(discord, locked)).said[POST]
    discord.inject("edit", status=400, code=50035)
    said = (await check(discord, guild.channel)).said
    assert "code 50035" in said[EDIT] and "Injected fault" in said[EDIT] and "allow DMs" in said[DM]


async def test_a_wrong_clock_is_not_blamed_on_a_permission(discord, guild, monkeypatch):
    ahead = discord_py.utils.utcnow() + timedelta(hours=1)
    monkeypatch.setattr("discord.utils.utcnow", lambda: ahead)
    assert "clock" in (await check(discord, guild.channel)).said[SEARCH]


async def test_a_step_that_hangs_is_given_up(discord, guild, monkeypatch):
    monkeypatch.setattr(live_check, "STEP_TIMEOUT", 0.2)
    discord.inject("channel", hang=True)
    assert "no proper answer in time" in (await check(discord, guild.channel)).said[FIND]


async def test_ctrl_c_cleans_up(discord, guild):
    hung = discord.inject("send", hang=True, stored=True)
    checking = asyncio.create_task(check(discord, guild.channel))
    await discord.until(lambda: hung.hits)
    assert left_in(discord, guild)
    checking.cancel()
    await asyncio.wait([checking])
    assert checking.cancelled() and left_in(discord, guild) == []


async def test_a_bad_token_tries_nothing(discord, guild):
    ((good, text),) = await findings_in(discord, guild.channel.id, "not-the-token")
    assert good is False and "refused the token" in text and "not-the-token" not in text


def test_a_channel_can_be_given_as_discord_copies_it():
    id, other = 1234567890123456789, 987654321098765432
    link = f"discord.com/channels/{other}/{id}"
    for text in (f" {id}\n", f"<#{id}>", f"https://{link}", f"https://ptb.{link}/{other}"):
        assert read_channel_id(text) == id
    for text in ("", "#general", "12", "9" * 30, f"https://discord.com/channels/{other}"):
        with pytest.raises(HostError, match="Copy Link"):
            read_channel_id(text)


@pytest.mark.slow
async def test_the_command_prints_each_step_and_no_secret(discord, guild, tmp_path):
    async def doctor(channel):
        return await railtracks("doctor", "--live", channel, cwd=tmp_path, **aimed_at(discord))

    well = await doctor(guild.add_forum().id)
    assert well.status == 0 and "ok   Post (" in well.out and "skip Repeat the nonce" in well.out
    guild.allow(attach_files=False)
    ill = await doctor(guild.channel.id)
    assert ill.refused("Attach Files") and "FAIL Post (" in ill.out
    assert (await doctor("general")).refused("id or link")
    assert discord.token not in well.out + well.err + ill.out + ill.err
    assert not list(tmp_path.iterdir())
