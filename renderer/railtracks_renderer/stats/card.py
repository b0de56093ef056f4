"""A player's record, and its words. It names nobody, so it is safe to share."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from railtracks_renderer.tracks.words import ALT_TEXT_LIMIT, with_what_fits

WEEKS = 15


@dataclass(frozen=True)
class LevelStats:
    name: str
    solved: int
    best_seconds: int | None
    median_seconds: int | None


@dataclass(frozen=True)
class StatsCard:
    today: date
    solves: Mapping[date, int]
    """Ranked solves per day."""
    streak: int
    best_streak: int
    levels: tuple[LevelStats, ...]
    hints: Mapping[str, int]
    """Presses by the label of the technique."""
    railz_games: int = 0
    railz_best: int = 0
    railz_mean: int = 0


def calendar_days(today: date) -> list[date]:
    """From a Monday, fifteen weeks ago counting this one, to today."""
    count = 7 * (WEEKS - 1) + today.weekday() + 1
    return [today - timedelta(days=ago) for ago in reversed(range(count))]


def hints_used(card: StatsCard) -> list[tuple[str, int]]:
    """The most pressed first."""
    used = ((label, presses) for label, presses in card.hints.items() if presses > 0)
    return sorted(used, key=lambda item: (-item[1], item[0]))


def duration(seconds: int | None) -> str:
    """Such as `4:07`, `1h 05m` or `3d 2h`."""
    if seconds is None:
        return "–"
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    if days:
        return f"{days}d {hours}h"
    return f"{hours}h {minutes:02}m" if hours else f"{minutes}:{seconds:02}"


def stats_alt_text(card: StatsCard) -> str:
    days = sum(card.solves.get(day, 0) > 0 for day in calendar_days(card.today))
    opening = (
        f"Rail Tracks statistics. Streak: {card.streak:,}, best {card.best_streak:,}. "
        f"Days with a ranked solve in the last {WEEKS} weeks: {days}."
    )
    return with_what_fits(opening, _details(card), " ", ALT_TEXT_LIMIT)


def _details(card: StatsCard) -> Iterator[str]:
    for level in card.levels:
        times = (("best", level.best_seconds), ("median", level.median_seconds))
        said = "".join(f", {what} {duration(time)}" for what, time in times if time is not None)
        yield f"{level.name}: {level.solved:,} solved{said}."
    used = ", ".join(f"{label} {presses:,}" for label, presses in hints_used(card))
    yield f"Hints: {used or 'none'}."
    if card.railz_games:
        yield (
            f"Railz!: {card.railz_games:,} played, best {card.railz_best:,}, "
            f"average {card.railz_mean:,}."
        )
