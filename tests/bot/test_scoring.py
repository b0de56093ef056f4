"""Days, points and streaks, on both databases."""

from dataclasses import replace
from datetime import date, time, timedelta

import pytest

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.games.tracks import hint_on_show
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.scoring.recaps import Recaps
from railtracks_bot.play.scoring.standings import Period
from railtracks_bot.play.scoring.streaks import Attendance
from railtracks_bot.store import outbox
from railtracks_bot.store.servers import Shards
from tests.bot.fakes import act, finish, solve_daily

ANN, BO = Visitor(1, 10, "Ann"), Visitor(2, 10, "Bo")
ANN_IN_A_DM, ANN_ELSEWHERE = Visitor(1, 0, ""), replace(ANN, server_id=20)
TODAY = date(2026, 12, 25)


async def table(play, server_id=10, period=Period.TODAY, day=None):
    day = day or await play.days.today(server_id)
    board = await play.standings.leaderboard(server_id, period, day)
    return [(row.rank, row.name, row.points) for row in board.rows]


async def streak(play):
    return (await play.streaks.of_player(ANN.user_id)).current


async def schedule(play, server_id, hour, zone="UTC"):
    await play.setups.set_up(server_id, 1, post_time=time(hour), zone=zone)


@pytest.mark.parametrize(("minutes", "counts"), [(5, True), (122, True), (123, False)])
async def test_a_game_over_midnight_counts_for_the_day_it_began(play, clock, minutes, counts):
    clock.set("2026-12-25T23:58Z")
    await play.opener.daily(ANN, "easy")
    clock.advance(minutes=minutes)
    await finish(play, ANN)
    assert await table(play, day=TODAY) == ([(1, "Ann", 100)] if counts else [])
    await solve_daily(play, ANN)
    assert await table(play) == [(1, "Ann", 100)]
    assert await streak(play) == 1 + counts


async def test_a_game_opened_once_its_day_has_ended_does_not_count(play, clock):
    clock.set("2026-12-26T00:00Z")
    game = await solve_daily(play, ANN, day=TODAY)
    assert str((await play.results.of(ANN, game)).note) == "Unranked: its day is over."
    assert await table(play, period=Period.ALL) == []


async def test_a_solve_in_a_dm_counts_in_a_server_whose_day_began_later(play, clock):
    await schedule(play, 10, 9)
    clock.set("2026-12-26T07:00Z")
    await solve_daily(play, ANN_IN_A_DM, "expert")
    clock.set("2026-12-26T10:00Z")
    await play.players.visit(ANN)
    assert await table(play) == [(1, "Ann", 500)]


async def test_a_solve_from_an_earlier_server_shows_when_its_date_begins(play, clock):
    await schedule(play, 10, 9)
    await schedule(play, 20, 6)
    await solve_daily(play, ANN)
    await play.players.visit(BO)
    clock.set("2026-12-26T07:00Z")
    for visitor in (ANN_ELSEWHERE, replace(BO, server_id=20)):
        game = await solve_daily(play, visitor, "expert")
        assert (await play.results.of(visitor, game)).counted_in == (10, 20)
    for period in Period:
        assert await table(play, period=period) == [(1, "Ann", 100)]
    clock.set("2026-12-26T09:00Z")
    assert await table(play) == [(1, "Ann", 500), (1, "Bo", 500)]
    assert await table(play, period=Period.ALL) == [(1, "Ann", 600), (2, "Bo", 500)]


async def test_a_dm_keeps_the_day_of_the_server_last_played_in(play, clock):
    await schedule(play, 10, 9, "America/Los_Angeles")
    clock.set("2026-12-28T12:00-08:00")
    await solve_daily(play, ANN)
    clock.set("2026-12-29T18:00-08:00")
    assert (await solve_daily(play, ANN_IN_A_DM)).puzzle.day == date(2026, 12, 29)
    assert (await streak(play), await table(play, period=Period.WEEK)) == (2, [(1, "Ann", 200)])
    await play.opener.practice(ANN_ELSEWHERE, "easy")
    assert await play.players.today(ANN_IN_A_DM) == date(2026, 12, 30)


async def test_an_earlier_posting_time_takes_back_no_time(play, clock):
    clock.set("2026-12-23T19:00Z")
    await schedule(play, 10, 18)
    await solve_daily(play, ANN)
    clock.set("2026-12-25T12:00Z")
    await play.opener.daily(ANN, "expert")
    await schedule(play, 10, 9)
    clock.advance(seconds=21)
    assert (await finish(play, ANN)).row.ranked and await streak(play) == 2
    clock.set("2026-12-25T17:59Z")
    await play.opener.daily(BO, "easy", date(2026, 12, 24))
    clock.set("2026-12-25T20:00Z")
    await finish(play, BO)
    assert await table(play, day=date(2026, 12, 24)) == [(1, "Ann", 500), (2, "Bo", 100)]


async def test_a_later_posting_time_opens_no_date_again(play, clock):
    await schedule(play, 10, 9)
    clock.advance(days=1)
    await play.opener.daily(BO, "easy")
    await schedule(play, 10, 18)
    assert not (await solve_daily(play, ANN, day=TODAY)).row.ranked


async def test_dates_that_a_move_east_skips_break_no_streak(play, clock):
    await schedule(play, 10, 9, "America/Los_Angeles")
    clock.set("2026-12-27T10:00-08:00")
    await solve_daily(play, ANN)
    clock.set("2026-12-28T13:00-08:00")
    await schedule(play, 10, 9, "Pacific/Auckland")
    clock.advance(days=1)
    assert (await solve_daily(play, ANN)).puzzle.day == date(2026, 12, 30)
    clock.advance(days=1)
    assert await streak(play) == 2
    assert await play.streaks.of_server(await play.setups.of(10), date(2026, 12, 31)) == 2


async def test_a_first_server_that_is_ahead_breaks_no_streak(play, clock):
    await schedule(play, 10, 9, "Pacific/Auckland")
    await solve_daily(play, ANN_IN_A_DM)
    clock.set("2026-12-26T21:00Z")
    assert (await solve_daily(play, ANN)).puzzle.day == date(2026, 12, 27)
    assert await streak(play) == 2


async def test_utcs_day_holds_only_for_a_game_opened_with_no_server(play, clock):
    await schedule(play, 10, 9, "Pacific/Auckland")
    clock.set("2026-12-28T23:00Z")
    opened_outside = await play.opener.daily(ANN_IN_A_DM, "easy")
    assert not (await solve_daily(play, ANN, "medium", date(2026, 12, 28))).row.ranked
    assert (await finish(play, ANN, opened_outside.id)).row.ranked
    assert await table(play, period=Period.ALL) == []


async def test_time_is_time_spent_playing(play, clock):
    await play.opener.daily(ANN, "easy")
    clock.advance(seconds=40)
    await act(play, ANN, "pen")
    clock.advance(hours=8)
    assert (await finish(play, ANN)).row.seconds == 40 + 5 * 60


async def test_a_second_server_or_a_new_name_gives_no_second_score(play):
    await play.opener.daily(ANN, "easy")
    await act(play, ANN, "hint")
    await finish(play, ANN)
    assert (await play.opener.daily(ANN_ELSEWHERE, "easy")).over
    await play.opener.daily(replace(ANN, name="Annie"), "easy")
    assert (await table(play), await table(play, 20)) == ([(1, "Annie", 95)], [(1, "Ann", 95)])


async def test_a_replay_never_scores(play):
    game = await play.opener.daily(ANN, "easy")
    assert not (await act(play, ANN, "give-up")).row.ranked
    for _ in range(2):
        again = await play.opener.again(ANN, game.id)
        assert not again.over and "had your try" in str(await play.results.warning(ANN, again))
        assert not (await finish(play, ANN)).row.ranked
    await play.players.visit(ANN_ELSEWHERE)
    assert await table(play) == await table(play, 20) == []


async def test_giving_up_in_one_server_spends_the_try_in_one_that_is_behind(play, clock):
    await schedule(play, 20, 9, "Pacific/Auckland")
    clock.set("2026-12-25T21:00Z")
    await play.opener.daily(ANN_ELSEWHERE, "easy")
    await act(play, ANN_ELSEWHERE, "give-up")
    with pytest.raises(RefusedError, match="not out yet"):
        await play.opener.daily(ANN, "easy", date(2026, 12, 26))
    clock.advance(hours=4)
    assert (await play.opener.daily(ANN, "easy")).state.gave_up


async def test_archive_hints_on_a_puzzle_that_can_still_score_are_charged(play, clock):
    await schedule(play, 20, 9, "Pacific/Auckland")
    clock.set("2026-12-27T21:00Z")
    await play.players.visit(ANN)
    game = await play.opener.daily(ANN_ELSEWHERE, "easy", date(2026, 12, 27))
    assert "counts elsewhere" in str(await play.results.warning(ANN_ELSEWHERE, game))
    with pytest.raises(RefusedError, match="Finish the puzzle first"):
        await play.reviews.of(await act(play, ANN_ELSEWHERE, "hint"), ANN.user_id)
    await solve_daily(play, ANN)
    assert (await table(play), await table(play, 20, Period.ALL)) == ([(1, "Ann", 95)], [])


async def test_hints_cost_once_each_down_to_a_floor_and_restart_keeps_them(play):
    await play.opener.daily(ANN, "expert")
    for name in ["hint"] * 5 + ["restart"]:
        game = await act(play, ANN, name)
    assert game.row.hints == 3
    while game.row.hints < 19:
        for _ in range(3):
            game = await act(play, ANN, "hint")
        await act(
            play,
            ANN,
            "steps",
            " to ".join(map(str, (await hint_on_show(game, play.jobs)).highlight.join)),
        )
    assert (await finish(play, ANN)).row.points == 50


async def test_equal_points_share_a_rank_whoever_was_first(play, clock):
    for visitor, level in ((BO, "medium"), (Visitor(3, 10, "Cy"), "easy"), (ANN, "medium")):
        await solve_daily(play, visitor, level)
        clock.advance(minutes=1)
    for period in Period:
        assert await table(play, period=period) == [(1, "Ann", 200), (1, "Bo", 200), (3, "Cy", 100)]
    await play.players.choose(BO.user_id, hidden=True)
    assert await table(play) == [(1, "Ann", 200), (2, "Cy", 100)]


async def test_a_week_runs_from_monday_to_sunday(play, clock):
    for day, week in (("20", 100), ("21", 100), ("27", 200), ("28", 100)):
        clock.set(f"2026-12-{day}T12:00Z")
        await solve_daily(play, ANN)
        assert await table(play, period=Period.WEEK) == [(1, "Ann", week)]


@pytest.mark.parametrize(("hours_down", "days"), [(5, 1), (7, 2)])
async def test_a_missed_day_breaks_a_streak_unless_the_bot_was_down(play, clock, hours_down, days):
    await solve_daily(play, ANN)
    clock.advance(days=1)
    await play.uptime.heartbeat()
    clock.advance(hours=hours_down)
    await play.uptime.heartbeat()
    clock.advance(days=1)
    await solve_daily(play, ANN)
    assert await streak(play) == days


@pytest.mark.parametrize(
    ("history", "current", "best", "freezes"),
    [
        ("######.", 0, 6, 0),
        ("#######", 7, 7, 1),
        ("#######.#", 8, 8, 0),
        ("#######..#", 1, 7, 0),
        ("###e####", 7, 7, 1),
        ("###.######", 6, 6, 0),
        ("###.#.#", 1, 3, 0),
        ("#" * 8 + "." + "#" * 7, 15, 15, 1),
        ("#" * 21, 21, 21, 2),
        ("#" * 21 + "..#", 22, 22, 0),
        ("#" * 13 + ".######", 19, 19, 0),
    ],
)
def test_seven_days_in_a_row_earn_a_freeze_that_covers_one_missed_day(
    history, current, best, freezes
):
    """Each sign is a date up to yesterday: solved (#), missed (.) or excused (e)."""
    days = {TODAY - timedelta(ago): sign for ago, sign in enumerate(reversed(history), 1)}
    solved, excused = ({day for day in days if days[day] == sign} for sign in "#e")
    assert Attendance(solved, TODAY, excused).streak == (current, best, freezes)


async def test_a_solve_is_tallied_and_has_the_post_edited_half_a_minute_later(play, clock):
    await schedule(play, 10, 9)
    for visitor, level in ((ANN, "easy"), (BO, "easy"), (ANN, "hard")):
        await solve_daily(play, visitor, level)
        clock.advance(seconds=1)
    (post,) = await play.setups.latest_posts(10)
    assert await play.posts.solved(post) == {(TODAY, "easy"): 2, (TODAY, "hard"): 1}
    async with play.database.read() as db:
        for seconds, edits in ((26, 0), (27, 1)):
            assert len(await outbox.due(db, Shards(), clock() + timedelta(0, seconds), 9)) == edits
    assert await Recaps(play.database).latest(10, TODAY, ["easy"], 1) == ["Bo"]


async def test_pages_hold_ten_and_a_podium_everyone_in_the_first_three_ranks(play):
    for number in range(1, 12):
        level = {1: "hard", 2: "medium", 3: "medium"}.get(number, "easy")
        await solve_daily(play, Visitor(number, 10, f"P{number:02}"), level)

    async def page(number):
        board = await play.standings.leaderboard(10, Period.ALL, TODAY, user_id=11, page=number)
        return [row.user_id for row in board.rows], board.own.rank, board.page, board.pages

    assert await page(1) == await page(3) == (list(range(1, 11)), 4, 1, 2)
    assert await page(2) == ([11], 4, 2, 2)
    assert [row.rank for row in await play.standings.podium(10, Period.WEEK, TODAY)] == [1, 2, 2]
    assert (await play.standings.leaderboard(20, Period.ALL, TODAY)).pages == 1
    assert Period.WEEK.last_before(TODAY) == date(2026, 12, 20)
    assert Period.MONTH.last_before(TODAY) == date(2026, 11, 30)


async def test_a_silence_of_a_minute_is_no_outage(play, clock):
    await solve_daily(play, ANN)
    clock.set("2026-12-26T00:00Z")
    for _ in range(60 * 7):
        await play.uptime.heartbeat()
        clock.advance(minutes=1)
    clock.advance(days=1)
    assert await streak(play) == 0


async def test_a_servers_streak_has_no_freezes(play, clock):
    for _ in range(7):
        await solve_daily(play, ANN)
        clock.advance(days=1)
    setup, today = await play.setups.of(10), clock().date()
    assert [await play.streaks.of_server(setup, today + timedelta(n)) for n in (0, 1)] == [7, 0]
