"""What `report` and `member` tell an admin."""

import csv
from datetime import date
from io import StringIO

import pytest

from railtracks_bot.play.players import Visitor
from tests.bot.fakes import act, finish, solve_daily
from tests.bot.leagues import credit


async def report(admin, **options):
    return (await admin.command("railtracks-admin report", **options)).message


def rows_of(message):
    (file,) = [each for each in message.uploads if each.name.endswith(".csv")]
    assert file.data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(StringIO(file.data.decode("utf-8-sig"))))[1:]


async def test_a_report_counts_new_and_returning_players_on_any_dates(socket_server):
    guild, admin = await socket_server.server(time="0")
    play = socket_server.play
    ann, bo, cy = (Visitor(n, guild.id, name) for n, name in enumerate(("Ann", "Zoë", "Cy"), 1))
    await credit(play, guild.id, date(2026, 10, 31), {ann: 1})
    await credit(play, guild.id, date(2026, 11, 15), {ann: 20})
    await credit(play, guild.id, date(2026, 12, 1), {bo: 300})
    for visitor in (ann, cy):
        await solve_daily(play, visitor)
    await play.players.choose(cy.user_id, hidden=True)
    usual = await report(admin)
    assert "26 November 2026 to 25 December 2026" in usual.text and usual.ephemeral
    assert "Players: 3 · new: 2" in usual.alt_texts[0] and "Easy 2" in usual.alt_texts[0]
    assert rows_of(usual) == [
        ["1", "Zoë", "300", "1", "0", "<@2>"],
        ["2", "Ann", "100", "1", "0", "<@1>"],
    ]
    for first, last, points in (
        ("31 Oct", "30 Nov", "21"),
        ("1 Nov", "30 Nov", "20"),
        ("1 Jan", "14 Nov", "1"),
    ):
        assert [row[2] for row in rows_of(await report(admin, **{"from": first, "to": last}))] == [
            points
        ]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "Nobody finished"),
        ({"from": "soon"}, "could not read that date"),
        ({"from": "3/4"}, "could mean"),
        ({"from": "20 Dec", "to": "10 Dec"}, "after its end"),
    ],
)
async def test_a_report_says_what_is_wrong(socket_server, options, expected):
    _, admin = await socket_server.server()
    assert expected in (await report(admin, **options)).text


async def test_no_name_becomes_a_formula_or_a_number(socket_server):
    guild, admin = await socket_server.server(time="0")
    names = {"=1+1": "'=1+1", "+1": "'+1", "-x": "'-x", "@a": "'@a", "007": "'007", "a;=1": "a;'=1"}
    names |= {'A, "B"': 'A, "B"', "Jo-Ann": "Jo-Ann"}
    points = {Visitor(n, guild.id, name): 99 - n for n, name in enumerate(names, 1)}
    await credit(socket_server.play, guild.id, date(2026, 12, 25), points)
    assert [row[1] for row in rows_of(await report(admin))] == list(names.values())


async def test_a_members_record_has_race_times_but_no_dailys_time(socket_server):
    guild, admin = await socket_server.server(time="0")
    play, clock = socket_server.play, socket_server.clock
    ann = socket_server.discord.player(guild.channel, "*Ann*")
    own = Visitor(ann.id, guild.id, "*Ann*")
    await play.opener.daily(own, "easy")
    await act(play, own, "hint")
    clock.advance(seconds=47)
    await finish(play, own)
    race = await play.races.open(own, "easy")
    for visitor, seconds in ((own, 9), *((Visitor(n, guild.id, "P"), 20 * n) for n in (1, 2, 3))):
        await play.races.start(visitor, race.id)
        clock.advance(seconds=seconds)
        await finish(play, visitor)
    record = await admin.command("railtracks-admin member", member=ann)
    text = record.message.text
    assert "\\*Ann\\*" in text and "1 solved · 1 hint" in text and "0:47" not in text
    assert "**0:09** · 1st of 4" in text and "best 0:20, median 0:40" in text
    removed = await admin.press(record, "Remove")
    assert "is off this server's" in removed.message.text
    assert "1st of 4" in (await admin.press(removed, "Restore")).message.text


async def test_the_hidden_and_other_servers_members_have_no_record(socket_server):
    (one, admin), (other, _) = await socket_server.server(), await socket_server.server()
    ann, bo = (socket_server.discord.player(guild.channel) for guild in (one, other))
    for player in (ann, bo):
        await socket_server.solve(player)
    await socket_server.play.players.choose(ann.id, hidden=True)
    (text,) = {
        (await admin.command("railtracks-admin member", member=m)).message.text for m in (ann, bo)
    }
    assert "has not played in this server, or" in text
