"""Interactions, when Discord is slow, silent or repeats itself. The deadlines are shortened."""

import asyncio
import json

import pytest

from railtracks_bot.chat.core import context, replies
from railtracks_bot.chat.games.mirror import Mirror
from railtracks_bot.play.players import Visitor
from railtracks_engine.formats import puzzle_to_json
from railtracks_engine.messages import ENGLISH
from tests.bot.fakes import act, last_game, typed
from tests.hosting.waiting import until
from tests.samples import BLANK, BLANK_SOLUTION


@pytest.fixture
def discord(socket_server):
    return socket_server.discord


@pytest.fixture
async def ann(discord):
    ann = discord.player()
    await ann.command("railtracks custom", puzzle=json.dumps(puzzle_to_json(BLANK)))
    return ann


@pytest.fixture
def hurry(ann, discord, monkeypatch):
    for name, seconds in {
        "DEFER_AFTER": 0.2,
        "CUT_OFF": 0.4,
        "REPLY_TIMEOUT": 1,
        "SLOW": 0.3,
    }.items():
        monkeypatch.setattr(replies, name, seconds)
    discord.answers.doubt_seconds = 0.2


async def idle(socket_server, player):
    """Waits until all of the player's interactions so far have been dealt with."""
    await until(lambda: not socket_server.bot.admission.is_serving(player.id))
    return await last_game(socket_server.play, player)


async def test_a_hung_answer_is_sent_again_and_the_next_move_follows(discord, ann, hurry):
    discord.inject("callback", hang=True)
    first, second = ann.command("move", steps="up"), ann.command("move", steps="up")
    assert "at A5" in (await first).message.text and first.deferred
    assert "at A4" in (await second).message.text


@pytest.mark.slow
async def test_an_answer_whose_receipt_hangs_is_not_sent_twice(socket_server, discord, ann, hurry):
    discord.inject("callback", hang=True, stored=True)
    first = await ann.command("move", steps="up")
    assert "at A4" in (await ann.command("move", steps="up")).message.text
    assert len(first.messages) == 1


@pytest.mark.slow
async def test_a_hung_edit_holds_the_player_up_only_until_its_deadline(
    discord, ann, hurry, monkeypatch
):
    monkeypatch.setattr(replies, "SLOWEST_UPLOAD", 10**9)
    discord.inject("callback", hang=True)
    discord.inject("edit_reply", hang=True)
    first, second = ann.command("move", steps="up"), ann.command("move", steps="up")
    assert "Discord did not take my answer" in (await first).message.text
    assert "at A4" in (await second).message.text


async def test_a_hint_whose_answer_was_lost_is_on_the_next_board(
    socket_server, discord, ann, hurry
):
    fault = discord.inject("callback", hang=True, times=None)
    ann.command("hint")
    await discord.until(lambda: fault.hits > 1)
    fault.clear()
    game = await idle(socket_server, ann)
    board = await socket_server.press_id(ann, f"game:{game.id}")
    assert "Hint 1 of 3" in board.message.text and game.row.hints == 1


@pytest.mark.slow
@pytest.mark.parametrize(("ack_seconds", "charged"), [(0, 0), (30, 1)])
async def test_a_hint_held_up_by_the_gateway_is_charged_only_if_in_time(
    socket_server, discord, ann, ack_seconds, charged
):
    discord.answers.ack_seconds, before = ack_seconds, len(discord.calls("callback"))
    await discord.gateway.drop()
    ann.command("hint")
    await discord.until(lambda: len(discord.calls("callback")) > before)
    assert (await idle(socket_server, ann)).row.hints == charged
    discord.answers.ack_seconds = 30
    assert not (await ann.command("move", steps="up")).deferred


async def test_an_interaction_that_arrives_twice_is_applied_once(discord, ann):
    await ann.command("move", steps="up")
    await ann.command("move", steps="up")
    undo = ann.command("undo")
    discord.gateway.repeat()
    await undo
    assert "at A4" in (await ann.command("move", steps="up")).message.text


async def test_exports_and_animations_are_deferred_first(ann):
    export = await ann.command("railtracks export")
    assert export.deferred and export.message.ephemeral and export.message.uploads
    won = await ann.command("path", steps=typed(BLANK_SOLUTION))
    assert won.deferred and won.message.uploads[0].data.startswith(b"GIF")


@pytest.mark.slow
async def test_slow_boards_are_deferred_until_uploads_are_quick_again(discord, ann, hurry):
    discord.slow_uploads(0.6)
    board = await ann.command("move", steps="up")
    assert board.deferred and board.message.uploads and board.message.ephemeral

    before = len(discord.calls("callback"))
    tapped = await ann.press(board, next(i for i in board.message.custom_ids if i.endswith(":up")))
    assert tapped.message.id == board.message.id and tapped.message.uploads
    assert [call.uploads for call in discord.calls("callback")[before:]] == [[]]

    discord.slow_uploads(0)
    await ann.command("undo")
    replies.DEFER_AFTER = replies.CUT_OFF = 20  # `hurry` puts them back
    await ann.command("redo")
    assert not (await ann.command("undo")).deferred


@pytest.mark.slow
async def test_a_hung_redraw_does_not_lock_the_player_out(
    socket_server, discord, ann, hurry, monkeypatch
):
    monkeypatch.setattr(replies, "SLOWEST_UPLOAD", 10**9)
    mirror, fault = Mirror(socket_server.bot), discord.inject("edit_reply", hang=True)
    with socket_server.play.events.followed_by(mirror.note):
        await act(socket_server.play, Visitor(ann.id), "steps", "up")
    redraw = asyncio.create_task(mirror.redraw())
    await discord.until(lambda: fault.hits)
    assert "at A4" in (await ann.command("move", steps="up")).message.text
    await redraw


@pytest.mark.parametrize("command", ["railtracks-admin setup", "railtracks-admin status"])
async def test_a_server_without_the_bot_user_is_given_the_invite_link(discord, command):
    guild = discord.add_guild(has_bot=False)
    guild.has_commands = True
    options = {"channel": guild.channel} if "setup" in command else {}
    told = await discord.player(guild.channel, manage_guild=True).command(command, **options)
    assert "member of this server" in told.message.text
    (url,) = [part["url"] for part in told.message.parts if "url" in part]
    assert "oauth2/authorize?client_id=" in url and "scope=bot" in url


async def test_a_language_setting_overrides_discords_and_is_read_once(
    socket_server, discord, monkeypatch
):
    asked, ann, players = [], discord.player().speaking("fr"), socket_server.play.players
    monkeypatch.setattr(context, "language_for", lambda tag: asked.append(tag) or ENGLISH)
    await players.choose(ann.id, language="de")
    await ann.command("railtracks help")
    assert asked[-1] == "de"
    await players.choose(ann.id, language=None)
    await ann.command("railtracks help")
    assert asked[-1] == "de"
    socket_server.bot.sessions.forget(ann.id)
    await ann.command("railtracks help")
    assert asked[-1] == "fr"
