"""A simulated month of sprints: ratings follow speed, and not the hour of play."""

from datetime import timedelta
from random import Random

import pytest

from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.scoring.standings import RACES, Period
from tests.bot.fakes import SeededWorker, finish


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
async def test_a_month_puts_players_in_the_order_of_their_speed(tmp_path, clock, seed):
    """Each is 40% slower than the last, varies by 20% from day to day, and misses a day in five."""
    rng, speeds = Random(seed), [60 * 1.4**n for n in range(6)]
    hours = [1, 3, 8, 12, 17, 22][::-1] if seed == 0 else rng.sample(range(23), 6)
    players = sorted(zip(hours, speeds, range(1, 7), strict=True))
    async with Play.open(str(tmp_path / "month.db"), clock, SeededWorker()) as play:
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
