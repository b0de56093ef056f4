"""A new player's first minutes in chat: a short lesson, a small board, and the way to more."""

import re
from math import inf

import pytest

from railtracks_bot.play.costs import Throttle
from railtracks_engine.grid import Cell
from railtracks_engine.lessons import LESSONS
from tests.bot.tapping import cursor_of, press

RULE = "Lay one line from station A to station B"


def controls(answer):
    return [p for p in answer.message.parts if "custom_id" in p or p.get("type") == 2]


def keys(answer):
    """The board's rows of controls, from the foot of the message upwards."""
    rows = [part["components"] for part in answer.message.parts if part["type"] == 1]
    return [[control.get("custom_id") for control in row] for row in reversed(rows)]


@pytest.fixture
async def post(socket_server):
    guild, _ = await socket_server.server(time="9")
    await socket_server.tick()
    socket_server.bot.board_link = lambda *_: "https://board.example/"
    return guild.channel.messages[0]


@pytest.fixture
def ann(socket_server, post):
    return socket_server.discord.player(post.channel, "Ann")


async def test_the_first_play_is_three_moves_that_lead_to_the_puzzle(socket_server, post, ann):
    screen = await ann.press(post, "Play Medium")
    for number in (1, 2, 3):
        assert f"{number} of 3" in screen.message.text
        arrow, skip = [part for part in controls(screen) if not part.get("disabled")]
        assert skip["label"] == "Skip"
        await ann.press(screen, arrow["custom_id"])
        await socket_server.restart()
        screen = await ann.press(screen, arrow["custom_id"])  # A double tap does no harm.
    board = await ann.press(screen, "Play Medium #359")
    assert RULE in board.message.text
    assert "200 points" in (await socket_server.finish(ann)).text
    after = (await ann.press(post, "Play Easy")).message.text
    assert "Easy #359" in after and RULE not in after


async def test_the_lesson_can_be_skipped_and_a_command_never_opens_it(socket_server, post, ann):
    board = await ann.press(await ann.press(post, "Play Easy"), "Skip")
    assert "Easy #359" in board.message.text
    assert "Hard #359" in (await ann.press(post, "Play Hard")).message.text
    bo = socket_server.discord.player(post.channel)
    assert "Easy #359" in (await bo.command("railtracks today", level="easy")).message.text


@pytest.mark.parametrize("level", ["easy", "medium"])
async def test_ten_controls_follow_every_hint_to_a_win_and_never_move(socket_server, ann, level):
    socket_server.play.costs = Throttle(burst=inf)
    board = await ann.command("railtracks today", level=level)
    pad = keys(board)[:3]
    assert controls(board)[0]["label"] == "Open board"
    while "Solved!" not in board.message.text:
        assert len(controls(board)) <= 10 and keys(board)[:3] == pad
        if join := re.search(r"Join (\w+) to (\w+)", board.message.text):
            start, end = map(Cell.named, join.groups())
            assert cursor_of(board) == start
            board = await press(ann, board, start.side_towards(end))
        else:
            board = await ann.press(board, "Hint")


async def test_one_key_opens_the_tools_and_the_choice_is_kept(socket_server, ann):
    board = await ann.command("railtracks today", level="easy")
    assert "Pen down" not in board.message.labels
    await ann.press(board, "Tools")
    await socket_server.restart()
    board = await ann.command("railtracks today", level="hard")
    assert {"Pen down", "Pencil", "Type"} <= set(board.message.labels)
    board = await ann.select(await ann.press(board, "Pencil"), "More…", "Fewer tools")
    assert board.message.labels == ["Hint", "Next end", "Keep", "Drop", "Tools"]


async def test_a_lesson_has_only_the_controls_that_it_uses(socket_server, ann):
    await socket_server.play.players.choose(ann.id, all_tools=True)
    lessons = await ann.command("railtracks learn")
    for label, lesson in zip(lessons.message.labels, LESSONS, strict=True):
        board = await ann.press(lessons, label)
        tools = set(board.message.labels) - {"Open board", "Hint", "Lessons", "Next end"}
        assert all(f"**{tool}**" in board.message.text for tool in tools)
        while "Solved!" not in board.message.text:
            at = lesson.solution.index(cursor_of(board))
            board = await press(ann, board, Cell.side_towards(*lesson.solution[at : at + 2]))
