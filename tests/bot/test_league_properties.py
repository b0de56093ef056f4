"""Random seasons of the league, held against a recount from the games, on both databases."""

import asyncio
from collections import Counter, defaultdict
from datetime import date, time, timedelta
from random import Random

import pytest
import sqlalchemy as sa

from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.scoring.league.rules import Move
from railtracks_bot.store.tables.games import games, puzzles
from railtracks_bot.store.tables.league import league_places
from tests.bot.fakes import SeededMaker, act, finish

SERVER, WEEK = 10, timedelta(days=7)
RACERS = range(1, 5)
"""They never use `forget`, which would take their games out of the recount of a sprint."""


def member(user):
    return Visitor(user, SERVER, f"P{user}")


class Season:
    def __init__(self, plays, clock, rng):
        self.plays, self.play, self.clock, self.rng = plays, plays[0], clock, rng
        self.users, self.unfinished = list(range(1, 25)), []
        self.hidden, self.removed = set(), set()
        self.final, self.settled, self.promotions = None, [], 0

    async def solve(self, user=None):
        visitor = member(user or self.rng.choice(self.users))
        game = await self.play.opener.daily(visitor, self.rng.choice(("easy", "medium")))
        if game.over:
            return
        if self.rng.random() < 0.5:
            await act(self.play, visitor, "hint", which=game.id)
        if user or self.rng.random() < 0.8:
            await finish(self.play, visitor, game.id)
        else:
            self.unfinished.append((visitor, game.id))

    async def finish_late(self):
        while self.unfinished:
            visitor, game_id = self.unfinished.pop()
            if not (await self.play.games.load(visitor, game_id)).over:
                await finish(self.play, visitor, game_id)

    async def newcomer(self):
        self.users.append(self.users[-1] + 1)
        await self.solve(self.users[-1])

    async def sprint(self):
        race = await self.play.races.sprint(SERVER, await self.play.days.today(SERVER))
        for user in self.rng.sample(RACERS, 3):
            if race.takes_entries(self.clock()):
                game = await self.play.races.start(member(user), race.id)
                self.clock.advance(seconds=self.rng.randrange(5, 8))
                if not game.over:
                    await finish(self.play, member(user), game.id)

    async def hide(self):
        self.hidden ^= {user := self.rng.choice(self.users[:6])}
        await self.play.players.choose(user, hidden=user in self.hidden)

    async def remove(self):
        await self.play.players.visit(member(user := self.rng.choice(self.users[4:8])))
        self.removed ^= {user}
        await self.play.players.set_removed(SERVER, user, user in self.removed)

    async def forget(self):
        await self.play.privacy.forget(user := self.rng.choice(self.users[6:]))
        self.unfinished = [each for each in self.unfinished if each[0].user_id != user]

    async def change_schedule(self):
        zone = self.rng.choice(("UTC", "Pacific/Auckland", "America/Los_Angeles"))
        await self.play.setups.set_up(SERVER, 1, post_time=time(self.rng.randrange(24)), zone=zone)

    async def restart(self):
        """Each `Play` shares nothing with the other but the database."""
        self.play = self.plays[self.play is self.plays[0]]

    async def recount(self, week):
        """By user, the points of the best five days, and the entrants beaten in closed sprints."""
        query = sa.select(games, puzzles.c.day).join(puzzles, puzzles.c.id == games.c.puzzle_id)
        async with self.play.database.read() as db:
            rows = (await db.execute(query)).all()
        days, sprints = defaultdict(Counter), defaultdict(dict)
        for row in rows:
            if row.ranked and row.day and week <= row.day < week + WEEK:
                days[row.owner_id][row.day] += row.points
            elif row.race_id and row.closes_at is None:
                sprints[row.race_id][row.owner_id] = row.played_ms // 1000
        beaten = Counter()
        for race_id, times in sprints.items():
            if week <= (await self.play.races.get(race_id, SERVER)).day < week + WEEK:
                beaten.update({u: sum(t > own for t in times.values()) for u, own in times.items()})
        return {
            user: (sum(sorted(points.values())[-5:]), beaten[user]) for user, points in days.items()
        }

    async def read_tables(self, **which):
        lowest = await self.play.league.division(SERVER, **which)
        numbers = range(1, lowest.out_of + 1) if lowest else ()
        return [await self.play.league.division(SERVER, number=n, **which) for n in numbers]

    async def tick(self):
        """Two processes settle at once. What the tables showed just before must then happen."""
        await self.play.races.close_due()
        before = await self.read_tables()
        await asyncio.gather(*(play.league.settle_due() for play in self.plays))
        after = await self.read_tables()
        if after and (not before or after[0].week != before[0].week):
            assert after[0].week not in self.settled
            self.settled.append(after[0].week)
            await self.check_moves(before, after)
        else:
            assert after in (before, [])
        if before and after and after[0].week != before[0].week:
            self.final = before[0].week, await self.recount(before[0].week)

    async def check_moves(self, before, after):
        now_in = {row.user_id: table.number for table in after for row in table.rows}
        week = after[0].week
        lately = [await self.recount(week - ago * WEEK) for ago in range(3)]
        assert now_in.keys() <= set().union(*lately)
        assert now_in.keys() >= lately[1].keys() - self.hidden - self.removed
        for table in before:
            for row in table.rows:
                assert (row.user_id in now_in) == any(row.user_id in each for each in lately)
                earned = table.number + row.move
                if earned < len(before) and (row.score.points or row.user_id in lately[2]):
                    assert now_in[row.user_id] <= earned
                    self.promotions += row.move is Move.UP

    async def check(self):
        if self.final:  # Nothing but `forget` changes a settled week.
            assert (await self.recount(self.final[0])).items() <= self.final[1].items()
        if not (tables := await self.read_tables()):
            return
        scores, unlisted = await self.recount(tables[0].week), self.hidden | self.removed
        seen = Counter(row.user_id for table in tables for row in table.rows)
        assert set(seen.values()) == {1}
        assert seen.keys() >= scores.keys() - unlisted and not seen.keys() & unlisted
        for table in tables:
            own = {row.user_id: scores.get(row.user_id, (0, 0)) for row in table.rows}
            expected = {u: (1 + sum(s > own[u] for s in own.values()), own[u]) for u in own}
            assert {row.user_id: (row.rank, row.score) for row in table.rows} == expected


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
async def test_every_table_equals_a_recount_and_each_week_is_settled_once(
    play, database_url, clock, seed
):
    rng = Random(seed)
    async with Play.open(database_url, clock, SeededMaker()) as other:
        season = Season((play, other), clock, rng)
        steps = [season.solve] * 8 + [season.newcomer, season.sprint, season.finish_late] * 2
        steps += [season.hide, season.remove, season.forget, season.change_schedule, season.restart]
        for _ in range(4):
            for user in rng.sample(season.users[:24], 22):
                await season.solve(user)
            monday = (today := await play.days.today(SERVER)) + WEEK - timedelta(today.weekday())
            while (schedule := await play.days.schedule(SERVER)).date_at(clock()) < monday:
                left = schedule.start_of(monday) - clock()
                clock.now += min(timedelta(hours=rng.randrange(1, 20)), left)
                await rng.choice(steps)()
                await season.tick()
                await season.check()
            for _ in range(3):  # Into the hours of grace, and out of them.
                await rng.choice((season.finish_late, season.solve, season.newcomer))()
                clock.advance(minutes=50)
                await season.tick()
                await season.check()
        clock.advance(days=2)
        await season.tick()
    assert season.settled == [date(2026, 12, 28) + n * WEEK for n in range(4)]
    assert season.promotions >= 6
    async with play.database.read() as db:
        assert len(set(await db.scalars(sa.select(league_places.c.week)))) == 2
