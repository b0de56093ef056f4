"""Reads what earlier releases handed out, which named a puzzle where today's name a game.

Control ids stay in old messages for ever, and links and guests' saved games in browsers.
"""

from datetime import datetime, timedelta
from typing import Any

from railtracks_bot.store import games
from railtracks_bot.store.database import Database
from railtracks_bot.store.games import Mode

NO_GAME = 0


async def game_of_puzzle(database: Database, user_id: int, puzzle_id: int) -> int:
    """The id of the one game that the player could have of that puzzle, or `NO_GAME`."""
    async with database.read() as db:
        own = await games.of_puzzle(db, user_id, puzzle_id)
    return own[Mode.SOLO].id if own else NO_GAME


def saved_game(old: dict[str, Any]) -> dict[str, Any]:
    """A guest's saved game that has no format number, in today's format."""
    started, finished = old["started_at"], old["finished_at"]
    played = datetime.fromisoformat(finished or started) - datetime.fromisoformat(started)
    kept = {key: old[key] for key in ("version", "state", "outcome", "points", "hints")}
    times = {"started": started, "acted": finished or started}
    return kept | times | {"played_ms": played // timedelta(milliseconds=1)}
