"""What the daily post says of a server's members."""

from collections import Counter

import pytest

from railtracks_bot.chat.daily.recap import EVERYONE_UP_TO
from railtracks_bot.play.players import Visitor
from tests.bot.fakes import finish, solve_daily

ROW, TEXT, GALLERY = 1, 10, 12


@pytest.fixture
def socket_server_database(database_url):
    return database_url


@pytest.fixture
async def guild(socket_server):
    guild, _ = await socket_server.server(time="9", levels="easy")
    await socket_server.tick()
    return guild


def news(guild):
    """The small print of the latest post."""
    lines = guild.channel.messages[-1].text.splitlines()
    return [line.removeprefix("-# ") for line in lines if line.startswith("-# ")]


async def solve_in(play, visitor, seconds, level="easy"):
    await play.opener.daily(visitor, level)
    play.clock.advance(seconds=seconds)
    await finish(play, visitor)


async def test_the_pictures_and_buttons_come_first_and_solvers_are_named(socket_server):
    guild, _ = await socket_server.server(time="9")
    for name in ("Ann", "Bo", "Cy", "Di", "Shy"):
        await socket_server.solve(player := socket_server.discord.player(guild.channel, name))
        await socket_server.tick(seconds=30)
    await socket_server.play.players.choose(player.id, hidden=True)
    await socket_server.tick()
    (post,) = guild.channel.messages
    assert [part["type"] for part in post.components] == [TEXT, GALLERY, ROW, ROW, ROW, TEXT]
    assert "5 solved · Di, Cy, Bo, …" in post.text


async def test_a_day_on_which_nobody_played_is_not_mentioned(socket_server, guild):
    await socket_server.tick(days=1)
    assert news(guild) == ["🏁 Sprint: a hidden Medium, against the clock"]


async def test_a_small_server_sees_everyone_and_each_feat(socket_server, guild):
    play, ann, bo = socket_server.play, Visitor(1, guild.id, "Ann"), Visitor(2, guild.id, "Bo")
    await solve_in(play, ann, 60)
    await socket_server.tick(days=1)
    await solve_in(play, ann, 39)
    await solve_in(play, bo, 90, "medium")
    await socket_server.tick(days=1)
    assert news(guild)[1] == "**Yesterday** · Bo and Ann played · 🔥 2 days in a row"
    assert set(news(guild)[2:]) == {"👋 First solve: Bo", "⏱️ Personal best: Ann (Easy)"}


async def test_a_large_server_sees_a_count_and_its_members_by_turns(socket_server, guild):
    members = [Visitor(n + 1, guild.id, f"M{n:02}") for n in range(EVERYONE_UP_TO + 2)]
    named = Counter()
    for _ in range(8):
        for member in members:
            await solve_daily(socket_server.play, member)
        await socket_server.tick(days=1)
        assert f"{len(members)} played" in " ".join(news(guild))
        named.update(each.name for each in members if each.name in " ".join(news(guild)))
    assert len(named) >= 10 and named.total() == 8 * 3


async def test_one_sprint_line_names_yesterdays_winner_until_today_has_a_leader(
    socket_server, guild
):
    play = socket_server.play

    async def sprint(visitor, seconds):
        race = await play.races.sprint(guild.id, await play.days.today(guild.id))
        await play.races.start(visitor, race.id)
        play.clock.advance(seconds=seconds)
        await finish(play, visitor)

    await sprint(Visitor(1, guild.id, "Ann"), 75)
    await socket_server.tick(days=1)
    await socket_server.tick(minutes=1)
    assert news(guild) == ["🏁 **Ann** won yesterday's sprint in 1:15."]
    await sprint(Visitor(2, guild.id, "Bo"), 80)
    await socket_server.tick(minutes=1)
    assert news(guild) == ["🏁 Bo leads in 1:20"]


async def test_mondays_post_crowns_the_week_and_the_first_the_month(socket_server, guild, clock):
    ann, bo = Visitor(1, guild.id, "Ann"), Visitor(2, guild.id, "Bo")
    crowns = {}
    for day in range(25, 33):
        await socket_server.tick()
        crowns |= {str(clock().date()): line for line in news(guild) if "👑" in line}
        await solve_daily(socket_server.play, ann)
        if day <= 28:
            await solve_daily(socket_server.play, bo, "medium" if day == 28 else "easy")
        clock.advance(days=1)
    assert crowns == {
        "2026-12-28": "👑 Champions of the week: **Ann and Bo** · 300 points",
        "2027-01-01": "👑 Champion of the month: **Ann** · 700 points",
    }
    member = socket_server.discord.player(guild.channel)
    for period, rows in (("last week", "🥇 Ann · **300**"), ("last month", "🥈 Bo · **500**")):
        assert rows in (await member.command("leaderboard", period=period)).message.text


async def test_the_express_is_on_the_post_all_week_and_monday_names_its_finishers(
    socket_server, guild
):
    ann, bo, shy = (socket_server.discord.player(guild.channel, n) for n in ("Ann", "Bo", "Shy"))
    await socket_server.play.players.choose(shy.id, hidden=True)
    for player in (bo, shy, ann):  # These are Friday, Saturday and Sunday.
        assert not any("Express" in line for line in news(guild))
        await player.press(guild.channel.messages[-1], "The Express")
        assert "Solved!" in (await socket_server.finish(player)).text
        await socket_server.tick(days=1)
    assert "🚄 Finished last week's Express: Bo and Ann" in news(guild)
    stats = (await ann.command("railtracks stats")).message
    assert "The Express: 1 solved." in stats.alt_texts[0]
    await socket_server.play.privacy.forget(bo.id)
    await socket_server.tick(minutes=1)
    assert "🚄 Finished last week's Express: Ann" in news(guild)
    await socket_server.tick(days=1)
    assert not any("Express" in line for line in news(guild))
