"""Ratings: their rules for any field, outages, removals, and the table."""

from datetime import timedelta
from itertools import permutations
from math import inf
from random import Random

import pytest

from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.scoring.ratings import placed, rating_changes
from railtracks_bot.play.scoring.standings import RACES, Period
from railtracks_bot.store import ratings
from railtracks_bot.store.games import Outcome
from railtracks_bot.store.races import Entrant
from tests.bot.fakes import SeededMaker, act, finish


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
async def test_a_month_puts_players_in_the_order_of_their_speed(tmp_path, clock, seed):
    """Each is 40% slower than the last, varies by 20% from day to day, and misses a day in five."""
    rng, speeds = Random(seed), [60 * 1.4**n for n in range(6)]
    hours = [1, 3, 8, 12, 17, 22][::-1] if seed == 0 else rng.sample(range(23), 6)
    players = sorted(zip(hours, speeds, range(1, 7), strict=True))
    async with Play.open(str(tmp_path / "month.db"), clock, SeededMaker()) as play:
        for _ in range(30):
            day = clock().date() + timedelta(1)
            for hour, speed, number in players:
                if rng.random() < 0.8:
                    clock.set(f"{day}T{hour:02}:00Z")
                    visitor = Visitor(number, 10, f"P{number}")
                    await play.races.start(visitor, (await play.races.sprint(10, day)).id)
                    clock.advance(seconds=speed * rng.lognormvariate(0, 0.2))
                    await finish(play, visitor)
            await play.races.close_due()
        clock.advance(days=1)
        await play.races.close_due()
        rows = (await play.standings.leaderboard(10, Period.ALL, day, RACES)).rows
    assert [row.user_id for row in rows] == [1, 2, 3, 4, 5, 6]


def entrant(user_id, seconds, hints=0, outcome=None):
    outcome = outcome or (Outcome.TIMED_OUT if seconds is None else Outcome.FINISHED)
    return Entrant(user_id, "", outcome, int(1000 * (seconds or 0)), hints, None, None, None)


def test_whole_seconds_with_hints_decide_and_all_who_did_not_finish_come_last():
    entrants = [entrant(1, 1, outcome=Outcome.GAVE_UP), entrant(2, 5.999, hints=2)]
    entrants += [entrant(3, 66), entrant(4, 65), entrant(5, None)]
    order = [(each.entrant.user_id, each.place, each.seconds) for each in placed(entrants)]
    assert order == [(2, 1, 65), (4, 1, 65), (3, 3, 66), (1, 4, None), (5, 4, None)]


def changes_for(times, before=None):
    return rating_changes(placed([entrant(*each) for each in enumerate(times)]), before or {})


def test_joint_winners_gain_most_and_an_upset_gains_more():
    assert changes_for([40, 40, 55, 70, 90]) == {0: 30, 1: 30, 2: 0, 3: -20, 4: -40}
    assert changes_for([40, 50]) == {0: 20, 1: -20}
    assert changes_for([40, 50], {1: 1400}) == {0: 36, 1: -36}
    assert changes_for([None, None]) == changes_for([40]) == {}
    assert changes_for(range(50))[0] == 60


@pytest.mark.parametrize("seed", range(4))
def test_ratings_keep_their_rules_for_any_field(seed):
    rng = Random(seed)
    for _ in range(150):
        size, quitting = rng.randint(2, 30), rng.random()
        times = [None if rng.random() < quitting else rng.randint(1, size) for _ in range(size)]
        times[0] = times[0] or 1
        pool = [rng.randint(400, 1900) for _ in range(rng.randint(1, 4))]
        before = {user: rng.choice(pool) for user in range(size)}
        changes = changes_for(times, before)
        key = [inf if time is None else time for time in times]
        for one, other in permutations(range(size), 2):
            if before[one] == before[other] and key[one] <= key[other]:
                assert changes[one] >= changes[other]
        assert all(changes[user] <= 0 for user in range(size) if times[user] is None)
        # A tie gives the mean of coming first and last among those tied, but for rounding.
        doubled = [time and 2 * time for time in times]
        ends = [changes_for([doubled[0] + gap, *doubled[1:]], before)[0] for gap in (-1, 1)]
        assert abs(changes[0] - sum(ends) / 2) <= 1


ANN, BO, CY = (Visitor(n, 10, name) for n, name in enumerate(("Ann", "Bo", "Cy"), 1))


async def run_race(play, *order, quitters=()):
    race = await play.races.open(order[0], "easy")
    for visitor in (*order, *quitters):
        await play.races.start(visitor, race.id)
    for visitor in order:
        play.clock.advance(seconds=5)
        await finish(play, visitor)
    play.clock.advance(minutes=10)
    await play.races.close_due()
    return race


async def table(play, period=Period.ALL):
    rows = (await play.standings.leaderboard(10, period, play.clock().date(), RACES)).rows
    return {row.name: (row.points, row.solved) for row in rows}


async def set_removed(play, visitor, removed):
    await play.players.set_removed(10, visitor.user_id, removed)
    await play.races.close_due()


async def test_remove_and_restore_rate_the_races_again(play):
    await run_race(play, ANN, BO)
    cheated = await run_race(play, CY, ANN)
    await run_race(play, CY, BO, ANN)
    with_cheat = await table(play)
    await set_removed(play, CY, True)
    assert await table(play) == {"Bo": (1002, 2), "Ann": (998, 2)}
    ((honest, place, _),) = await play.races.standings(cheated)
    assert (place, honest.rating_change) == (1, None)
    await set_removed(play, CY, False)
    assert await table(play) == with_cheat


async def test_rating_again_keeps_what_earlier_races_gave(play):
    for _ in range(25):  # More than one transaction's worth.
        await run_race(play, ANN, BO)
    before = await table(play)
    async with play.database.write() as db:
        await ratings.unrate_since_first_race(db, 10, ANN.user_id)
    assert await table(play) == {}
    await play.races.close_due()
    assert await table(play) == before


async def stay_up(play, seconds):
    for _ in range(seconds // 20):
        play.clock.advance(seconds=20)
        await play.uptime.heartbeat()


@pytest.mark.parametrize(("how", "seconds"), [("restart", 5), ("cut", 20), ("silence", 300)])
async def test_a_clock_that_ran_through_an_outage_is_not_rated(
    play, database_url, clock, how, seconds
):
    await play.uptime.heartbeat()
    race = await play.races.open(ANN, "easy")
    for visitor in (ANN, CY):
        await play.races.start(visitor, race.id)
    await stay_up(play, 20)
    await finish(play, ANN)
    clock.advance(seconds=seconds)
    if how == "cut":
        await play.uptime.heartbeat(connected=False)
    async with Play.open(database_url, clock, SeededMaker()) as restarted:
        play = restarted if how == "restart" else play
        await play.uptime.heartbeat()
        await play.races.start(BO, race.id)
        await stay_up(play, 40)
        await finish(play, BO)
        await act(play, CY, "give-up")
        await stay_up(play, 620)
        await play.races.close_due()
        assert await table(play) == {"Ann": (1020, 1), "Bo": (980, 1)}


async def test_a_race_that_ran_out_during_an_outage_costs_nothing_before_the_first_beat(
    play, clock
):
    await play.uptime.heartbeat()
    await run_race(play, ANN, quitters=[BO])
    assert await table(play) == {}


async def test_thirty_days_away_takes_a_member_off_the_table_and_keeps_their_rating(play, clock):
    await run_race(play, ANN, BO)
    clock.advance(days=29)
    await run_race(play, BO, CY)
    assert list(await table(play)) == ["Ann", "Bo", "Cy"]
    clock.advance(days=1)
    assert list(await table(play)) == ["Bo", "Cy"]
    await run_race(play, ANN)
    assert (await table(play))["Ann"] == (1020, 1)


async def test_a_period_ranks_what_was_gained_in_it(socket_server, clock):
    (guild, admin), play = await socket_server.server(), socket_server.play
    ann, bo = Visitor(1, guild.id, "Ann"), Visitor(2, guild.id, "Bo")
    for order in ((ann, bo), (ann, bo), (bo, ann)):
        clock.advance(days=1)
        await run_race(play, *order)
    rating = (await admin.command("leaderboard", level="races")).message.text
    assert "🥇 Ann · **1,014** · 3 races" in rating
    today = (await admin.command("leaderboard", level="races", period="today")).message.text
    assert "🥇 Bo · **▲24** · 1 race" in today and "Ann · **▼24**" in today
