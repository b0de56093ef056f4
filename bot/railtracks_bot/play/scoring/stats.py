"""A player's own figures, from all their games but the lessons."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date

from railtracks_bot.play.puzzles.pool import RAILZ
from railtracks_bot.store import personal
from railtracks_bot.store.database import Database
from railtracks_bot.store.games import Outcome
from railtracks_bot.store.puzzles import Series


@dataclass
class Stats:
    ranked_solves: Counter[date] = field(default_factory=Counter)
    seconds: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    """The time of each solve, by level."""
    hints: Counter[str] = field(default_factory=Counter)
    """Presses, by technique."""
    railz_scores: list[int] = field(default_factory=list)


async def stats_of(database: Database, user_id: int) -> Stats:
    async with database.read() as db:
        games = await personal.summaries(db, user_id)
    stats = Stats()
    for game in games:
        if game.series == Series.LESSON:
            continue
        stats.hints.update(game.hints or {})
        if game.outcome != Outcome.FINISHED:
            continue
        if game.level == RAILZ:
            stats.railz_scores.append(game.points)
            continue
        stats.seconds[game.level].append(int((game.finished_at - game.started_at).total_seconds()))
        if game.ranked:
            stats.ranked_solves[game.day] += 1
    return stats
