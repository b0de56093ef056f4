"""A clock that tests move, puzzles that are the same in every run, and short ways to play them."""

import random
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from functools import cache

import sqlalchemy as sa

from railtracks_bot.play.errors import NoGameError
from railtracks_bot.play.games.interface import GameAction
from railtracks_bot.play.games.tracks import TRACKS
from railtracks_bot.play.jobs import Jobs
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.puzzles.maker import PuzzleMaker
from railtracks_bot.store.public_messages import MessageKind, PublicMessage
from railtracks_bot.store.tables.games import games, puzzles
from railtracks_engine.generator import generate, generate_sized
from railtracks_engine.railz import deal
from railtracks_engine.solver import only_solution


class MovedClock:
    def __init__(self, start):
        self.set(start)

    def __call__(self):
        return self.now

    def set(self, moment):
        self.now = datetime.fromisoformat(moment)

    def advance(self, **length):
        self.now += timedelta(**length)


def zone_at_noon():
    """For a bot on the real clock: a day that began there at midnight cannot end during a test."""
    return f"Etc/GMT{datetime.now(UTC).hour - 12:+}"


@cache
def seeded_puzzle(level, number, size=None):
    rng = random.Random(f"{level} {number}")
    return generate_sized(level, rng) if isinstance(level, int) else generate(level, rng, size)


class SeededMaker(PuzzleMaker):
    """The real generator and solver, seeded and without a worker process."""

    def __init__(self):
        super().__init__(Jobs())
        self.made = Counter()
        self._dice = random.Random(0)

    async def make(self, level, owner=None, size=None):
        which = (level, size) if size else level
        self.made[which] += 1
        return seeded_puzzle(level, self.made[which], size)

    async def make_sized(self, size, owner=None):
        self.made[size] += 1
        return seeded_puzzle(size, self.made[size])

    def deal(self):
        return deal(self._dice)

    async def solve(self, puzzle, owner=None):
        return only_solution(puzzle)


def typed(solution):
    return " ".join(map(str, solution))


async def act(play, visitor, name, text="", which=TRACKS):
    return await play.games.act(visitor, which, GameAction(name, text=text))


async def last_game(play, user, kind=TRACKS):
    """The one of that kind that this player or visitor touched last, as stored."""
    user_id = user.user_id if isinstance(user, Visitor) else user.id
    with suppress(NoGameError):
        return await play.games.load(Visitor(user_id), kind)
    theirs = sa.select(games.c.id).where(
        games.c.owner_id == user_id, games.c.puzzle_id == puzzles.c.id, puzzles.c.kind == kind.name
    )
    async with play.database.read() as db:
        game_id = await db.scalar(theirs.order_by(games.c.acted_at.desc(), games.c.id.desc()))
    return await play.games.load(Visitor(user_id), game_id or kind)


async def solve_daily(play, visitor, level="easy", day=None):
    await play.opener.daily(visitor, level, day)
    return await finish(play, visitor)


async def finish(play, visitor, which=TRACKS):
    game = await play.games.load(Visitor(visitor.user_id), which)
    return await act(play, visitor, "path", typed(game.state.solution), which)


async def use_every_table(play, server_id):
    """Leaves at least one row in each table that belongs to a server or a player."""
    ann, bo, cy = (
        Visitor(server_id + n, server_id, name) for n, name in enumerate(("Ann", "Bo", "Cy"))
    )
    race = await play.races.open(ann, "easy")
    for visitor in (ann, bo, cy):
        await solve_daily(play, visitor)
        await play.races.start(visitor, race.id)
        await finish(play, visitor)
    await play.players.set_removed(server_id, cy.user_id, True)
    await play.privacy.forget(cy.user_id)
    game_id = await play.shared.open(ann, 6)
    await play.launches.ask(ann.user_id, game_id)
    await play.public.keep(
        PublicMessage(MessageKind.BOARD, game_id, 0, server_id, 1, 2, play.clock())
    )
    await play.reminders.ask_for(ann.user_id, time(9), "UTC", "en-US")
    await play.race_events.schedule(server_id, 11, "Cup", "easy", 3)
    play.clock.advance(minutes=10)
    await play.races.close_due()
    for hour in (9, 8):
        await play.setups.set_up(server_id, 11, post_time=time(hour))
