"""The Express: one large puzzle a week, which gives no points and stays secret until it ends."""

from datetime import date

import pytest

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.players import Visitor
from tests.bot.fakes import act, finish, typed

MONDAY = date(2026, 12, 21)
ANN, BO, CY, DI = (Visitor(n, 10, name) for n, name in enumerate(("Ann", "Bo", "Cy", "Di"), 1))


async def test_it_is_one_ten_by_ten_all_week_with_no_points_or_streak(simcord_server, clock):
    ann = simcord_server.member()
    shown = await ann.command("railtracks express")
    game = await ann.game()
    assert "The Express #52" in shown.text and "5%" not in shown.text
    assert game.state.game.puzzle.width == game.state.game.puzzle.height == 10
    clock.set("2026-12-27T23:59Z")
    await ann.command("railtracks express")
    won = (await ann.command("path", steps=typed(game.state.solution))).text
    assert "Monday's post will name" in won and "points" not in won and "streak" not in won
    assert "Nobody is here yet" in (await ann.command("leaderboard", period="week")).text
    clock.advance(minutes=1)
    assert "The Express #53" in (await ann.command("railtracks express")).text


async def test_only_a_first_try_within_its_week_is_named(play, clock):
    for visitor in (ANN, BO, CY, DI):
        await play.opener.daily(visitor, "express")
    await finish(play, ANN)
    await play.opener.again(BO, (await act(play, BO, "give-up")).id)
    await finish(play, BO)
    await play.privacy.forget(CY.user_id)
    await play.opener.daily(CY, "express")
    assert "had your try" in str((await play.results.of(CY, await finish(play, CY))).note)
    clock.set("2026-12-28T00:01Z")
    assert "week is over" in str((await play.results.of(DI, await finish(play, DI))).note)
    assert await play.express.finishers(10, MONDAY) == ["Ann"]
    assert [await play.express.count(each.user_id) for each in (ANN, BO, CY, DI)] == [1, 0, 0, 1]


async def test_it_cannot_be_pasted_in_until_its_week_has_ended_everywhere(play, clock):
    puzzle = (await play.opener.daily(ANN, "express")).state.game.puzzle
    clock.set("2026-12-29T13:59Z")
    with pytest.raises(RefusedError, match="too like The Express"):
        await play.opener.custom(BO, puzzle)
    clock.advance(minutes=1)
    assert not (await play.opener.custom(BO, puzzle)).over
