"""Random weeks of play across servers, zones, DMs and changes of schedule."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.scoring.standings import Period
from tests.bot.fakes import SeededMaker, act, finish

ZONES = (
    "UTC",
    "Pacific/Kiritimati",
    "Pacific/Auckland",
    "Asia/Kolkata",
    "America/Los_Angeles",
    "Etc/GMT+12",
)
SERVERS, USERS, LEVELS = (10, 20, 30), (1, 2, 3), ("easy", "medium")
GRACE = timedelta(hours=2)


@dataclass
class Opened:
    visitor: Visitor
    game: object
    promised: dict = field(default_factory=dict)
    """By server: the last moment at which a finish must still count there."""


class World:
    """Knows each server's settings, and works out what was promised from those alone."""

    def __init__(self, play, clock, rng):
        self.play, self.clock, self.rng = play, clock, rng
        self.settings = dict.fromkeys(SERVERS, (time(0), "UTC"))
        self.servers_of = {user: set() for user in USERS}
        self.open, self.owed = {}, set()

    async def change_schedule(self):
        server, rng = self.rng.choice(SERVERS), self.rng
        at, zone = self.settings[server] = (
            time(rng.randrange(24), rng.choice((0, 59))),
            rng.choice(ZONES),
        )
        before = [await self.play.streaks.of_player(user) for user in USERS]
        await self.play.setups.set_up(server, 1, post_time=at, zone=zone)
        for user, was in zip(USERS, before, strict=True):
            streak = await self.play.streaks.of_player(user)
            assert streak.current >= was.current and streak.best >= was.best

    async def open_a_game(self):
        user, server = self.rng.choice(USERS), self.rng.choice((0, *SERVERS))
        visitor = Visitor(user, server, f"P{user}{self.rng.choice('ab')}" if server else "")
        game = await self.play.opener.daily(visitor, self.rng.choice(LEVELS))
        self.servers_of[user] |= {server} - {0}
        if game.over or game.id in self.open:
            return
        assert await self.play.results.warning(visitor, game) is None
        opened = self.open[game.id] = Opened(visitor, game)
        for each in self.servers_of[user]:
            at, zone = self.settings[each]
            end = datetime.combine(game.puzzle.day + timedelta(1), at, ZoneInfo(zone))
            if self.clock() < end and await self.play.days.today(each) <= game.puzzle.day:
                opened.promised[each] = end + GRACE
        assert not server or server in opened.promised

    async def finish_a_game(self):
        if not self.open:
            return
        opened = self.open.pop(self.rng.choice(sorted(self.open)))
        visitor, game = opened.visitor, opened.game
        if self.rng.random() < 0.3:
            await act(self.play, visitor, "hint", which=game.id)
        await finish(self.play, visitor, game.id)
        in_time = (each for each, last in opened.promised.items() if self.clock() <= last)
        self.owed |= {(each, game.id) for each in in_time}

    async def check_against_a_recount(self):
        play, counted = self.play, []
        for user in USERS:
            for day, games in (await play.games.played(user, *self.span)).items():
                for row in games.values():
                    game = await play.games.load(Visitor(user), row.id)
                    places = (await play.results.of(Visitor(user), game)).counted_in
                    counted += [(server, day, user, row) for server in places]
        assert self.owed <= {(server, row.id) for server, _, _, row in counted}
        for server in SERVERS:
            today = await play.days.today(server)
            for period in Period:
                points, solves = Counter(), Counter()
                for where, day, user, row in counted:
                    if where == server and day <= today and same_period(period, day, today):
                        points[user] += row.points
                        solves[user] += 1
                rows = (await play.standings.leaderboard(server, period, today)).rows
                ranks = {
                    user: 1 + sum(p > points[user] for p in points.values()) for user in points
                }
                assert {row.user_id: (row.rank, row.points, row.solved) for row in rows} == {
                    user: (ranks[user], points[user], solves[user]) for user in points
                }

    @property
    def span(self):
        return self.clock().date() - timedelta(60), self.clock().date() + timedelta(2)


def same_period(period, day, today):
    return {
        Period.TODAY: day == today,
        Period.WEEK: day - timedelta(day.weekday()) == today - timedelta(today.weekday()),
        Period.MONTH: day.replace(day=1) == today.replace(day=1),
        Period.ALL: True,
    }[period]


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 8))]
)
async def test_every_promised_solve_counts_once_and_no_change_shortens_a_streak(
    tmp_path, clock, seed
):
    rng = Random(seed)
    async with Play.open(str(tmp_path / "week.db"), clock, SeededMaker()) as play:
        world = World(play, clock, rng)
        steps = [world.open_a_game] * 4 + [world.finish_a_game] * 4 + [world.change_schedule]
        await play.uptime.heartbeat()
        for step in range(1, 151):
            clock.advance(minutes=rng.choice((0, 1, 30, 90, 300)))
            if rng.random() < 0.5:  # the silences between these are outages
                await play.uptime.heartbeat()
            await rng.choice(steps)()
            if step % 50 == 0:
                await world.check_against_a_recount()
        assert len(world.owed) > 20
