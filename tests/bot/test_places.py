"""What only the stand-in can show: other places, taps at once, and Discord's limits."""

import asyncio
import json
from datetime import timedelta
from itertools import pairwise
from math import inf

import pytest
from discord.utils import utcnow

from railtracks_bot.chat.core import admission
from railtracks_bot.chat.core.markdown import unmarked
from railtracks_bot.chat.games.mirror import Mirror
from railtracks_bot.play.costs import Throttle
from railtracks_bot.play.installation import MAX_WAITING
from railtracks_bot.play.players import Visitor
from railtracks_engine.formats import puzzle_to_json
from railtracks_engine.grid import Cell, Side
from railtracks_engine.hints import walkthrough
from railtracks_engine.puzzle import Puzzle, Terminal
from tests.bot.fakes import act, last_game, solve_daily

TWELVE = "12x12:t9h9qCkAv6aCcArAc6zc9b,2,2,3,4,6,4,2,6,7,S8,11,9,4,5,6,6,6,6,5,S8,9,5,1,3"


@pytest.mark.parametrize("where", ["thread", "dm", "user install", "group"])
async def test_a_game_works_anywhere(socket_server, where):
    discord = socket_server.discord
    guild, _ = await socket_server.server()
    channel = {
        "thread": guild.channel.add_thread,
        "dm": lambda: None,
        "user install": lambda: discord.add_guild(has_bot=False).channel,
        "group": discord.group_dm,
    }[where]()
    ann = discord.player(channel)
    board = await ann.command("railtracks today", level="easy")
    assert "Hint 1" in (await ann.press(board, "Hint")).message.text
    won = await socket_server.finish(ann)
    assert "95 points" in won.text and "1-day streak" in won.text
    ranks = (await ann.command("leaderboard")).message.text
    assert ("(you)" if where == "thread" else "belong to servers") in ranks


async def test_hammering_is_refused_past_a_limit_and_others_are_served(socket_server):
    ann, bo = socket_server.discord.player(), socket_server.discord.player()
    await socket_server.play.players.choose(ann.id, all_tools=True)
    board = await ann.command("railtracks today", level="easy")
    taps = [ann.press(board, "Pen down") for _ in range(150)]
    assert "Easy" in (await bo.command("railtracks today", level="easy")).message.text
    # Past the limit a flood is refused once a second, and the rest of it is ignored.
    await socket_server.discord.until(
        lambda: any("faster than" in m.text for tap in taps[MAX_WAITING:] for m in tap.messages)
    )
    await asyncio.gather(*(tap.acknowledged() for tap in taps[:MAX_WAITING]))
    # A tap that waits long is acknowledged before it is applied.
    await socket_server.discord.until(lambda: not socket_server.bot.admission.is_serving(ann.id))
    assert MAX_WAITING <= (await last_game(socket_server.play, ann)).row.version < len(taps)


@pytest.mark.parametrize("text_board", [False, True])
async def test_every_screen_is_within_limits_at_twelve_by_twelve(socket_server, text_board):
    ann = socket_server.discord.player()
    socket_server.play.costs = Throttle(burst=inf)
    await socket_server.play.players.choose(ann.id, text_board=text_board, all_tools=True)
    board = await ann.command("railtracks custom", puzzle=TWELVE)
    board = await ann.select(board, "Go to column…", "Column L")
    assert "at L12" in (await ann.select(board, "Go to row…", "Row 12")).message.text
    state = (await last_game(socket_server.play, ann)).state
    await ann.command("move", steps="; ".join(f"dot {cell}" for cell in state.solution[5:9]))
    for stage in walkthrough(state.game.puzzle, state.solution)[:-1]:
        if stage.hint.technique == "try-it":
            for _ in range(3):
                assert "Hint" in (await ann.command("hint")).message.text
        await ann.command("move", steps=" to ".join(map(str, stage.hint.join)))
    review = await ann.press(await socket_server.finish(ann), "Review")
    if "Key moments" in review.message.labels:
        review = await ann.press(review, "Key moments")
    steps = await ann.press(review, "Walkthrough")
    assert "Key moment 1 of" in steps.message.text


async def test_a_grid_past_the_limit_is_refused(socket_server):
    line = Puzzle(
        (1,) * 16,
        (16, 0, 0),
        Terminal(Cell(0, 0), Side.LEFT),
        Terminal(Cell(15, 0), Side.RIGHT),
    )
    text = json.dumps(puzzle_to_json(line))
    refusal = await socket_server.discord.player().command("railtracks custom", puzzle=text)
    assert "up to 15×15" in refusal.message.text


async def test_pages_of_wild_names_whose_leader_has_left(socket_server):
    guild, _ = await socket_server.server()
    name = "@everyone <@&1> **`_|~[x](https://a.b)\u202e" * 2
    await solve_daily(socket_server.play, Visitor(1, guild.id, "Left long ago"), "hard")
    for user_id in range(2, 30):
        await solve_daily(socket_server.play, Visitor(user_id, guild.id, f"{user_id}{name}"))
    socket_server.clock.advance(seconds=1)
    ann = socket_server.discord.player(guild.channel, "Ann")
    await socket_server.solve(ann)
    pages = [await ann.command("leaderboard")]
    assert "🥇 Left long ago" in pages[0].message.text
    for _ in range(2):
        pages.append(await ann.press(pages[-1], "▶️"))
    assert "3 of 3" in pages[-1].message.labels
    for page, after in pairwise(pages):
        text = page.message.text
        assert "🥈 **Ann** (you)" in text and text != after.message.text
        assert not any(wild in text for wild in ("@everyone", "<@&1>", "https://", "\u202e"))
        assert page.message.pings == []


async def test_a_token_that_has_run_out_is_not_used(socket_server, monkeypatch):
    ann, mirror = socket_server.discord.player(), Mirror(socket_server.bot)
    await ann.command("railtracks today", level="easy")
    later = utcnow() + timedelta(minutes=15)
    monkeypatch.setattr("discord.utils.utcnow", lambda: later)
    game = await act(socket_server.play, Visitor(ann.id), "pen")
    mirror.note(game.id, game.row.version)
    await mirror.redraw()
    await ann.command("hint")
    await socket_server.heard()
    assert (
        socket_server.discord.calls("edit_reply")
        == socket_server.discord.calls("delete_reply")
        == []
    )


async def test_a_slow_answer_is_deferred_and_a_crowd_is_told_so(socket_server, monkeypatch):
    monkeypatch.setattr(admission, "MAX_WORKING", 1)
    ann, bo = socket_server.discord.player(), socket_server.discord.player()
    async with socket_server.play.locks.of(ann.id):
        slow = await ann.command("railtracks today", level="easy").acknowledged()
        assert "very busy" in (await bo.command("railtracks help")).message.text
    assert slow.deferred and "Easy #359" in (await slow).message.text


async def test_old_boards_are_left_on_show_only_while_players_are_turned_away(
    socket_server, monkeypatch
):
    discord, ann = socket_server.discord, socket_server.discord.player()
    await ann.command("railtracks today", level="easy")
    with monkeypatch.context() as patch:
        patch.setattr(admission, "MAX_WORKING", 0)
        assert "very busy" in (await discord.player().command("railtracks help")).message.text
    monkeypatch.setattr(admission, "OVERLOAD_LASTS", 600)
    during = await ann.command("railtracks today", level="easy")
    await socket_server.heard()
    monkeypatch.setattr(admission, "OVERLOAD_LASTS", 0)
    await ann.command("railtracks today", level="easy")
    (deleted,) = await discord.until(lambda: discord.calls("delete_reply"))
    assert deleted.params["token"] == during.token


async def test_right_to_left_text_cannot_reorder_its_line(socket_server):
    guild, _ = await socket_server.server()
    player = socket_server.discord.player(guild.channel, "אב")
    await socket_server.solve(player)
    assert (
        "**\u2068אב\u2069** (you) · **100**" in (await player.command("leaderboard")).message.text
    )
    assert unmarked("No \u202eאב 3 here") == "No \u2068אב\u2069 3 here"
