"""A simulated month of sprints: ratings follow speed, and not the hour of play."""

from datetime import timedelta
from random import Random

import pytest

from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.scoring.ratings import placed, rate
from railtracks_bot.play.scoring.standings import RACES, Period
from railtracks_bot.store.games import Outcome
from railtracks_bot.store.races import Entrant
from tests.bot.fakes import SeededMaker, finish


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


def test_whole_seconds_with_hints_decide_and_all_who_did_not_finish_come_last():
    entrants = [
        Entrant(1, "Gave up", Outcome.GAVE_UP, 1, 0, None),
        Entrant(2, "Two hints", Outcome.FINISHED, 5_999, 2, None),
        Entrant(3, "Slower", Outcome.FINISHED, 66_000, 0, None),
        Entrant(4, "Level", Outcome.FINISHED, 65_000, 0, None),
        Entrant(5, "Out of time", Outcome.TIMED_OUT, 1, 0, None),
    ]
    order = [(each.entrant.user_id, each.place, each.seconds) for each in placed(entrants)]
    assert order == [(2, 1, 65), (4, 1, 65), (3, 3, 66), (1, 4, None), (5, 4, None)]


def test_a_rating_starts_at_a_thousand_and_moves_by_the_result():
    (winner, gain), (loser, loss) = rate([None, None], [1, 2])
    assert (winner.rating, gain, loser.rating, loss) == (1138, 138, 927, -73)
    (again, gain), _ = rate([loser, winner], [1, 2])
    assert (again.races, again.rating - gain) == (2, 927) and gain > 138
