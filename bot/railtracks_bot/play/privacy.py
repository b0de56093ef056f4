"""A player's data is theirs to take away, or to have erased."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from railtracks_bot.store import browser_sessions, personal, players
from railtracks_bot.store.database import Database
from railtracks_bot.store.games import Outcome
from railtracks_bot.store.puzzles import PuzzleRow, Series
from railtracks_bot.store.races import is_sealed
from railtracks_bot.store.settings import Settings

from .choices import record_forget
from .games.interface import Json
from .games.service import KINDS
from .jobs import Jobs
from .journal import copy_to_journal, update_journal
from .keys import Keys
from .queues import Queues
from .schedule.days import Clock
from .scoring.streaks import Streaks

_GAME_KEYS = (
    *("user_id", "game_id", "puzzle_id", "kind", "mode", "series", "level", "day", "version"),
    *("tickets", "started_at", "finished_at", "played_ms", "outcome", "points", "hints"),
    *("second_try", "ranked", "opened_in", "race_id"),
)
_GAMES_AT_ONCE = 20
_WAL_TRIES, _WAL_PAUSE = 20, 0.05
_DISCORD_IDS = ("user_id", "server_id", "home_id", "opened_in")


@dataclass(frozen=True)
class Privacy:
    database: Database
    clock: Clock
    keys: Keys
    jobs: Jobs
    locks: Queues
    streaks: Streaks
    _exports: Queues = field(default_factory=lambda: Queues(most=1))

    async def export(self, user_id: int) -> Json:
        """A summary, then the rows of each table. Scripts rely on its keys, so only add to them."""
        async with self._exports.of(user_id):
            async with self.database.read() as db:
                tables = await personal.rows(db, user_id)
            tables["games"] = await self._games_of(user_id)
        for player in tables["players"]:
            last = [game for game in tables["games"] if game["game_id"] == player["last_game"]]
            player.update({f"last_{kind}": None for kind in KINDS})
            player.update({f"last_{game['kind']}": game["puzzle_id"] for game in last})
        listed = {name: list(map(_with_text_ids, rows)) for name, rows in tables.items()}
        return {"summary": await self._summary(user_id, tables), **listed}

    async def forget(self, user_id: int) -> None:
        """Leaves only keyed hashes, which docs/privacy.md lists."""
        async with self.locks.of(user_id), self.database.write() as db:
            await players.lock(db, user_id)
            made = await record_forget(db, self.keys, user_id, self.clock())
        await copy_to_journal(self.database, self.keys, made)
        await self._empty_wal()

    async def sweep(self) -> None:
        """Drops what has expired, and finishes whatever `forget` could not."""
        async with self.database.write() as db:
            await personal.drop_closed_tries(db, self.clock())
            await browser_sessions.drop_expired(db, self.clock())
        await update_journal(self.database, self.keys)
        await self._empty_wal()

    async def _empty_wal(self) -> None:
        """Most readers end within a moment. If a backup is being made, the next sweep does it."""
        for _ in range(_WAL_TRIES):
            async with self.database.write_once() as db:
                if await personal.empty_wal(db):
                    return
            await asyncio.sleep(_WAL_PAUSE)

    async def _games_of(self, user_id: int) -> list[Json]:
        """A few at a time, since years of games would hold up everyone else for seconds."""
        found: list[Json] = []
        while True:
            last = found[-1]["game_id"] if found else 0
            async with self.database.read() as db:
                rows = await personal.games_after(db, user_id, last, _GAMES_AT_ONCE)
            found += await self.jobs.run(_exported_games, rows)
            if len(rows) < _GAMES_AT_ONCE:
                return found

    async def _summary(self, user_id: int, tables: dict[str, list[Json]]) -> Json:
        streak, games = await self.streaks.of_player(user_id), tables["games"]
        finished = [game for game in games if game["outcome"] == Outcome.FINISHED]
        ranked_points: Counter[str] = Counter()
        for game in finished:
            ranked_points[game["kind"]] += game["points"] if game["ranked"] else 0
        return {
            "user": str(user_id),
            "games_opened": len(games),
            "games_finished": len(finished),
            "finished_by_level": Counter(game["level"] for game in finished),
            "ranked_points": ranked_points,
            "hints": sum(game["hints"] for game in games),
            "streak": streak.current,
            "best_streak": streak.best,
            "servers": sum(bool(member["server_id"]) for member in tables["members"]),
        }


def _exported_games(games: list[Json]) -> list[Json]:
    return [_exported(game) for game in games]


def _exported(game: Json) -> Json:
    """An export must be no free hint, and no look at the tiles to come."""
    series, kind = Series(game["series"]), KINDS[game["kind"]]
    puzzle = PuzzleRow(
        game["puzzle_id"], kind.name, series, game["level"], game["day"], game["body"]
    )
    loaded = kind.load(puzzle, game["state"], game["number"], Settings())
    reveal = game["outcome"] is not None and not is_sealed(game["mode"], game["closes_at"])
    state, body = kind.exported(puzzle, loaded, reveal=reveal)
    return {key: game[key] for key in _GAME_KEYS} | {"state": state, "puzzle": body}


def _with_text_ids(row: dict[str, Any]) -> Json:
    """JavaScript rounds numbers as large as Discord's ids, so each is given as text too."""
    return row | {f"{key}_text": str(row[key]) for key in _DISCORD_IDS if row.get(key)}
