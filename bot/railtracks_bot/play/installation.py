"""Everything that a front end can ask for, wired to one database and one clock."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from inspect import signature
from typing import TypeVar

from railtracks_bot.store.database import Database

from .costs import Throttle
from .express import Express
from .games.events import Events
from .games.locks import PlayerLocks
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

T = TypeVar("T")


class Play:
    def __init__(
        self, database: Database, clock: Clock, keys: Keys, jobs: Jobs, maker: PuzzleMaker
    ) -> None:
        self.database, self.clock, self.keys = database, clock, keys
        self.jobs, self.maker = jobs, maker
        self.costs, self.locks, self.events = Throttle(), PlayerLocks(), Events()
        self.uptime = self._wire(Uptime)
        self.days = self._wire(Days)
        self.setups = self._wire(Setups)
        self.posts = self._wire(Posts)
        self.public = self._wire(PublicMessages)
        self.pool = self._wire(PuzzlePool)
        self.standings = self._wire(Standings)
        self.league = self._wire(League)
        self.streaks = self._wire(Streaks)
        self.players = self._wire(Players)
        self.games = self._wire(Games)
        self.opener = self._wire(Opener)
        self.express = self._wire(Express)
        self.results = self._wire(Results)
        self.reviews = self._wire(Reviews)
        self.races = self._wire(Races)
        self.challenges = self._wire(Challenges)
        self.race_events = self._wire(RaceEvents)
        self.shared = self._wire(SharedBoards)
        self.launches = self._wire(Launches)
        self.reminders = self._wire(Reminders)
        self.privacy = self._wire(Privacy)
        self.guests = self._wire(Guests)

    def _wire(self, service: Callable[..., T]) -> T:
        known = vars(self)
        return service(**{n: known[n] for n in signature(service).parameters if n in known})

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
            async with play.events.relayed(database):
                yield play
