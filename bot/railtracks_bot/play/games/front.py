"""The game in front of a player: typed commands act on it, and no other runs its clock."""

from datetime import datetime

from railtracks_bot.store import games, players
from railtracks_bot.store.database import Connection

from .interface import clock_of, pauses


async def bring_to_front(db: Connection, user_id: int, game_id: int | None, now: datetime) -> None:
    """Stops the clock of the game that was there, and starts this one's. Call in a transaction."""
    await players.lock(db, user_id)
    last_id = await players.last_game(db, user_id)
    if last_id == game_id:
        return
    await players.save_last_game(db, user_id, game_id)
    if last_id and (left := await games.by_id(db, last_id)) and pauses(left) and not left.outcome:
        await games.set_clock(db, left, clock_of(left, now), now)
    if game_id and (row := await games.by_id(db, game_id)) and not row.outcome:
        await games.set_discarded(db, user_id, game_id, False)
        if pauses(row):
            await games.set_clock(db, row, row.played_ms, now)
