"""Boards that a channel solves together, through discord.py and real sockets, on both databases."""

import asyncio
from itertools import pairwise

import pytest

from railtracks_engine.grid import joins_along
from tests.bot.fakes import last_game, typed


@pytest.fixture
def socket_server_database(database_url):
    return database_url


async def a_board(socket_server, *names):
    """Its message, an admin, the players with their private boards, and its line."""
    guild, admin = await socket_server.server()
    opener, *others = players = [socket_server.discord.player(guild.channel, n) for n in names]
    for player in (admin, *players):
        await socket_server.play.players.choose(player.id, all_tools=True)
    boards = [await opener.command("railtracks together", size=6)]
    (posted,) = guild.channel.messages
    boards += [await player.press(posted, "Join") for player in others]
    return (
        posted,
        admin,
        players,
        boards,
        (await last_game(socket_server.play, opener)).state.solution,
    )


async def test_a_board_of_three_with_a_restart_in_the_middle(socket_server):
    posted, _, (ann, bo, cy, _), _, line = await a_board(socket_server, "Ann", "Bo", "Cy", "Di")
    await ann.command("move", steps=typed(line[:6]))
    await bo.command("move", steps=typed(line[5:11]))
    await socket_server.restart(seconds=3)
    await socket_server.tick()
    assert "Last move: **Bo** · 4 players" in posted.latest.text and posted.latest.edits == 1
    assert posted.latest.uploads[0].data != posted.uploads[0].data
    assert "nothing to undo" in (await cy.command("undo")).message.text
    assert f"at {line[0]}" in (await ann.command("undo")).message.text
    board = (await last_game(socket_server.play, cy)).state.board
    assert board.joins == set(joins_along(line[5:11])) - board.puzzle.fixed_joins
    await ann.command("redo")
    won = (await cy.command("move", steps=typed(line[10:]))).message
    assert "The line was laid by Ann, Bo and Cy." in won.text and "points" not in won.text
    await socket_server.tick(seconds=3)
    assert "Solved together!" in posted.latest.text and "Ann, Bo and Cy." in posted.latest.text
    assert posted.latest.labels == ["Next board"]


async def test_moves_made_at_once_all_apply(socket_server):
    _, _, players, _, line = await a_board(socket_server, *"ABCDEFGHIJ")
    steps = list(pairwise(line))[:10]
    moves = (p.command("move", steps=typed(step)) for p, step in zip(players, steps, strict=True))
    assert not any("⚠️" in answer.message.text for answer in await asyncio.gather(*moves))
    state = (await last_game(socket_server.play, players[0])).state
    assert state.board.track >= set(joins_along(line[:11])) and len(state.cursors) == 9


async def test_restart_and_give_up_belong_to_the_opener_and_admins(socket_server):
    posted, admin, (ann, bo), (anns, _), line = await a_board(socket_server, "Ann", "Bo")

    async def choose(player, board, label):
        asked = await player.select(board, "More…", label)
        return (await player.press(asked, label)).message.text

    await bo.command("move", steps=typed(line[:6]))
    for label in ("Restart", "Give up"):
        assert "Only whoever opened" in await choose(bo, await bo.press(posted, "Join"), label)
    assert "Cleared" in await choose(ann, anns, "Restart")
    assert "the solution" in await choose(admin, await admin.press(posted, "Join"), "Give up")
    await socket_server.tick(seconds=3)
    assert "ended unsolved" in posted.latest.text


async def test_forget_and_hide_me_take_a_name_off_and_leave_the_board(socket_server):
    posted, _, (ann, bo, cy), _, line = await a_board(socket_server, "Ann", "Bo", "Cy")
    await bo.command("move", steps=typed(line[5:11]))
    await ann.command("move", steps=typed(line[:6]))
    (exported,) = (await socket_server.play.privacy.export(bo.id))["games"]
    assert exported["mode"] == "shared" and str(ann.id) not in str(exported)
    await socket_server.play.privacy.forget(ann.id)
    await socket_server.play.players.choose(bo.id, hidden=True)
    await socket_server.tick()
    assert "Last move" not in posted.latest.text and posted.latest.edits == 1
    await ann.press(posted, "Join")
    assert "nothing to undo" in (await ann.command("undo")).message.text
    assert "laid by Cy." in (await cy.command("move", steps=typed(line[10:]))).message.text


async def test_open_boards_are_limited_and_end_after_three_days(socket_server):
    posted, admin, (ann, bo), _, _ = await a_board(socket_server, "Ann", "Bo")

    async def open_one(player):
        return (await player.command("railtracks together", size=6)).message.text

    await open_one(ann)
    assert "You can have 2 shared boards" in await open_one(ann)
    for player in (bo, bo, admin):
        await open_one(player)
    assert "A server can have 5 shared boards" in await open_one(admin)
    await socket_server.tick(days=3)
    await socket_server.tick(seconds=3)
    assert "ended unsolved" in posted.latest.text
    assert "You have none" in (await ann.command("railtracks games")).message.text
    assert "Shared 6×6" in await open_one(ann)


async def test_saturdays_post_offers_one_ten_by_ten(socket_server):
    guild, _ = await socket_server.server(time="9")
    await socket_server.tick()
    await socket_server.tick(days=1)
    friday, saturday = guild.channel.messages
    assert "Solve together" not in friday.labels
    players = [socket_server.discord.player(guild.channel) for _ in range(3)]
    boards = await asyncio.gather(*(player.press(saturday, "Solve together") for player in players))
    assert all("Shared 10×10" in board.message.text for board in boards)
    assert len({(await last_game(socket_server.play, player)).id for player in players}) == 1
    assert [message.labels for message in guild.channel.messages[2:]] == [["Join"]]
    assert socket_server.play.shared.maker.made[10] == 1


async def test_saturdays_board_is_posted_by_whoever_finds_it_missing_until_it_ends(socket_server):
    guild, admin = await socket_server.server(time="9")
    await socket_server.tick(days=1)
    (saturday,) = guild.channel.messages
    socket_server.discord.inject("send", status=503)
    await admin.press(saturday, "Solve together")
    await socket_server.discord.player(guild.channel).press(saturday, "Solve together")
    assert "2 players" in guild.channel.messages[1].text
    await admin.command("railtracks-admin pause")
    await socket_server.tick(days=6)
    await socket_server.play.public.sweep()
    assert "time is up" in (await admin.press(saturday, "Solve together")).message.text
    assert len(guild.channel.messages) == 2
