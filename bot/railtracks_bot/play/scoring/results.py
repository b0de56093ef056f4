"""What a finished game came to, for either game and either front end."""

from dataclasses import dataclass

from railtracks_bot.play.games.service import LoadedGame
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.puzzles.pool import RAILZ
from railtracks_bot.store.puzzles import Series
from railtracks_bot.store.scores import Standing
from railtracks_engine.puzzle import Level

from .standings import Period


@dataclass(frozen=True)
class Result:
    streak: int
    standing: Standing | None
    """On this puzzle's leaderboard in the visitor's server."""
    next_level: Level | None
    """Of the same date, and still to be finished."""


async def result_of(play: Play, visitor: Visitor, seat: LoadedGame) -> Result:
    entry, user_id = seat.entry, visitor.user_id
    if entry.series is not Series.DAILY or entry.day is None:
        return Result(0, None, None)
    streak = await play.streaks.of_player(user_id, visitor.server_id)
    leaderboard = await play.standings.leaderboard(
        visitor.server_id, Period.TODAY, entry.day, entry.level, user_id=user_id
    )
    played = (await play.games.played(user_id, entry.day, entry.day)).get(entry.day, {})
    levels = list(Level)
    after = 0 if entry.level == RAILZ else levels.index(Level(entry.level))
    left = [
        level
        for level in levels[after:] + levels[:after]
        if level not in played or played[level].outcome is None
    ]
    return Result(streak.current, leaderboard.own, left[0] if left else None)
