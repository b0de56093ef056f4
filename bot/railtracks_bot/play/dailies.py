"""What is published on a schedule: four levels and a Railz! deal a day, and the Express a week."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from enum import IntEnum
from typing import Any, NamedTuple

from railtracks_bot.store.puzzles import Series
from railtracks_engine.generator import EXPRESS_SIZE
from railtracks_engine.messages import Text, tr
from railtracks_engine.puzzle import Level


class Cadence(IntEnum):
    """Days from one puzzle to the next."""

    DAILY = 1
    WEEKLY = 7

    def first_day(self, day: date) -> date:
        """The date of the puzzle that is open on `day`. Weeks begin on Monday."""
        return day - timedelta(days=day.weekday() % self)


class Scale(NamedTuple):
    """Scores that were made under the same rules, and so share a leaderboard."""

    name: str
    """Sent in control ids. The scale in use has its daily's name."""
    table: str
    """Stored as the `level` of its scores."""
    label: Text


@dataclass(frozen=True)
class Daily:
    name: str
    """Stored as the `level` of its puzzles, tallies and channels, and sent in control ids."""
    kind: str
    label: Text
    emoji: str
    points: int | None
    """What a solve is worth. None where the game keeps a score of its own."""
    earlier: tuple[Scale, ...] = ()
    """Of the rules that new games no longer take, from number 1."""
    level: Level | None = None
    size: int | None = None
    """None for the level's usual size."""
    cadence: Cadence = Cadence.DAILY
    series: Series = Series.DAILY
    """Only the daily series is ranked."""

    @property
    def scales(self) -> tuple[Scale, ...]:
        """By the number of their rules, so the last is the one in use."""
        table = f"{self.name}-{len(self.earlier) + 1}" if self.earlier else self.name
        return (*self.earlier, Scale(self.name, table, self.label))

    def scale_of(self, stored: Mapping[str, Any]) -> Scale:
        """Of the game with that stored state. One that names no rules has the first."""
        return self.scales[int(stored.get("rules", 1)) - 1]


_FIRST_RAILZ = Scale("railz-first", "railz", tr("Railz!, first rules"))


DAILIES = {
    daily.name: daily
    for daily in (
        Daily("easy", "tracks", Level.EASY.label, "🟢", 100, level=Level.EASY),
        Daily("medium", "tracks", Level.MEDIUM.label, "🔵", 200, level=Level.MEDIUM),
        Daily("hard", "tracks", Level.HARD.label, "🟠", 300, level=Level.HARD),
        Daily("expert", "tracks", Level.EXPERT.label, "🟣", 500, level=Level.EXPERT),
        Daily("railz", "railz", "Railz!", "🎲", None, (_FIRST_RAILZ,)),
    )
}

EXPRESS = Daily(
    *("express", "tracks", tr("The Express"), "🚄", 0),
    level=Level.EXPERT,
    size=EXPRESS_SIZE,
    cadence=Cadence.WEEKLY,
    series=Series.EXPRESS,
)
SCHEDULED = {**DAILIES, EXPRESS.name: EXPRESS}

LEVELS = [daily.name for daily in DAILIES.values() if daily.points]
"""These share a scale of points. They make the overall leaderboard, and streaks."""
