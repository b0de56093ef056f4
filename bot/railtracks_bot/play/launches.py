"""The game that a player asked the Activity to open. Discord's launch cannot carry it."""

from dataclasses import dataclass
from datetime import timedelta

from railtracks_bot.store import players
from railtracks_bot.store.database import Database
from railtracks_bot.store.players import Launch

from .schedule.days import Clock

KEPT_FOR = timedelta(minutes=5)
"""Long enough to read Discord's request for consent."""


@dataclass(frozen=True)
class Launches:
    database: Database
    clock: Clock

    async def ask(self, user_id: int, game_id: int | None) -> None:
        launch = None if game_id is None else Launch(game_id, self.clock())
        async with self.database.write_once() as db:
            await players.save_launch(db, user_id, launch)

    async def waiting(self, user_id: int) -> Launch | None:
        async with self.database.read() as db:
            return await players.launch_since(db, user_id, self.clock() - KEPT_FOR)

    async def take(self, user_id: int) -> Launch | None:
        if launch := await self.waiting(user_id):
            await self.ask(user_id, None)
        return launch
