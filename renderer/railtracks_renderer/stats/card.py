"""A player's record, and its words. It names nobody, so it is safe to share."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from railtracks_engine.messages import ENGLISH, Language, Text, duration, joined, tr, trn
from railtracks_renderer.tracks.words import ALT_TEXT_LIMIT, with_what_fits

WEEKS = 15


@dataclass(frozen=True)
class LevelStats:
    name: Text
    solved: int
    best_seconds: int | None
    median_seconds: int | None


@dataclass(frozen=True)
class RaceStats:
    level: Text
    entered: int
    won: int
    best_seconds: int | None


@dataclass(frozen=True)
class StatsCard:
    today: date
    solves: Mapping[date, int]
    """Ranked solves per day."""
    streak: int
    best_streak: int
    levels: tuple[LevelStats, ...]
    hints: Mapping[Text, int]
    """Presses by the label of the technique or pattern."""
    railz_games: int = 0
    railz_best: int = 0
    railz_mean: int = 0
    freezes: int = 0
    """Streak freezes in hand."""
    races: tuple[RaceStats, ...] = ()
    frozen: frozenset[date] = frozenset()
    """The missed days on which a freeze saved the streak."""
    expresses: int = 0
    """How many weeks' Express they have finished."""


def calendar_days(today: date) -> list[date]:
    """The days that the calendar shows: `WEEKS` weeks from a Monday, ending today."""
    count = 7 * (WEEKS - 1) + today.weekday() + 1
    return [today - timedelta(days=ago) for ago in reversed(range(count))]


def hints_used(card: StatsCard) -> list[tuple[Text, int]]:
    """Each kind of hint that was used, with its presses, the most pressed first."""
    used = ((label, presses) for label, presses in card.hints.items() if presses > 0)
    return sorted(used, key=lambda item: (-item[1], str(item[0])))


def stats_alt_text(card: StatsCard, language: Language = ENGLISH) -> str:
    opening = language.say(tr("Rail Tracks statistics."))
    return with_what_fits(opening, map(language.say, _sentences(card)), " ", ALT_TEXT_LIMIT)


def _sentences(card: StatsCard) -> Iterator[Text]:
    yield tr("Streak: {streak}, best {best}.", streak=card.streak, best=card.best_streak)
    if card.freezes:
        yield trn("{count} freeze in hand.", "{count} freezes in hand.", card.freezes)
    days = sum(card.solves.get(day, 0) > 0 for day in calendar_days(card.today))
    yield tr("Days with a ranked solve in the last {weeks} weeks: {days}.", weeks=WEEKS, days=days)
    if frozen := len(card.frozen.intersection(calendar_days(card.today))):
        yield tr("Days on which a freeze saved the streak: {days}.", days=frozen)
    for level in card.levels:
        median = level.median_seconds
        yield _figures(
            level.name,
            trn("{count} solved", "{count} solved", level.solved),
            _best_time(level.best_seconds),
            None if median is None else tr("median {time}", time=duration(median)),
        )
    if card.expresses:
        yield _figures(tr("The Express"), trn("{count} solved", "{count} solved", card.expresses))
    for races in card.races:
        yield _figures(
            joined(", ", tr("Races"), races.level),
            trn("{count} entered", "{count} entered", races.entered),
            trn("{count} won", "{count} won", races.won),
            _best_time(races.best_seconds),
        )
    used = [joined(" ", label, presses) for label, presses in hints_used(card)]
    yield _figures(tr("Hints"), *used) if used else tr("Hints: none.")
    if card.railz_games:
        yield _figures(
            "Railz!",
            trn("{count} played", "{count} played", card.railz_games),
            tr("best {score}", score=card.railz_best),
            tr("average {score}", score=card.railz_mean),
        )


def _figures(name: Text, *figures: Text | None) -> Text:
    return tr("{name}: {figures}.", name=name, figures=joined(", ", *figures))


def _best_time(seconds: int | None) -> Text | None:
    return None if seconds is None else tr("best {time}", time=duration(seconds))
