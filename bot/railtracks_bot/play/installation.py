"""Everything that a front end can ask for, wired to one database and one clock."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from railtracks_bot.store.database import Database

from .dailies import DAILIES
from .fairness import Fairness
from .games.events import Events
from .games.locks import PlayerLocks
from .games.opener import Opener
from .games.results import Results
from .games.service import KINDS, Games
from .guests import Guests
from .keys import Keys
from .launches import Launches
from .players import Players
from .privacy import Privacy
from .puzzles.pool import Made, PuzzlePool
from .puzzles.worker import PuzzleWorker
from .reminders import Reminders
from .schedule.days import Clock, Days, system_clock
from .schedule.posts import Posts
from .schedule.public import PublicMessages
from .schedule.setups import Setups
from .scoring.standings import Standings
from .scoring.streaks import Streaks
from .together.races import Races
from .together.shared import SharedBoards


class Play:
    def __init__(
        self, database: Database, clock: Clock, keys: Keys, worker: PuzzleWorker, fairness: Fairness
    ) -> None:
        self.database, self.clock, self.keys, self.worker = database, clock, keys, worker
        self.fairness, self.locks, self.events = fairness, PlayerLocks(fairness), Events()
        self.days = Days(database, clock)
        self.setups = Setups(database, clock)
        self.posts = Posts(database, clock)
        self.pool = PuzzlePool(database, clock, self._make)
        self.standings = Standings(database)
        self.streaks = Streaks(database, clock)
        self.players = Players(database, clock, keys, self.days)
        self.games = Games(database, clock, keys, self.pool, self.players, self.locks, self.events)
        self.opener = Opener(self.games, worker)
        self.results = Results(self.games, self.standings, self.streaks)
        self.races = Races(self.games)
        self.shared = SharedBoards(self.games, worker)
        self.public = PublicMessages(database, clock)
        self.launches = Launches(database, clock)
        self.reminders = Reminders(self.games)
        self.privacy = Privacy(self.games, self.streaks, fairness)
        self.guests = Guests(clock, keys, self.pool, self.opener)

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        place: str,
        clock: Clock = system_clock,
        worker: PuzzleWorker | None = None,
        fairness: Fairness | None = None,
    ) -> AsyncIterator[Play]:
        """`place` is a SQLite file's path or a database URL."""
        async with Database.open(place) as database:
            with closing(worker or PuzzleWorker()) as worker:
                keys = await Keys.load(database)
                play = cls(database, clock, keys, worker, fairness or Fairness())
                async with play.events.relayed(database):
                    yield play

    async def _make(self, level: str) -> Made:
        return await KINDS[DAILIES[level].kind].make(level, self.worker)
