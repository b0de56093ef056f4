"""A player's own figures, from their first tries at everything but the lessons."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date

from railtracks_bot.play.dailies import LEVELS
from railtracks_bot.store import personal
from railtracks_bot.store.database import Database
from railtracks_bot.store.games import Outcome
from railtracks_bot.store.puzzles import Series


@dataclass
class Stats:
    ranked_solves: Counter[date] = field(default_factory=Counter)
    seconds: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    """The time of each solve, by level."""
    points: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    """Of each finished daily, by its name."""
    hints: Counter[str] = field(default_factory=Counter)
    """Presses, by technique."""


async def stats_of(database: Database, user_id: int) -> Stats:
    async with database.read() as db:
        games = await personal.first_tries(db, user_id)
    stats = Stats()
    for game in games:
        if game.series == Series.LESSON:
            continue
        stats.hints.update(game.hints or {})
        if game.outcome != Outcome.FINISHED:
            continue
        stats.seconds[game.level].append(game.played_ms // 1000)
        if game.series == Series.DAILY:
            stats.points[game.level].append(game.points)
        if game.ranked and game.level in LEVELS:
            stats.ranked_solves[game.day] += 1
    return stats
