"""What is published each day: the four levels of Rail Tracks, and a deal of Railz!"""

from dataclasses import dataclass

from railtracks_engine.messages import Text
from railtracks_engine.puzzle import Level


@dataclass(frozen=True)
class Daily:
    name: str
    """Stored as the `level` of its puzzles, scores and channels, and sent in control ids."""
    kind: str
    label: Text
    emoji: str
    points: int | None
    """What a solve is worth. None where the game keeps a score of its own."""


DAILIES = {
    daily.name: daily
    for daily in (
        Daily("easy", "tracks", Level.EASY.label, "🟢", 100),
        Daily("medium", "tracks", Level.MEDIUM.label, "🔵", 200),
        Daily("hard", "tracks", Level.HARD.label, "🟠", 300),
        Daily("expert", "tracks", Level.EXPERT.label, "🟣", 500),
        Daily("railz", "railz", "Railz!", "🎲", None),
    )
}

LEVELS = [daily.name for daily in DAILIES.values() if daily.points]
"""These share a scale of points. They make the overall leaderboard, and streaks."""
