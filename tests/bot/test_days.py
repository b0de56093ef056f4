"""Days, points and privacy, on both databases."""

import asyncio
import json
from dataclasses import replace
from datetime import date, time

import pytest
import sqlalchemy as sa

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.games.tracks_state import TracksState
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.schedule.dates import read_dates
from railtracks_bot.play.scoring.standings import Period
from railtracks_bot.store import games, players, scores
from railtracks_bot.store.tables import metadata
from railtracks_engine.formats import puzzle_to_json
from railtracks_engine.grid import Cell, Side
from railtracks_engine.puzzle import Puzzle, Terminal
from tests.bot.fakes import SeededWorker, finish, solve_daily

ANN, BO = Visitor(1, 10, "Ann"), Visitor(2, 10, "Bo")
TODAY = date(2026, 12, 25)


async def table(play, server_id=10, period=Period.TODAY, day=TODAY):
    board = await play.standings.leaderboard(server_id, period, day)
    return [(row.rank, row.name, row.points) for row in board.rows]


@pytest.mark.parametrize(("minutes", "counts"), [(5, True), (122, True), (123, False)])
async def test_a_game_over_midnight_counts_for_the_day_it_began(play, clock, minutes, counts):
    clock.set("2026-12-25T23:58Z")
    await play.tracks.daily(ANN, "easy")
    clock.advance(minutes=minutes)
    await finish(play, ANN)
    assert await table(play) == ([(1, "Ann", 100)] if counts else [])
    await solve_daily(play, ANN)
    assert await table(play, day=date(2026, 12, 26)) == [(1, "Ann", 100)]
    assert (await play.streaks.of_player(1, 10)).current == 1 + counts


async def test_a_second_server_gives_no_second_try(play):
    await play.tracks.daily(ANN, "easy")
    await play.tracks.act(ANN, None, TracksState.hint)
    await finish(play, ANN)
    again = await play.tracks.daily(replace(ANN, server_id=20), "easy")
    assert again.sitting.over
    assert await table(play, 20) == await table(play, 10) == [(1, "Ann", 95)]


async def test_giving_up_in_one_server_spends_the_try_in_one_that_is_behind(play, clock):
    await play.setups.set_up(20, 1, post_time=time(9), zone="Pacific/Auckland")
    clock.set("2026-12-25T21:00Z")
    ahead = replace(ANN, server_id=20)
    await play.tracks.daily(ahead, "easy")
    await play.tracks.act(ahead, None, TracksState.give_up)
    with pytest.raises(RefusedError, match="not out yet"):
        await play.tracks.daily(ANN, "easy", date(2026, 12, 26))
    clock.advance(hours=4)
    assert (await play.tracks.daily(ANN, "easy")).sitting.gave_up


async def test_archive_hints_on_a_puzzle_that_can_still_score_are_charged(play, clock):
    await play.setups.set_up(20, 1, post_time=time(9), zone="Pacific/Auckland")
    clock.set("2026-12-25T21:00Z")
    ahead = replace(ANN, server_id=20)
    view = await play.tracks.daily(ahead, "easy", TODAY)
    await play.tracks.act(ahead, None, TracksState.hint)
    with pytest.raises(RefusedError, match="Finish the puzzle first"):
        await play.tracks.walkthrough(ahead, view.seat.entry.id)
    await solve_daily(play, ANN)
    assert await table(play) == [(1, "Ann", 95)]


def flipped(puzzle):
    """About the diagonal, with A and B changed over and no fixed pieces."""
    turn = {Side.UP: Side.LEFT, Side.LEFT: Side.UP, Side.DOWN: Side.RIGHT, Side.RIGHT: Side.DOWN}
    a, b = (Terminal(Cell(at.row, at.col), turn[side]) for at, side in (puzzle.b, puzzle.a))
    return Puzzle(puzzle.rows, puzzle.cols, a, b)


async def test_a_daily_cannot_be_pasted_for_free_hints_until_it_closes(play, clock):
    puzzle = (await play.tracks.daily(BO, "hard")).sitting.game.puzzle
    for pasted in (puzzle, flipped(puzzle)):
        with pytest.raises(RefusedError, match=r"#359 \(Hard\)"):
            await play.tracks.custom(ANN, json.dumps(puzzle_to_json(pasted)))
    clock.advance(days=3)
    view = await play.tracks.custom(ANN, json.dumps(puzzle_to_json(puzzle)))
    assert view.sitting.game.puzzle == puzzle


async def test_hints_cost_once_each_down_to_a_floor_and_restart_keeps_them(play):
    await play.tracks.daily(ANN, "expert")
    for act in [TracksState.hint] * 5 + [TracksState.restart]:
        view = await play.tracks.act(ANN, None, act)
    assert view.seat.record.hints == 3
    for _ in range(7):
        for _ in range(3):
            view = await play.tracks.act(ANN, None, TracksState.hint)
        steps = " to ".join(map(str, view.hint.highlight.join))
        await play.tracks.act(ANN, None, lambda sitting, steps=steps: sitting.type_steps(steps))
    assert (await finish(play, ANN)).seat.record.points == 50


async def test_ties_go_to_the_first_today_and_share_a_rank_over_a_week(play, clock):
    week = scores.Table(10, Period.WEEK.key(TODAY), "overall")
    async with play.database.write() as db:
        for user_id, points in ((7, 10), (8, 8), (9, 10)):
            await players.hold(db, user_id)
            await players.save_member(db, 10, user_id, f"P{user_id}")
            record = games.GameRow(user_id, 1, clock(), finished_at=clock(), points=points)
            await scores.add(db, [week], record)
    assert await table(play, period=Period.WEEK) == [(1, "P7", 10), (1, "P9", 10), (3, "P8", 8)]
    await solve_daily(play, BO)
    clock.advance(seconds=1)
    await solve_daily(play, ANN)
    assert await table(play) == [(1, "Bo", 100), (2, "Ann", 100)]
    await play.players.choose(BO.user_id, hidden=True)
    assert await table(play) == [(1, "Ann", 100)]


@pytest.mark.parametrize(("hours_down", "streak"), [(5, 1), (7, 2)])
async def test_a_missed_day_breaks_a_streak_unless_the_bot_was_down(
    play, clock, hours_down, streak
):
    await solve_daily(play, ANN)
    clock.advance(days=1)
    await play.streaks.heartbeat()
    clock.advance(hours=hours_down)
    await play.streaks.heartbeat()
    clock.advance(days=1)
    await solve_daily(play, ANN)
    assert (await play.streaks.of_player(1, 10)).current == streak


async def test_forget_leaves_only_a_hash_until_the_date_closes(play, clock):
    someone = Visitor(987_654_321_012, 10, "Someone Rare")
    await solve_daily(play, someone)
    await play.railz.daily(someone)
    await play.privacy.forget(someone.user_id)

    async def dump():
        async with play.database.read() as db:
            return {
                name: (await db.execute(sa.select(each))).all()
                for name, each in metadata.tables.items()
            }

    left = await dump()
    assert len(left["spent_tries"]) == 2
    assert "987654321012" not in str(left) and "Rare" not in str(left)
    assert not (await solve_daily(play, someone)).seat.record.ranked
    assert await table(play) == []
    clock.advance(days=3)
    await play.privacy.sweep()
    assert (await dump())["spent_tries"] == []


async def test_an_export_is_whole_and_holds_no_answer_to_an_open_game(play):
    await solve_daily(play, ANN)
    await solve_daily(play, BO)
    await play.tracks.daily(ANN, "hard")
    await play.tracks.act(ANN, None, TracksState.hint)
    await play.railz.daily(ANN)
    data = await play.privacy.export(ANN.user_id)
    assert set(data) == {name for name, each in metadata.tables.items() if "user_id" in each.c}
    assert {row["user_id"] for rows in data.values() for row in rows} == {1}
    easy, hard, railz = data["games"]
    assert "solution" in easy["puzzle"] and "solution" not in hard["puzzle"]
    assert "coaching" not in hard["state"] and "tiles" not in railz["puzzle"]


async def test_two_installations_on_one_database_agree_and_lose_no_move(play, place, clock):
    worker = SeededWorker()
    worker.made["easy"] = 100  # so that it would choose another puzzle
    async with Play.open(place, clock, worker) as other:
        one, two = await asyncio.gather(*(p.tracks.daily(ANN, "easy") for p in (play, other)))
        assert one.seat.entry.id == two.seat.entry.id
        flips = (p.tracks.act(ANN, None, TracksState.flip_pen) for p in (play, other) * 10)
        versions = [view.seat.record.version for view in await asyncio.gather(*flips)]
    assert sorted(versions) == list(range(1, 21))
    assert versions[::2] == sorted(versions[::2]) and versions[1::2] == sorted(versions[1::2])


@pytest.mark.parametrize(
    "text",
    [
        *("2026-12-24", "2026/12/24", "20261224", "24.12.2026", "12/24/26", "24/12", "#358", "358"),
        *("yesterday", " YESTERDAY ", "24 Dec", "dec 24th", "Thu, 24 December 2026", "thursday"),
        *("1 day ago", "２０２６－１２－２４"),
    ],
)
def test_dates_as_people_type_them(text):
    assert read_dates(text, TODAY) == [date(2026, 12, 24)]


@pytest.mark.parametrize("text", ["", "31 Feb", "someday", "9" * 30, "1/2/3/4"])
def test_what_is_no_date_is_refused(text):
    with pytest.raises(RefusedError, match="24 Dec"):
        read_dates(text, TODAY)
