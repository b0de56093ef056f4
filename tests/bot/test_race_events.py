"""Events: a race a day with one table, through discord.py and real sockets."""

import asyncio
from datetime import datetime, time

import pytest

from railtracks_bot.locales import language_for
from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.installation import Play
from railtracks_bot.play.parsing.starts import read_start
from railtracks_bot.play.schedule.days import Schedule
from tests.bot.fakes import SeededMaker


@pytest.fixture
def socket_server_database(database_url):
    return database_url


async def schedule(admin, name="Winter Cup", rounds=2, **options):
    command = "railtracks-admin event"
    return (await admin.command(command, name=name, level="easy", rounds=rounds, **options)).message


async def run(socket_server, message, *entries):
    """Each entry is a player and their seconds, or None for one who never finishes."""
    for player, seconds in entries:
        await player.press(message, "Start")
        if seconds:
            socket_server.clock.advance(seconds=seconds)
            await socket_server.finish(player)


async def wait(socket_server, **later):
    await socket_server.tick(**later)
    await socket_server.tick(seconds=3)


async def test_each_round_carries_the_table_and_the_last_crowns_the_winner(socket_server):
    guild, admin = await socket_server.server()
    ann, bo, cy = (socket_server.discord.player(guild.channel, n) for n in ("Ann", "Bo", "Cy"))
    assert "Round 1 is open" in (await schedule(admin)).text
    await socket_server.tick()
    (first,) = guild.channel.messages
    assert "Winter Cup\nRound 1 of 2 · Easy" in first.text
    await run(socket_server, first, (ann, 40), (bo, 50), (cy, None))
    await wait(socket_server, days=1)
    _, second = guild.channel.messages
    table = "**Table after round 1**\n`1` Ann · 3 points\n`2` Bo · 2 points\n-#"
    assert table in first.latest.text and table in second.text and "👑" not in second.text
    await run(socket_server, second, (bo, 30), (cy, 60), (ann, 60))
    await wait(socket_server, days=1)
    final = second.latest.text
    assert "👑 **Bo** wins Winter Cup!" in final and second.latest.labels == ["Solution"]
    assert "🥇 Bo · 5 points\n🥈 Ann · 4 points\n🥉 Cy · 1 point" in final
    await socket_server.play.players.choose(bo.id, hidden=True)
    await wait(socket_server, days=1)
    assert "👑 **Ann** wins" in second.latest.text and "Bo" not in second.latest.text
    assert len(guild.channel.messages) == 2
    assert "No event is on" in (await admin.command("railtracks-admin events")).message.text


async def test_equal_points_share_the_crown(socket_server):
    guild, admin = await socket_server.server()
    ann, bo = (socket_server.discord.player(guild.channel, name) for name in ("Ann", "Bo"))
    await schedule(admin, "@everyone **Cup**", rounds=1)
    await socket_server.tick()
    await run(socket_server, guild.channel.messages[0], (ann, 40), (bo, 40))
    await wait(socket_server, days=1)
    text = guild.channel.messages[0].text
    assert "**Ann** and **Bo** win @\u200beveryone \\*\\*Cup\\*\\*!" in text


async def test_after_downtime_no_round_is_skipped_or_cut_short(socket_server, clock):
    guild, admin = await socket_server.server()
    await schedule(admin, rounds=3, start="tomorrow 18:00")
    await socket_server.tick()
    assert not guild.channel.messages
    for back_at, closes_at in (("28T17:00", "29T18:00"), ("29T20:00", "30T18:00")):
        clock.set(f"2026-12-{back_at}Z")
        await socket_server.restart()
        await wait(socket_server)
        (race,) = await socket_server.play.races.open_in(guild.id)
        assert race.closes_at == datetime.fromisoformat(f"2026-12-{closes_at}Z")
    assert ["Round 2 of 3" in each.text for each in guild.channel.messages] == [False, True]


async def test_a_round_whose_answer_was_lost_is_posted_once(socket_server):
    guild, admin = await socket_server.server()
    await schedule(admin)
    socket_server.discord.inject("send", status=503, stored=True)
    await socket_server.tick()
    await socket_server.restart(minutes=20)
    await socket_server.tick()
    assert len(guild.channel.messages) == 1


async def test_cancelling_lets_the_open_round_finish_and_crowns_nobody(socket_server):
    guild, admin = await socket_server.server()
    listed = await schedule(admin)
    await socket_server.tick()
    (first,) = guild.channel.messages
    await admin.press(first, "Start")
    asked = (await admin.press(listed, "Cancel")).message
    assert "is cancelled" in (await admin.press(asked, "Cancel the event")).message.text
    await wait(socket_server)
    assert "has been cancelled" in first.latest.text
    await socket_server.finish(admin)
    await wait(socket_server, days=1)
    assert len(guild.channel.messages) == 1
    assert "🥇 Admin" in first.latest.text and "👑" not in first.latest.text


async def test_only_that_servers_admins_can_schedule_list_or_cancel(socket_server):
    (guild, admin), (_, stranger) = [await socket_server.server() for _ in range(2)]
    member = socket_server.discord.player(guild.channel, "Ann")
    await schedule(admin)
    (event,) = await socket_server.play.race_events.unfinished_in(guild.id)
    for route in ("events", f"event-ask:{event.id}", f"event-cancel:{event.id}"):
        assert "Manage Server" in (await socket_server.press_id(member, route)).message.text
        assert "Winter" not in (await socket_server.press_id(stranger, route)).message.text
    assert await socket_server.play.race_events.unfinished_in(guild.id) == [event]


async def test_each_limit_is_refused_with_its_cause(socket_server):
    guild, admin = await socket_server.server()
    assert "needs a name" in (await schedule(admin, " ")).text
    assert "could not read" in (await schedule(admin, start="soonish")).text
    for start in ("yesterday 9am", "2027-06-01 9:00"):
        assert "next 60 days" in (await schedule(admin, start=start)).text
    for name in "ABC":
        await schedule(admin, name)
    assert "with that name" in (await schedule(admin, "a")).text
    assert "can have 3 events" in (await schedule(admin, "D")).text
    guild.channel.allow(attach_files=False)
    await socket_server.heard()
    assert "I lack Attach Files" in (await schedule(admin)).text
    assert "I lack Attach Files" in (await admin.command("railtracks-admin events")).message.text


async def test_two_processes_open_a_round_once(play, database_url, clock):
    await play.race_events.schedule(10, 11, "Cup", "easy", 3)
    async with Play.open(database_url, clock, SeededMaker()) as other:
        await asyncio.gather(play.race_events.open_due(), other.race_events.open_due())
    assert [race.round for race in await play.races.open_in(10)] == [1]


async def test_rounds_keep_their_hour_when_the_clocks_change(play, clock):
    clock.set("2027-03-27T18:00Z")
    await play.setups.set_up(10, 11, zone="Europe/London")
    await play.race_events.schedule(10, 11, "Cup", "easy", 3)
    await play.race_events.open_due()
    assert (await play.races.open_in(10))[0].closes_at.isoformat() == "2027-03-28T17:00:00+00:00"


def start_for(text, language="en"):
    """On Friday 25 December at 13:00 in Paris, where the day's post is at 9:00."""
    now = datetime.fromisoformat("2026-12-25T12:00Z")
    return read_start(text, now, Schedule(time(9), "Europe/Paris"), language_for(language))


@pytest.mark.parametrize(
    ("text", "language", "utc"),
    [
        ("8pm", "en", "2026-12-25T19:00"),
        ("9", "en", "2026-12-26T08:00"),
        ("tomorrow", "en", "2026-12-26T08:00"),
        ("Tomorrow at 18:00", "en", "2026-12-26T17:00"),
        ("6 pm on Sunday", "en", "2026-12-27T17:00"),
        ("friday 8pm", "en", "2026-12-25T19:00"),
        ("friday 8am", "en", "2027-01-01T07:00"),
        ("next Monday, half past 7", "en", "2026-12-28T06:30"),
        ("5 Jan 8", "en", "2027-01-05T07:00"),
        ("Feb 14 9am", "en", "2027-02-14T08:00"),
        ("2027-01-05 18:00", "en", "2027-01-05T17:00"),
        ("demain à 20h", "fr", "2026-12-26T19:00"),
        ("morgen um 20 Uhr", "de", "2026-12-26T19:00"),
        ("lunes a las 8", "es", "2026-12-28T07:00"),
    ],
)
def test_a_start_as_people_type_it(text, language, utc):
    assert start_for(text, language) == datetime.fromisoformat(f"{utc}Z")


def test_now_is_understood_and_an_unclear_date_is_not_guessed():
    assert start_for("Now") is None
    with pytest.raises(RefusedError):
        start_for("1/2 8pm")
