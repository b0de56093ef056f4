"""Everything that a front end can ask for, wired to one database and one clock."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from railtracks_bot.store.database import Database

from .games.locks import PlayerLocks
from .games.railz import RailzGames
from .games.service import Games
from .games.tracks import Tracks
from .keys import Keys
from .players import Players
from .privacy import Privacy
from .puzzles.pool import PuzzlePool
from .puzzles.worker import PuzzleWorker
from .schedule.days import Clock, Days, system_clock
from .schedule.posts import Posts
from .schedule.setups import Setups
from .scoring.standings import Standings
from .scoring.streaks import Streaks


class Play:
    def __init__(self, database: Database, clock: Clock, keys: Keys, worker: PuzzleWorker) -> None:
        self.database, self.clock, self.keys = database, clock, keys
        self.locks = PlayerLocks()
        self.days = Days(database, clock)
        self.pool = PuzzlePool(database, clock, worker)
        self.players = Players(database, clock)
        self.standings = Standings(database)
        self.streaks = Streaks(database, clock)
        self.games = Games(database, clock, keys, self.pool, self.days, self.players, self.locks)
        self.tracks = Tracks(self.games)
        self.railz = RailzGames(self.games)
        self.privacy = Privacy(self.games)
        self.setups = Setups(database, clock)
        self.posts = Posts(database, clock)

    @classmethod
    @asynccontextmanager
    async def open(
        cls, place: str, clock: Clock = system_clock, worker: PuzzleWorker | None = None
    ) -> AsyncIterator[Play]:
        """`place` is a SQLite file's path or a database URL."""
        async with Database.open(place) as database:
            with closing(worker or PuzzleWorker()) as worker:
                yield cls(database, clock, await Keys.load(database), worker)
