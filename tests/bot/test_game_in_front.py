"""Typed commands act on the game that was touched last, and only that game's clock runs."""

import pytest
import sqlalchemy as sa

from railtracks_bot.play.games.interface import GameAction
from railtracks_bot.play.games.railz import RAILZ
from railtracks_bot.play.players import Visitor
from tests.bot.fakes import last_game, typed
from tests.bot.tapping import press


async def test_after_a_railz_move_no_command_reaches_an_earlier_daily(simcord_server):
    ann = simcord_server.member()
    await ann.command("railtracks today", level="easy")
    await ann.command("move", steps=typed((await ann.game()).state.solution[:5]))
    daily = (await ann.game()).row
    await ann.command("railz today")
    for command in ("undo", "hint"):
        assert "Your last game was Railz! #359" in (await ann.command(command)).text
    assert (await ann.game()).row.version == daily.version
    await ann.command("railtracks today", level="easy")
    assert "Your last game was Easy #359" in (await ann.command("railz place", cell="D4")).text


async def test_typing_in_the_railz_lesson_does_not_play_the_ranked_deal(simcord_server):
    ann, play = simcord_server.member(), simcord_server.play
    await ann.command("railz today")
    cell = str((await last_game(play, ann.actor, RAILZ)).state.free[0])
    lesson = await ann.tap("Play the lesson")
    assert "played with its buttons" in (await ann.command("railz place", cell=cell)).text
    assert not (await last_game(play, ann.actor, RAILZ)).state.moves
    await ann.tap("Back to the board", on=lesson)
    assert "tile 2 of 72" in (await ann.command("railz place", cell=cell)).text


async def test_a_command_follows_a_move_in_the_browser_and_not_a_page_left_open(simcord_server):
    ann, play = simcord_server.member(), simcord_server.play
    await ann.command("railtracks today", level="easy")
    easy, page = await ann.game(), Visitor(ann.actor.id, simcord_server.guild.id)
    await ann.command("railtracks today", level="hard")
    await play.games.load(page, easy.id)
    assert "Hard #359" in (await ann.command("hint")).text
    await play.games.act(page, easy.id, GameAction("lay", easy.state.solution[:5]))
    assert "Easy #359" in (await ann.command("hint")).text


@pytest.mark.parametrize(
    ("command", "options", "button"),
    [
        ("railtracks today", {"level": "hard"}, "Hint"),
        ("railtracks learn", {}, "2. Counting"),
        ("railz rules", {}, "Play the lesson"),
    ],
)
async def test_time_spent_elsewhere_is_not_added(simcord_server, clock, command, options, button):
    ann = simcord_server.member()
    await ann.command("railtracks today", level="easy")
    clock.advance(seconds=1)
    await ann.command(command, **options)
    await ann.tap(button)
    clock.advance(minutes=4)
    await ann.command("railtracks today", level="easy")
    clock.advance(seconds=3)
    assert (
        "0:04" in (await ann.command("path", steps=typed((await ann.game()).state.solution))).text
    )


async def test_a_newcomer_who_plays_in_a_dm_has_the_day_of_their_server(socket_server, clock):
    clock.set("2026-12-26T03:00Z")
    guild, _ = await socket_server.server(time="9", timezone="Los Angeles")
    ann = socket_server.discord.player(guild.channel, "Ann")
    form = await ann.press(await ann.command("railtracks settings"), "Reminder: off")
    await ann.submit(form, "7pm", "")
    won = await socket_server.solve(ann.at(socket_server.discord.dm(ann.user)))
    assert "Easy #359" in won.text
    assert "**Ann** (you) · **100**" in (await ann.command("leaderboard")).message.text


async def test_a_move_is_one_read_and_one_write(socket_server):
    _, ann = await socket_server.server()
    board = await ann.command("railtracks today", level="easy")
    first, second, *_ = (await last_game(socket_server.play, ann)).state.solution
    statements = []

    def note(_connection, _cursor, statement, *_):
        statements.append(statement.split()[0])

    sa.event.listen(sa.Engine, "before_cursor_execute", note)
    try:
        await press(ann, board, first.side_towards(second))
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", note)
    assert statements == ["SELECT", "UPDATE"]
