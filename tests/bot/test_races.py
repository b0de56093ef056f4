"""Races and the sprint, through discord.py and real sockets, on both databases."""

import asyncio
import json
from dataclasses import replace
from datetime import time, timedelta
from math import inf

import pytest

from railtracks_bot.play.costs import Throttle
from railtracks_bot.play.errors import NoGameError, RefusedError
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.scoring.standings import RACES, Period
from railtracks_bot.store import games
from railtracks_engine.formats import puzzle_to_json
from railtracks_renderer import Scene, text_board
from tests.bot.fakes import SeededMaker, act, finish, last_game


@pytest.fixture
def socket_server_database(database_url):
    return database_url


async def a_race(socket_server, *names, **options):
    guild, admin = await socket_server.server()
    players = [socket_server.discord.player(guild.channel, name) for name in names]
    await players[0].command("railtracks race", level="easy", **options)
    return guild.channel, admin, players


async def test_a_race_of_three_with_a_restart_in_the_middle(socket_server, clock):
    channel, _, (ann, bo, cy) = await a_race(socket_server, "Ann", "Bo", "Cy")
    (posted,) = channel.messages
    assert posted.labels == ["Start"] and not posted.uploads
    for player in (ann, bo, cy):
        assert "Easy race" in (await player.press(posted, "Start")).message.text
    await bo.command("hint")
    clock.advance(seconds=50)
    assert "`1` **Bo** (you) · **1:20** · 1 hint" in (await socket_server.finish(bo)).text
    await socket_server.restart(seconds=15)
    await socket_server.tick()
    assert (
        "🥇 Bo · **1:20**" in posted.latest.text and "On the line: Ann and Cy" in posted.latest.text
    )
    assert "`1` **Ann** (you) · **1:05**" in (await socket_server.finish(ann)).text
    await socket_server.tick(minutes=8, seconds=54)
    assert posted.latest.labels == ["Start"] and not posted.latest.uploads
    await socket_server.tick(seconds=1)
    assert "is over" in (await cy.command("hint")).message.text
    await socket_server.tick(seconds=3)
    result = posted.latest
    assert "🥇 Ann · **1:05** · ▲" in result.text and "Did not finish: Cy ▼" in result.text
    assert [upload.data[:3] for upload in result.uploads] == [b"GIF"]
    ranks = (await cy.command("leaderboard", level="races")).message.text
    assert ranks.index("Ann") < ranks.index("Bo") < ranks.index("Cy") and "1 race" in ranks
    assert "Nobody is here yet" in (await cy.command("leaderboard")).message.text
    assert "time is up" in (await cy.press(posted, "Start")).message.text
    stats = (await ann.command("railtracks stats")).message.alt_texts[0]
    assert "Races, Easy: 1 entered, 1 won, best 1:05." in stats
    await cy.press(result, "Rematch")
    assert "open already" in (await bo.press(result, "Rematch")).message.text
    assert [message.labels for message in channel.messages] == [["Rematch", "Solution"], ["Start"]]


async def test_a_races_clock_never_stops_and_there_is_one_entry(socket_server, clock):
    channel, _, (ann,) = await a_race(socket_server, "Ann", open_for="1 day")
    await ann.press(channel.messages[0], "Start")
    clock.advance(hours=1)
    await ann.press(channel.messages[0], "Start")
    assert "1:00:00" in (await socket_server.finish(ann)).text
    await socket_server.play.privacy.forget(ann.id)
    assert "your one entry" in (await ann.press(channel.messages[0], "Start")).message.text


async def test_no_solution_is_shown_until_the_race_closes(socket_server):
    channel, _, (ann, bo) = await a_race(socket_server, "Ann", "Bo")
    socket_server.play.costs = Throttle(burst=inf)

    async def export(player):
        return (await player.command("railtracks export")).message.uploads[0].data.decode()

    await socket_server.play.players.choose(bo.id, text_board=True)
    (posted,) = channel.messages
    board = await bo.press(await bo.press(posted, "Start"), "Tools")
    assert '"cols"' not in await export(ann)
    game = await last_game(socket_server.play, bo)
    await bo.command("hint")
    gave_up = (await bo.press(await bo.select(board, "More…", "Give up"), "Give up")).message
    assert gave_up.texts[0] == text_board(Scene(game.state.board))
    assert not {"Review", "Play again"} & {*gave_up.labels}
    his_export = await export(bo)
    assert "solution" not in his_export and "coaching" not in his_export
    for route in (f"walk:{game.id}:1", f"again:{game.id}"):
        refusal = (await socket_server.press_id(bo, route)).message.text
        assert "⚠️" in refusal and "race" in refusal
    pasted = json.dumps(puzzle_to_json(game.state.game.puzzle))
    stranger = socket_server.discord.player()
    assert (
        "too like Easy race"
        in (await stranger.command("railtracks custom", puzzle=pasted)).message.text
    )
    await socket_server.tick(minutes=10)
    assert "Key moment" in (await socket_server.press_id(bo, f"walk:{game.id}:1")).message.text
    assert "solution" in await export(bo)
    assert "the result" in (await ann.press(posted, "Start")).message.text


@pytest.mark.parametrize("how", ["hide", "remove", "forget"])
async def test_an_unlisted_entrant_is_not_named_and_takes_no_place(socket_server, clock, how):
    channel, admin, (ann, bo) = await a_race(socket_server, "Ann", "Bo")
    for player in (ann, bo):
        await player.press(channel.messages[0], "Start")
        clock.advance(seconds=9 if player is ann else 20)
        await socket_server.finish(player)
    await socket_server.tick(seconds=3)
    assert "🥇 Ann" in channel.messages[0].text
    match how:
        case "hide":
            await socket_server.play.players.choose(ann.id, hidden=True)
        case "remove":
            await admin.command("railtracks-admin remove", member=ann)
        case "forget":
            await socket_server.play.privacy.forget(ann.id)
    for later in ({}, {"minutes": 10}, {"seconds": 3}):
        await socket_server.tick(**later)
        assert "Ann" not in channel.messages[0].text and "🥇 Bo" in channel.messages[0].text
    ranks = (await bo.command("leaderboard", level="races")).message.text
    assert "Ann" not in ranks and ("**980**" if how == "hide" else "Nobody is here") in ranks


async def test_hiding_while_a_race_closes_changes_nobodys_rating(play, clock):
    ann, bo = Visitor(1, 10, "Ann"), Visitor(2, 10, "Bo")
    race = await play.races.open(ann, "easy")
    for visitor in (ann, bo):
        await play.races.start(visitor, race.id)
    await finish(play, ann)
    await play.players.choose(bo.user_id, hidden=True)
    clock.advance(minutes=10)
    await play.races.close_due()
    await play.players.choose(bo.user_id, hidden=False)
    rows = (await play.standings.leaderboard(10, Period.ALL, clock().date(), RACES)).rows
    assert [(row.name, row.points) for row in rows] == [("Ann", 1020), ("Bo", 980)]


async def test_stats_keep_each_levels_races_apart(socket_server, clock):
    play, (guild, _) = socket_server.play, await socket_server.server()
    ann = socket_server.discord.player(guild.channel, "Ann")
    visitor, rival = Visitor(ann.id, guild.id, "Ann"), Visitor(2, guild.id, "Bo")
    for level, seconds in (("easy", 40), ("easy", 30), ("hard", 200), ("expert", None)):
        race = await play.races.open(visitor, level)
        await play.races.start(rival, race.id)
        await play.races.start(visitor, race.id)
        if level == "hard":
            await finish(play, rival)
        if seconds:
            clock.advance(seconds=seconds)
            await finish(play, visitor)
        await socket_server.tick(minutes=10)
    assert (
        "Races, Easy: 2 entered, 2 won, best 0:30. Races, Hard: 1 entered, 0 won, best 3:20. "
        "Races, Expert: 1 entered, 0 won. "
    ) in (await ann.command("railtracks stats")).message.alt_texts[0]


async def test_a_race_in_a_thread_that_has_been_archived_shows_its_result(socket_server):
    guild, admin = await socket_server.server()
    thread = guild.channel.add_thread()
    await admin.at(thread).command("railtracks race", level="easy", open_for="1 day")
    thread.archive()
    await socket_server.tick(days=1)
    await socket_server.tick(seconds=3)
    assert "the result" in thread.messages[0].text


async def test_open_races_are_limited_and_the_refusal_says_so(socket_server):
    channel, _, players = await a_race(socket_server, *"ABCDEF")

    async def open_one(player):
        return (await player.command("railtracks race", level="easy")).message.text

    await open_one(players[0])
    assert "You can have 2 races open" in await open_one(players[0])
    for player in players[1:5] * 2:
        await open_one(player)
    assert "A server can have 10 races" in await open_one(players[5])
    assert len(channel.messages) == 10
    assert "only in a server" in await open_one(socket_server.discord.player())
    await socket_server.tick(minutes=10)
    channel.allow(attach_files=False)
    await socket_server.heard()
    assert "I lack Attach Files" in await open_one(players[5])


async def test_a_race_that_could_not_be_posted_is_not_left_open(socket_server):
    guild, admin = await socket_server.server()
    socket_server.discord.inject("send", status=503)
    told = (await admin.command("railtracks race", level="easy")).message.text
    assert "saved" not in told
    assert await socket_server.play.races.open_in(guild.id) == []


async def test_the_sprint_is_each_servers_own_and_its_winner_is_in_the_next_post(
    socket_server, clock
):
    (guild, admin), (other, stranger) = [await socket_server.server(time="9") for _ in range(2)]
    await socket_server.tick()
    assert await socket_server.play.races.open_in(guild.id) == []
    ann, bo = (socket_server.discord.player(guild.channel, name) for name in ("Ann", "Bo"))
    await stranger.press(other.channel.messages[0], "Sprint")
    for player, seconds in ((ann, 90), (bo, 64)):
        await player.press(guild.channel.messages[0], "Sprint")
        clock.advance(seconds=seconds)
        await socket_server.finish(player)
        await socket_server.tick(hours=5)
    ids = {(await last_game(socket_server.play, each)).puzzle.id for each in (ann, bo, stranger)}
    assert len(ids) == 2
    assert str((await last_game(socket_server.play, ann)).title) == "Sprint"
    assert "Bo leads in 1:04 · 2 entered" in guild.channel.messages[0].text
    await admin.command("railtracks-admin setup", channel=guild.channel, sprint=False)
    await socket_server.tick(hours=11)
    await socket_server.tick(seconds=30)
    _, post = guild.channel.messages
    assert (
        "**Bo** won yesterday's sprint in 1:04." in post.latest.text and "Sprint" not in post.labels
    )
    assert "🥇 Bo" in (await ann.command("leaderboard", level="races")).message.text
    ended = guild.channel.messages[0]
    assert "won the sprint" in ended.text and "Sprint" not in ended.labels
    result = (await admin.press(ended, "Result")).message
    assert result.uploads and "🥇 Bo · **1:04**" in result.text and "🥈 Ann" in result.text


async def test_two_processes_rate_a_race_once(play, database_url, clock):
    visitors = [Visitor(n, 10, f"P{n}") for n in (1, 2, 3)]
    race = await play.races.open(visitors[0], "easy", timedelta(hours=1))
    async with Play.open(database_url, clock, SeededMaker()) as other:
        other.maker.made["easy"] = 50
        games = await asyncio.gather(
            *(p.races.start(v, race.id) for p, v in zip((play, other, play), visitors, strict=True))
        )
        assert len({game.puzzle.id for game in games}) == 1
        for visitor in visitors[:2]:
            await finish(play, visitor)
        clock.advance(hours=1)
        await asyncio.gather(play.races.close_due(), other.races.close_due())
    rows = (await play.standings.leaderboard(10, Period.ALL, clock().date(), RACES)).rows
    assert [(row.rank, row.name, row.solved) for row in rows] == [
        (1, "P1", 1),
        (1, "P2", 1),
        (3, "P3", 1),
    ]


async def test_another_servers_race_cannot_be_entered_seen_or_closed(socket_server):
    channel, _, (ann,) = await a_race(socket_server, "Ann")
    await ann.press(channel.messages[0], "Start")
    await socket_server.finish(ann)
    (other, stranger), play = await socket_server.server(), socket_server.play
    race_id = (await last_game(play, ann)).row.race_id
    for route in ("race", "race-result", "race-close", "rematch"):
        told = (await socket_server.press_id(stranger, f"{route}:{race_id}")).message.text
        assert "no longer here" in told
    with pytest.raises(NoGameError):
        await play.races.start(Visitor(stranger.id, other.id, "Admin"), race_id)


async def test_a_race_that_everyone_has_finished_blocks_no_other_and_can_be_closed(socket_server):
    channel, _, (ann, bo) = await a_race(socket_server, "Ann", "Bo")
    first = channel.messages[0]
    for player in (ann, bo):
        await player.press(first, "Start")
    await socket_server.finish(ann)
    race_id = first.custom_ids[0].split(":")[1]
    assert "once all" in (await socket_server.press_id(ann, f"race-close:{race_id}")).message.text
    socket_server.clock.advance(seconds=5)
    await socket_server.finish(bo)
    for _ in range(2):
        assert "is open" in (await ann.command("railtracks race", level="easy")).message.text
    await socket_server.tick(seconds=3)
    assert "Only whoever opened" in (await bo.press(first.latest, "Close")).message.text
    await ann.press(first.latest, "Close")
    await socket_server.tick(seconds=3)
    assert "🥇 Ann · **0:00** · ▲20" in first.latest.text
    assert "Review" in (await bo.press(first.latest, "Solution")).message.labels


async def test_finished_races_cannot_pile_up(play):
    ann = Visitor(1, 10, "Ann")
    for _ in range(5):
        await play.races.start(ann, (await play.races.open(ann, "easy")).id)
        await act(play, ann, "give-up")
    with pytest.raises(RefusedError, match="press Close"):
        await play.races.open(ann, "easy")


async def test_two_quick_presses_open_one_rematch(socket_server):
    channel, _, (ann, bo) = await a_race(socket_server, "Ann", "Bo")
    await socket_server.tick(minutes=10)
    await socket_server.tick(seconds=3)
    result = channel.messages[0].latest
    await asyncio.gather(ann.press(result, "Rematch"), bo.press(result, "Rematch"))
    assert len(channel.messages) == 2


async def test_a_late_starter_gets_ten_minutes_and_the_solution_waits(socket_server, clock):
    channel, _, (ann, bo, cy) = await a_race(socket_server, "Ann", "Bo", "Cy")
    (posted,) = channel.messages
    await ann.press(posted, "Start")
    clock.advance(minutes=9, seconds=55)
    await bo.press(posted, "Start")
    await socket_server.tick(minutes=9)
    assert "Entries have closed" in (await cy.press(posted, "Start")).message.text
    timed_out = (await ann.press(posted, "Start")).message
    assert "Did not finish: Ann" in timed_out.text
    assert (await last_game(socket_server.play, ann)).sealed
    await socket_server.finish(bo)
    await socket_server.tick()
    await socket_server.tick(seconds=3)
    assert "🥇 Bo · **9:00** · ▲20" in posted.latest.text
    assert not (await last_game(socket_server.play, ann)).sealed
    onlooker = (await cy.press(posted.latest, "Solution")).message
    assert onlooker.uploads and "🥇 Bo" in onlooker.text


async def test_a_private_result_gives_no_medal_until_it_is_won(socket_server, clock):
    channel, _, (ann, bo) = await a_race(socket_server, "Ann", "Bo")
    results = []
    for player, seconds in ((ann, 50), (bo, 20)):
        await player.press(channel.messages[0], "Start")
        clock.advance(seconds=seconds)
        results.append(await socket_server.finish(player))
    assert "🥇" not in results[0].text and "So far" in results[0].text
    await socket_server.tick(minutes=10)
    assert "🥈 **Ann** (you)" in (await ann.press(results[0], "Standings")).message.text


async def test_moving_the_posting_time_later_keeps_a_sprint_open_for_its_day(play, clock):
    ann, bo = Visitor(1, 10, "Ann"), Visitor(2, 10, "Bo")
    await play.setups.set_up(10, 11, post_time=time(9))
    race = await play.races.sprint(10, clock().date())
    await play.races.start(ann, race.id)
    await play.setups.set_up(10, 11, post_time=time(11))
    clock.set("2026-12-26T10:30Z")
    await play.races.close_due()
    await play.races.start(bo, race.id)
    assert (await finish(play, ann)).sealed


async def test_a_move_read_before_a_sprint_grew_longer_cannot_shorten_it_again(play, clock):
    ann = Visitor(1, 10, "Ann")
    await play.setups.set_up(10, 11, post_time=time(9))
    read = (await play.races.start(ann, (await play.races.sprint(10, clock().date())).id)).row
    await play.setups.set_up(10, 11, post_time=time(11))
    async with play.database.write() as db:
        assert not await games.save(db, replace(read, version=read.version + 1))


async def test_the_close_is_a_new_version_of_each_game_so_that_boards_show_it(play, clock):
    ann, heard = Visitor(1, 10, "Ann"), []
    await play.races.start(ann, (await play.races.open(ann, "easy")).id)
    out = await act(play, ann, "give-up")
    clock.advance(minutes=10)
    with play.events.followed_by(lambda *event: heard.append(event)):
        await play.races.close_due()
    assert heard == [(out.id, out.row.version + 1)]
