"""Everything that a front end can ask for, wired to one database and one clock."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

from railtracks_bot.store.database import Database
from railtracks_engine.messages import tr

from .costs import Throttle
from .errors import BusyError
from .express import Express
from .games.events import Events
from .games.opener import Opener
from .games.results import Results
from .games.service import Games
from .guests import Guests
from .jobs import Jobs
from .keys import Keys
from .launches import Launches
from .players import Players
from .privacy import Privacy
from .puzzles.maker import PuzzleMaker
from .puzzles.pool import PuzzlePool
from .queues import Queues
from .reminders import Reminders
from .reviews import Reviews
from .schedule.days import Clock, Days, system_clock
from .schedule.posts import Posts
from .schedule.public import PublicMessages
from .schedule.setups import Setups
from .scoring.league.service import League
from .scoring.standings import Standings
from .scoring.streaks import Streaks
from .together.challenges import Challenges
from .together.race_events import RaceEvents
from .together.races import Races
from .together.shared import SharedBoards
from .uptime import Uptime

MAX_WAITING = 30
_TOO_MANY_MOVES = tr("That is faster than I can lay track. Give me a second.")


class Play:
    def __init__(
        self, database: Database, clock: Clock, keys: Keys, jobs: Jobs, maker: PuzzleMaker
    ) -> None:
        self.database, self.clock, self.keys = database, clock, keys
        self.jobs, self.maker = jobs, maker
        self.costs = Throttle()
        self.events = events = Events()
        self.locks = locks = Queues(most=MAX_WAITING, refusal=lambda: BusyError(_TOO_MANY_MOVES))
        """A player's is held around each of their changes, and never while waiting for Discord."""
        self.uptime = uptime = Uptime(database, clock)
        self.days = days = Days(database, clock)
        self.setups = Setups(database, clock)
        self.posts = Posts(database, clock)
        self.public = PublicMessages(database, clock)
        self.launches = Launches(database, clock)
        self.pool = pool = PuzzlePool(database, clock, jobs, maker)
        self.standings = standings = Standings(database, clock)
        self.league = league = League(database, clock)
        self.streaks = streaks = Streaks(database, clock)
        self.players = players = Players(database, clock, keys, days)
        self.games = games = Games(database, clock, keys, jobs, pool, players, locks, events)
        self.opener = opener = Opener(players, pool, games, maker)
        self.express = Express(database, days)
        self.results = Results(database, clock, players, games, standings, streaks, league)
        self.reviews = Reviews(database, jobs, pool)
        self.races = Races(database, clock, keys, events, uptime, players, pool, games)
        self.challenges = Challenges(database, clock, players, games, opener)
        self.race_events = RaceEvents(database, clock)
        self.shared = SharedBoards(database, clock, players, games, maker)
        self.reminders = Reminders(database, clock, players, games)
        self.privacy = Privacy(database, clock, keys, jobs, locks, streaks)
        self.guests = Guests(clock, keys, pool, opener, maker)

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        url_or_path: str,
        clock: Clock = system_clock,
        maker: PuzzleMaker | None = None,
        jobs: Jobs | None = None,
    ) -> AsyncIterator[Play]:
        """Without `jobs`, long work runs in threads of this process."""
        async with Database.open(url_or_path) as database:
            jobs = jobs or Jobs()
            play = cls(database, clock, await Keys.load(database), jobs, maker or PuzzleMaker(jobs))
            async with nullcontext() if database.is_sqlite else play.events.relayed(database):
                yield play
