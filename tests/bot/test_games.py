"""The game service: pasted puzzles, stale boards, and several processes on one database."""

import asyncio
from dataclasses import replace

import pytest

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.games.interface import GameAction
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_engine.grid import Cell, Side
from railtracks_engine.puzzle import Puzzle, Terminal
from tests.bot.fakes import SeededMaker, act
from tests.postgres import fresh_database

ANN, BO = Visitor(1, 10, "Ann"), Visitor(2, 10, "Bo")


def flipped(puzzle):
    """About the diagonal, with A and B changed over and no fixed pieces."""
    turn = {Side.UP: Side.LEFT, Side.LEFT: Side.UP, Side.DOWN: Side.RIGHT, Side.RIGHT: Side.DOWN}
    a, b = (Terminal(Cell(at.row, at.col), turn[side]) for at, side in (puzzle.b, puzzle.a))
    return Puzzle(puzzle.rows, puzzle.cols, a, b)


def widened(puzzle):
    """With a column on the right: empty, or carrying on the ends that leave by that side."""
    ends = [end for end in (puzzle.a, puzzle.b) if end.side is Side.RIGHT]
    a, b = (Terminal(e.cell.step(e.side), e.side) if e in ends else e for e in (puzzle.a, puzzle.b))
    rows = [n + sum(end.cell.row == row for end in ends) for row, n in enumerate(puzzle.rows)]
    return replace(puzzle, cols=(*puzzle.cols, len(ends)), rows=tuple(rows), a=a, b=b)


async def test_a_daily_cannot_be_pasted_in_any_disguise_until_it_closes(play, clock):
    for level in ("easy", "medium", "hard", "expert"):
        puzzle = (await play.opener.daily(BO, level)).state.game.puzzle
        for pasted in (puzzle, flipped(puzzle), widened(puzzle)):
            with pytest.raises(RefusedError, match=f"{level.title()} #359"):
                await play.opener.custom(ANN, pasted)
    clock.set("2026-12-27T13:59Z")
    with pytest.raises(RefusedError, match="can still score"):
        await play.opener.custom(ANN, puzzle)
    clock.advance(minutes=1)
    assert (await play.opener.custom(ANN, puzzle)).state.game.puzzle == puzzle


async def test_a_stale_board_places_no_tile_that_was_not_seen(play):
    game = await play.opener.daily(ANN, "railz")
    first, second, *_ = game.state.free
    await play.games.act(ANN, game.id, GameAction("place", (first,), turn=0))
    with pytest.raises(RefusedError, match="out of date"):
        await play.games.act(ANN, game.id, GameAction("place", (second,), turn=0))
    assert (await play.games.load(ANN, game.id)).state.moves == (first,)


async def test_nobody_can_load_a_game_that_is_not_theirs(play):
    game = await play.opener.daily(ANN, "easy")
    await play.opener.daily(BO, "easy")
    with pytest.raises(RefusedError, match="That game is gone"):
        await act(play, BO, "give-up", which=game.id)


async def test_two_installations_on_one_database_agree_and_lose_no_move(play, database_url, clock):
    worker = SeededMaker()
    worker.made["easy"] = 100  # so that it would choose another puzzle
    async with Play.open(database_url, clock, worker) as other:
        one, two = await asyncio.gather(*(p.opener.daily(ANN, "easy") for p in (play, other)))
        assert (one.id, one.puzzle.id) == (two.id, two.puzzle.id)
        flips = (act(p, ANN, "pen") for p in (play, other) * 10)
        versions = [game.row.version for game in await asyncio.gather(*flips)]
    assert sorted(versions) == list(range(1, 21))
    assert versions[::2] == sorted(versions[::2]) and versions[1::2] == sorted(versions[1::2])


async def test_a_change_is_published_once_here_and_in_the_other_process(clock):
    here, there = [], asyncio.Queue()
    async with (
        fresh_database() as database_url,
        Play.open(database_url, clock, SeededMaker()) as one,
        Play.open(database_url, clock, SeededMaker()) as other,
    ):
        with (
            one.events.followed_by(lambda *event: here.append(event)),
            other.events.followed_by(lambda *event: there.put_nowait(event)),
        ):
            game = await one.opener.daily(ANN, "easy")
            await other.opener.daily(BO, "easy")
            for version in (1, 2):
                await act(one, ANN, "pen")
                assert await asyncio.wait_for(there.get(), 30) == (game.id, version)
    assert here == [(game.id, 1), (game.id, 2)]
