"""On a shared board in chat, no player's work or screen is lost to what a partner does."""

import asyncio
import re

import pytest

from railtracks_bot.chat.games.mirror import Mirror
from railtracks_engine.grid import joins_along
from tests.bot.fakes import last_game, typed
from tests.bot.test_shared_boards import a_board


class Pair:
    """Ann has opened a board and laid most of its line, and Bo has joined and seen that."""

    async def set_up(self, server):
        self.server, self.play = server, server.play
        self.posted, self.admin, (self.ann, self.bo), _, self.line = await a_board(
            server, "Ann", "Bo"
        )
        self.anns = await self.ann.command("move", steps=typed(self.line[:-4]))
        self.bos = await self.bo.press(self.posted, "Join")
        self.laid = await self.joins()
        puzzle = (await self.state()).game.puzzle
        self.cell = next(cell for cell in self.line[2:] if cell not in puzzle.pieces)
        self.blank = next(cell for cell in puzzle.cells if cell not in self.line)
        return self

    async def state(self):
        return (await last_game(self.play, self.ann)).state

    async def joins(self):
        return (await self.state()).board.joins

    async def go_to(self, player, board, cell):
        column = await player.select(board, "Go to…", str(cell.col))
        return await player.press(column, str(cell))


@pytest.fixture
async def pair(socket_server):
    return await Pair().set_up(socket_server)


@pytest.fixture
def redraw(socket_server):
    mirror = Mirror(socket_server.bot)
    with socket_server.play.events.followed_by(mirror.note):
        yield mirror.redraw


async def test_a_path_rows_and_ranges_touch_only_your_own(pair):
    first, second = pair.line[:2]
    for command, steps in (("path", f"{first} {second}"), ("move", "erase rows 1-6")):
        text = (await pair.bo.command(command, steps=steps)).message.text
        assert "Your partners' track and marks stay" in text and await pair.joins() == pair.laid
    won = await pair.bo.command("move", steps=typed(pair.line[-5:]))
    assert "laid by Ann and Bo" in won.message.text


async def test_both_are_told_of_an_aimed_erasure_and_it_can_be_put_back(pair, redraw):
    told = await pair.bo.command("move", steps=f"x {pair.cell}")
    assert "That erased a partner's work" in told.message.text and await pair.joins() < pair.laid
    await redraw()
    board = pair.anns.message.latest
    assert "was erased by Bo" in board.text
    board = await pair.ann.press(board, "Put it back")
    assert await pair.joins() == pair.laid and "Put it back" not in board.message.labels
    assert (await pair.state()).contributors == {0}


async def test_a_cross_on_a_stale_board_erases_no_track_and_cancels_no_cross(pair):
    for cell, steps in ((pair.blank, f"x {pair.blank}"), (pair.line[-3], typed(pair.line[-5:-1]))):
        pair.bos = await pair.go_to(pair.bo, pair.bos, cell)
        await pair.ann.command("move", steps=steps)
        board = (await pair.state()).board
        pair.bos = await pair.bo.press(pair.bos, "❌")
        assert "Another player has just changed" in pair.bos.message.text
        assert (await pair.state()).board == board
    await pair.bo.press(pair.bos, "❌")
    assert not (await pair.state()).board.track.issuperset(joins_along(pair.line[-5:-1]))


@pytest.mark.parametrize("choice", ["0", "help", "settings", "give-up"])
async def test_a_partners_move_closes_no_screen(pair, redraw, choice):
    screen = await pair.ann.select(pair.anns, "Go to…" if choice == "0" else "More…", choice)
    await pair.bo.command("move", steps=f"x {pair.blank}")
    await redraw()
    assert screen.message.latest is screen.message


async def test_a_partners_move_leaves_a_hint_at_its_step(pair, redraw):
    board = await pair.ann.command("undo")
    while "Step 2 of" not in board.message.text:
        board = await pair.ann.press(board, "Hint")
        if "Hint 3 of 3" in board.message.text and "Step" not in board.message.text:
            join = re.search(r"Join \w+ to \w+", board.message.text)[0]
            board = await pair.ann.command("move", steps=join)
    await pair.bo.command("move", steps=f"x {pair.blank}")
    await redraw()
    assert board.message.latest.edits > board.message.edits
    assert "Step 2 of" in board.message.latest.text


async def test_a_removed_member_cannot_move_and_their_moves_can_be_taken_back(pair):
    await pair.bo.command("move", steps=f"x {pair.cell}; x {pair.blank}")
    assert "take-back" not in str(pair.bos.message.parts)
    await pair.admin.command("railtracks-admin remove", member=pair.bo)
    for answer in (pair.bo.command("move", steps="erase rows 1-6"), pair.bo.press(pair.bos, "🧽")):
        assert "An admin has removed you" in (await answer).message.text
    asked = await pair.admin.select(
        await pair.admin.press(pair.posted, "Join"), "More…", "take-back"
    )
    await pair.admin.select(asked, "Whose?", "Player 2")
    board = (await pair.state()).board
    assert board.joins == pair.laid and not board.empty


async def test_a_finished_board_leads_everyone_to_the_same_next_one(pair):
    elsewhere = pair.ann.channel.guild.add_channel("other")
    await pair.admin.at(elsewhere).command("railtracks together", size=7)
    won = await pair.bo.command("move", steps=typed(pair.line[-5:]))
    await pair.server.tick(seconds=3)
    taps = pair.bo.press(won, "Next board"), pair.ann.press(pair.posted.latest, "Next board")
    assert all("Shared 6×6** · at" in tap.message.text for tap in await asyncio.gather(*taps))
    assert (await last_game(pair.play, pair.ann)).id == (await last_game(pair.play, pair.bo)).id
    assert len(pair.ann.channel.messages) == 2
