"""The league as members meet it. The clock starts on a Friday."""

from datetime import date, timedelta

import pytest

from railtracks_bot.play.players import Visitor
from tests.bot.fakes import finish, solve_daily
from tests.bot.leagues import credit, start_league

MONDAY, FRIDAY = date(2026, 12, 21), date(2026, 12, 25)


async def names_in(play, number, **which):
    return [row.name for row in (await play.league.division(10, number=number, **which)).rows]


async def test_a_small_server_never_sees_it(socket_server):
    guild, admin = await socket_server.server(time="0")
    await start_league(socket_server.play, guild.id, 15)
    shown = [await socket_server.solve(admin)]
    shown += [
        (await admin.command(name)).message for name in ("leaderboard", "railtracks-admin status")
    ]
    await socket_server.tick(days=3)
    for message in (*shown, *guild.channel.messages):
        assert "league" not in str(message.latest.components).lower() and "🚉" not in message.text
    assert "after 16 members" in (await admin.command("leaderboard", level="league")).message.text


async def test_a_result_and_the_leaderboard_say_where_the_member_stands(socket_server):
    guild, _ = await socket_server.server(time="0")
    ann, play = socket_server.discord.player(guild.channel, "Ann"), socket_server.play
    everyone = await start_league(play, guild.id, 16, ann)
    await credit(
        play, guild.id, FRIDAY, {everyone[n]: 50 * n for n in range(1, 8)} | {everyone[2]: 130}
    )
    assert (
        "🚉 Main Line: 7th of 8 · 30 more points for 6th" in (await socket_server.solve(ann)).text
    )
    table = await ann.command("leaderboard")
    assert "7. Ann, 100, Going down" in table.message.alt_texts[0] and table.message.uploads
    words = await ann.press(table, "In words")
    assert "`7` **Ann** (you) · **100** 🔽" in words.message.text and not words.message.alt_texts
    assert "Coast Line" in (await ann.press(words, "▶️")).message.text
    await ann.press(table, "Show the channel")
    (public,) = guild.channel.messages[-1].alt_texts
    assert "7. Ann, 100;" in public and "down" not in public
    assert (
        "Rail Tracks · This week" in (await ann.command("leaderboard", period="week")).message.text
    )


async def test_a_name_that_cannot_be_drawn_is_given_in_words(socket_server):
    guild, admin = await socket_server.server(time="0")
    await start_league(
        socket_server.play, guild.id, 16, admin, socket_server.discord.player(guild.channel, "山田")
    )
    text = (await admin.command("leaderboard")).message.text
    assert "山田" in text and "Rider" not in text


async def test_mondays_post_names_who_goes_up_and_follows_a_late_finish(socket_server):
    guild, _ = await socket_server.server(time="0")
    play = socket_server.play
    everyone = await start_league(play, guild.id)
    await credit(play, guild.id, FRIDAY, {visitor: 90 - n for n, visitor in enumerate(everyone)})
    socket_server.clock.set("2026-12-27T23:50Z")
    await play.opener.daily(everyone[-1], "easy")
    await socket_server.tick(minutes=10)
    post = guild.channel.messages[-1]
    assert "Going up: Rider 09, Rider 10 and Rider 11" in post.text
    await finish(play, everyone[-1])
    for _ in range(2):  # Before the week is settled, and after.
        await socket_server.tick(minutes=90)
        assert "Going up: Rider 16, Rider 09 and Rider 10" in post.latest.text
        assert not any(f"Rider 0{n}" in post.latest.text for n in (6, 7, 8))
    await play.players.choose(9, hidden=True)
    await socket_server.tick()
    assert "Going up: Rider 16 and Rider 10" in post.latest.text


async def test_mondays_post_says_when_the_league_begins(socket_server):
    guild, _ = await socket_server.server(time="0")
    points = {Visitor(n, guild.id, f"P{n}"): n for n in range(1, 17)}
    await credit(socket_server.play, guild.id, FRIDAY, points)
    await socket_server.tick(days=2, hours=12)
    await socket_server.tick(hours=3)
    assert "The league has begun" in guild.channel.messages[-1].latest.text


async def test_an_admin_can_turn_it_off_and_on(socket_server):
    guild, admin = await socket_server.server(time="0")
    await start_league(socket_server.play, guild.id, 16, admin)
    assert "has 2 divisions" in (await admin.command("railtracks-admin status")).message.text
    table = await admin.command("leaderboard")
    for league, expected in ((False, "turned the league off"), (True, "Main Line")):
        await admin.command("railtracks-admin setup", channel=guild.channel, league=league)
        await socket_server.tick()
        assert expected in (await admin.press(table, "In words")).message.text


async def test_only_the_best_five_days_count(play, clock):
    first, *_ = await start_league(play, 10)
    for days in range(7):
        await credit(play, 10, MONDAY + timedelta(days), {first: 100 * (days + 1)})
    for moment, points in (("2026-12-25T12:00Z", 1500), ("2026-12-27T12:00Z", 2500)):
        clock.set(moment)
        row = (await play.league.division(10, number=1)).rows[0]
        assert (row.score.points, row.days) == (points, 5)


async def test_a_sprint_breaks_a_tie_and_the_week_waits_for_it(play, clock):
    everyone = await start_league(play, 10)
    clock.set("2026-12-27T12:00Z")
    await credit(play, 10, FRIDAY, {v: 100 + 10 * (n > 13) for n, v in enumerate(everyone)})
    race = await play.races.sprint(10, clock().date())
    for visitor, seconds in ((everyone[12], 10), (everyone[0], 20)):
        await play.races.start(visitor, race.id)
        clock.advance(seconds=seconds)
        await finish(play, visitor)
    clock.advance(days=1)
    await play.league.settle_due()
    assert (await play.league.division(10)).week == MONDAY
    await play.races.close_due()
    clock.advance(seconds=10)
    await play.league.settle_due()
    assert [name for name in await names_in(play, 1) if name > "Rider 08"] == [
        "Rider 13",
        "Rider 15",
        "Rider 16",
    ]


async def test_a_newcomer_joins_the_lowest_or_opens_one_below_it(play):
    await start_league(play, 10, 29)
    for user_id, expected in ((101, "Coast Line: 1st of 15"), (102, "Highland Line: 1st of 1")):
        game = await solve_daily(play, newcomer := Visitor(user_id, 10, "New"))
        assert str((await play.results.of(newcomer, game)).league) == expected


async def test_a_solve_before_the_draw_counts_for_the_new_week(play, clock):
    everyone = await start_league(play, 10)
    await credit(play, 10, FRIDAY, dict.fromkeys(everyone, 100))
    clock.set("2026-12-28T01:00Z")
    game = await solve_daily(play, newcomer := Visitor(101, 10, "New"))
    assert "drawn soon" in str((await play.results.of(newcomer, game)).league)
    clock.advance(hours=2)
    await play.league.settle_due()
    assert ": 1st of" in str((await play.results.of(newcomer, game)).league)
    assert (await play.league.division(10, user_id=101)).number == 2


@pytest.mark.parametrize(("weeks", "is_in"), [(1, True), (2, False)])
async def test_two_weeks_without_a_point_is_leaving(play, clock, weeks, is_in):
    away, *others = await start_league(play, 10, 17)
    for _ in range(weeks):
        await credit(play, 10, clock().date(), {v: v.user_id for v in others})
        clock.advance(days=7)
        await play.league.settle_due()
    assert (away.name in await names_in(play, 1) + await names_in(play, 2)) == is_in
