"""Railz! as the bot plays it: which rules a game keeps, par, stopping, and the day's end."""

from dataclasses import replace
from datetime import date, time

import pytest

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.games.interface import GameAction
from railtracks_bot.play.games.railz import RAILZ, par_of
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.scoring.recaps import Recaps
from railtracks_bot.play.scoring.standings import Period
from railtracks_bot.store import games, puzzles, scores
from railtracks_bot.store.puzzles import Series
from railtracks_bot.store.settings import Settings
from railtracks_engine.railz import LESSON_TURNS, Lesson, par
from tests.bot.fakes import last_game
from tests.bot.simcord_server import Shown

ANN, BO, ANN_ELSEWHERE = Visitor(1, 10, "Ann"), Visitor(2, 10, "Bo"), Visitor(1, 20, "Ann")
DAY = date(2026, 12, 25)
LOOP = Lesson(LESSON_TURNS).game
"""Fourteen tiles through three stations, with three bonus tiles on them and one broken tile."""
NOW, AT_FIRST = 1000 + 3 * 50 - 20, 14**2 * (1 + 3) // 2


async def stock_lesson_deal(play):
    """With no par, as the release stored deals."""
    async with play.database.write() as db:
        await puzzles.add(db, "railz", Series.STOCK, "railz", LOOP.deal.to_json())


async def open_as_released(play, visitor):
    game = await play.opener.daily(visitor, "railz")
    async with play.database.write() as db:
        await games.save(db, replace(game.row, state={}, version=1))


async def close_the_loop(play, visitor):
    await play.opener.daily(visitor, "railz", DAY)
    for cell in LOOP.moves:
        game = await play.games.act(visitor, RAILZ, GameAction("place", (cell,)))
    return game


async def listed(play, server_id=10, table="railz-2"):
    board = await play.standings.leaderboard(server_id, Period.ALL, DAY, table)
    return [(row.name, row.points, row.solved) for row in board.rows]


async def close_at(play, moment):
    play.clock.set(moment)
    await play.games.close_overdue()


async def test_old_and_new_games_of_one_deal_are_scored_and_listed_apart(play):
    await stock_lesson_deal(play)
    await open_as_released(play, BO)
    for visitor in (BO, ANN):
        await close_the_loop(play, visitor)
        await play.games.act(visitor, RAILZ, GameAction("stop"))
    assert await listed(play) == [("Ann", NOW, 1)]
    assert await listed(play, table="railz") == [("Bo", AT_FIRST, 1)]
    assert await Recaps(play.database).latest(10, DAY, ["railz"], 3) == ["Ann", "Bo"]
    async with play.database.read() as db:
        assert await scores.tallies_between(db, 10, DAY, DAY) == {(DAY, "railz"): 2}
    assert par_of(await last_game(play, ANN, RAILZ)) == par(LOOP.deal)
    assert par_of(await last_game(play, BO, RAILZ)) is None


async def test_a_new_deal_is_stored_with_its_par_and_guests_get_stations(play):
    puzzle = await play.guests.daily(DAY, "railz")
    game = play.guests.load(puzzle, "", Settings())
    assert game.puzzle.body["par"] == par(game.state.deal) and len(game.state.stations) == 3
    game = await game.after(GameAction("place", game.state.free[:1]), play.clock(), play.jobs)
    assert play.guests.load(puzzle, play.guests.save(game), Settings()).state == game.state


async def test_an_unfinished_daily_counts_once_in_each_server_when_the_last_day_ends(play):
    await stock_lesson_deal(play)
    await play.setups.set_up(20, 21, post_time=time(6))
    await play.players.visit(ANN_ELSEWHERE)
    await close_the_loop(play, ANN)
    await close_at(play, "2026-12-26T07:59Z")
    assert not (await last_game(play, ANN, RAILZ)).over
    for moment in ("2026-12-26T08:00Z", "2026-12-27T00:00Z"):
        await close_at(play, moment)
        assert await listed(play) == await listed(play, 20) == [("Ann", NOW, 1)]


async def test_a_day_that_is_made_longer_keeps_the_game_open(play):
    await stock_lesson_deal(play)
    await close_the_loop(play, ANN)
    await play.setups.set_up(10, 11, post_time=time(6))
    await close_at(play, "2026-12-26T02:00Z")
    assert not (await last_game(play, ANN, RAILZ)).over and await listed(play) == []
    play.clock.set("2026-12-26T08:00Z")
    assert (await last_game(play, ANN, RAILZ)).row.ranked  # opening it is enough
    assert await listed(play) == [("Ann", NOW, 1)]


async def test_a_deal_that_was_only_looked_at_or_opened_late_is_not_counted(play):
    await stock_lesson_deal(play)
    await play.opener.daily(ANN, "railz")
    with pytest.raises(RefusedError, match="no score to keep"):
        await play.games.act(ANN, RAILZ, GameAction("stop"))
    await close_at(play, "2026-12-26T00:01Z")
    await close_the_loop(play, BO)
    await close_at(play, "2026-12-26T02:01Z")
    await close_the_loop(play, ANN)
    await close_at(play, "2026-12-29T00:00Z")
    for visitor in (ANN, BO):
        assert not (await play.games.act(visitor, RAILZ, GameAction("stop"))).row.ranked
    assert await listed(play) == []


async def test_in_chat_from_the_lesson_to_the_shared_card(simcord_server):
    await stock_lesson_deal(simcord_server.play)
    ann = simcord_server.member()
    assert "through all three stations" in (await ann.command("railz today")).text
    await ann.tap("Rules")
    assert "The loop shown scores 1,130" in ann.shown.alt_text
    await ann.tap("Play the lesson")
    await ann.tap(next(label for label in ann.shown.labels if label != "D3"))
    assert "that tile goes at D3" in ann.shown.text
    for cell in LOOP.moves:
        await ann.tap(str(cell))
    assert "That scores 1,130" in ann.shown.text
    await ann.tap("Back to the board")
    for cell in map(str, LOOP.moves):
        await (ann.tap if cell in ann.shown.labels else ann.pick)(cell)
    assert "If you do not finish, your score is counted <t:1798250400:R>" in ann.shown.text
    await ann.tap("Stop")
    result = await ann.tap("Stop and keep the score")
    assert "1,130 points" in result.text and " par" in result.text and "streak" not in result.text
    assert "Tile 10 closed a loop for 1,130" in (await ann.tap("Your loops")).alt_text
    await ann.tap("Back to the result")
    await ann.tap("Share")
    card = Shown(simcord_server.channel.last_message).alt_text
    assert "1,130 points" in card and " par" in card
    assert "Railz!, first rules" not in (await ann.command("railz leaderboard")).labels


async def test_the_leaderboard_offers_the_first_rules_where_they_have_rows(simcord_server):
    play, ann = simcord_server.play, simcord_server.member()
    visitor = Visitor(ann.actor.id, simcord_server.guild.id, "Ann")
    await stock_lesson_deal(play)
    await open_as_released(play, visitor)
    await close_the_loop(play, visitor)
    await play.games.act(visitor, RAILZ, GameAction("stop"))
    assert "Nobody is here yet" in (await ann.command("railz leaderboard")).text
    assert f"(you) · **{AT_FIRST}**" in (await ann.tap("Railz!, first rules")).text
    assert "Nobody is here yet" in (await ann.tap("Railz!")).text
