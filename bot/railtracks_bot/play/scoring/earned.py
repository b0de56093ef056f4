"""The one best thing that can truly be said of a solve."""

from collections.abc import Mapping

from railtracks_bot.play.dailies import DAILIES
from railtracks_bot.store.history import OwnRecord
from railtracks_engine.messages import Text, duration, tr, trn

SMALLEST_FIELD = 4
"""With fewer others, "faster than most" would mean little and give their times away."""


def is_milestone(solved: int) -> bool:
    return solved in (10, 25, 50) or (solved > 0 and solved % 100 == 0)


def earned_line(
    level: str, seconds: int, hints: int, before: Mapping[str, OwnRecord], field: tuple[int, int]
) -> Text | None:
    """The rarest feat comes first, and an ordinary solve earns nothing.

    `before` holds the player's earlier solves by level. `field` is how many others have solved the
    puzzle in this server, and how many of those were slower.
    """
    name, record = DAILIES[level].label, before.get(level)
    total = 1 + sum(each.solved for each in before.values())
    others, beaten = field
    if total == 1:
        return tr("Your first solve. Welcome aboard!")
    if not hints and (record is None or record.fewest_hints):
        return tr("Your first {level} without hints!", level=name)
    if record is None:
        return tr("Your first {level}!", level=name)
    if seconds < record.best_seconds:
        return tr("A personal best! It was {time}.", time=duration(record.best_seconds))
    if is_milestone(total):
        return trn("That makes {count} puzzle solved!", "That makes {count} puzzles solved!", total)
    if others >= SMALLEST_FIELD and 2 * beaten > others:
        return tr("Faster than {beaten} of the {others} others here.", beaten=beaten, others=others)
    return None
