"""Everything that a front end can ask for, wired to one database and one clock."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from ..store.database import Database
from .days import Clock, Days, system_clock
from .games import Games
from .keys import Keys
from .players import Players
from .posts import Posts
from .privacy import Privacy
from .railz import RailzGames
from .setups import Setups
from .shelf import Shelf
from .standings import Standings
from .streaks import Streaks
from .tracks import Tracks
from .turns import Turns
from .workshop import Workshop


class Play:
    def __init__(self, database: Database, clock: Clock, keys: Keys, workshop: Workshop) -> None:
        self.database, self.clock, self.keys = database, clock, keys
        self.turns = Turns()
        self.days = Days(database, clock)
        self.shelf = Shelf(database, clock, workshop)
        self.players = Players(database, clock)
        self.standings = Standings(database)
        self.streaks = Streaks(database, clock)
        self.games = Games(database, clock, keys, self.shelf, self.days, self.players, self.turns)
        self.tracks = Tracks(self.games)
        self.railz = RailzGames(self.games)
        self.privacy = Privacy(self.games)
        self.setups = Setups(database, clock)
        self.posts = Posts(database, clock)

    @classmethod
    @asynccontextmanager
    async def open(
        cls, place: str, clock: Clock = system_clock, workshop: Workshop | None = None
    ) -> AsyncIterator[Play]:
        """`place` is a SQLite file's path or a database URL."""
        async with Database.open(place) as database:
            with closing(workshop or Workshop()) as workshop:
                yield cls(database, clock, await Keys.load(database), workshop)
