"""A player's own figures, from their first tries at everything but the lessons."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date

from railtracks_bot.play.dailies import DAILIES, LEVELS
from railtracks_bot.store import personal, races
from railtracks_bot.store.database import Database
from railtracks_bot.store.games import Mode, Outcome
from railtracks_bot.store.puzzles import Series

from .ratings import race_ms


@dataclass
class Stats:
    ranked_solves: Counter[date] = field(default_factory=Counter)
    seconds: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    """The time of each solve, by level."""
    points: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    """Of each finished daily, by the name of its scale."""
    hints: Counter[str] = field(default_factory=Counter)
    """Presses, by pattern or else technique."""
    races: Counter[str] = field(default_factory=Counter)
    race_wins: Counter[str] = field(default_factory=Counter)
    race_seconds: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    """All three by level. The times are of those finished, with their hints added."""


async def stats_of(database: Database, user_id: int) -> Stats:
    async with database.read() as db:
        games = await personal.first_tries(db, user_id)
        stats = Stats(race_wins=await races.wins_of(db, user_id))
    for game in games:
        if game.series == Series.LESSON:
            continue
        stats.hints.update(game.hints or {})
        stats.races[game.level] += game.mode == Mode.RACE
        if game.outcome != Outcome.FINISHED:
            continue
        if game.mode == Mode.RACE:
            stats.race_seconds[game.level].append(race_ms(game.played_ms, game.hint_count) // 1000)
            continue
        stats.seconds[game.level].append(game.played_ms // 1000)
        if game.series == Series.DAILY:
            scale = DAILIES[game.level].scale_of({"rules": game.rules or 1})
            stats.points[scale.name].append(game.points)
        if game.ranked and game.level in LEVELS:
            stats.ranked_solves[game.day] += 1
    return stats
