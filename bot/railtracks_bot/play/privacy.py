"""A player's data is theirs to take away, or to have erased."""

from typing import Any

from railtracks_bot.store import personal, players
from railtracks_bot.store.puzzles import Series

from .games.service import Games
from .puzzles.pool import RAILZ
from .schedule.days import closes_at

_FROM_THE_SOLUTION = ("coaching", "asked")


def _without_spoilers(game: dict[str, Any]) -> dict[str, Any]:
    """An export must be no free hint, and no look at the tiles to come."""
    body = game.pop("body")
    if game["outcome"] is None:
        game["state"] = {k: v for k, v in game["state"].items() if k not in _FROM_THE_SOLUTION}
        hidden = "tiles" if game["level"] == RAILZ else "solution"
        body = {key: value for key, value in body.items() if key != hidden}
    return game | {"puzzle": body}


class Privacy:
    def __init__(self, games: Games) -> None:
        self._games, self._database = games, games.database

    async def export(self, user_id: int) -> dict[str, list[dict[str, Any]]]:
        async with self._database.read() as db:
            data = await personal.rows(db, user_id)
        return data | {"games": list(map(_without_spoilers, data["games"]))}

    async def forget(self, user_id: int) -> None:
        """Leaves only a keyed hash for each daily that could still score, until it closes."""
        now, keys = self._games.clock(), self._games.keys
        async with self._games.locks.of(user_id), self._database.write() as db:
            await players.hold(db, user_id)
            spent = {
                keys.of_try(user_id, game.puzzle_id): closes_at(game.day)
                for game in await personal.summaries(db, user_id)
                if game.series == Series.DAILY and closes_at(game.day) > now
            }
            await personal.erase(db, user_id, spent)

    async def sweep(self) -> None:
        """Drops the hashes whose dates have closed."""
        async with self._database.write_once() as db:
            await personal.drop_closed_tries(db, self._games.clock())
