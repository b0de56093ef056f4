"""A division's table. Its cost depends on the division alone, however large the server."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from railtracks_bot.play.schedule.days import DAY, GRACE, Schedule, dates
from railtracks_bot.play.scoring.standings import OVERALL, Period
from railtracks_bot.store import league_scores, leagues
from railtracks_bot.store.database import Connection
from railtracks_bot.store.leagues import WEEK, LeagueRow
from railtracks_engine.messages import Text, tr

from .rules import BEST_DAYS, Move, Score, moves, ranks

_LINES = (
    tr("Main Line"),
    tr("Coast Line"),
    tr("Highland Line"),
    tr("Valley Line"),
    tr("Harbour Line"),
    tr("Forest Line"),
    tr("Lakeside Line"),
    tr("Meadow Line"),
)


def name_of(division: int) -> Text:
    if division <= len(_LINES):
        return _LINES[division - 1]
    return tr("Branch Line {number}", number=division - len(_LINES))


def sunday_of(week: date) -> date:
    return week + WEEK - DAY


def final_at(schedule: Schedule, week: date) -> datetime:
    """When the last game of the week that can score must have been finished."""
    return max(map(schedule.end_of, dates(week, sunday_of(week)))) + GRACE


class Row(NamedTuple):
    rank: int
    user_id: int
    name: str
    score: Score
    days: int
    """How many days make up the score."""
    move: Move
    """As the table stands or, once the week is settled, what happened."""


@dataclass(frozen=True)
class Division:
    week: date
    number: int
    out_of: int
    rows: tuple[Row, ...]
    """The best first. Hidden and removed members have none."""
    settled: bool

    @property
    def name(self) -> Text:
        return name_of(self.number)

    def row_of(self, user_id: int | None) -> Row | None:
        return next((row for row in self.rows if row.user_id == user_id), None)

    def next_place(self, own: Row) -> tuple[int, int] | None:
        """The rank above that row's, and the points that would reach it. None for the first."""
        ahead = [row for row in self.rows if row.rank < own.rank]
        if not ahead:
            return None
        rival = ahead[-1]
        wins_a_tie = own.score.beaten >= rival.score.beaten
        return rival.rank, rival.score.points - own.score.points + (not wins_a_tie)


async def week_scores(
    db: Connection, server_id: int, week: date, today: date, user_ids: Collection[int] | None = None
) -> tuple[dict[int, Score], dict[int, int]]:
    """By user, the scores of those who have one, and how many days make them up.

    A solve made where the date is ahead of `today` waits for its day.
    """
    days = [Period.TODAY.key(day) for day in dates(week, min(today, sunday_of(week)))]
    best = await league_scores.best_days(
        db, server_id, OVERALL, days, most=BEST_DAYS, user_ids=user_ids
    )
    beaten = await league_scores.beaten_in_sprints(db, server_id, week, sunday_of(week), user_ids)
    scores = {user: Score(points, beaten.get(user, 0)) for user, (points, _) in best.items()}
    return scores, {user: count for user, (_, count) in best.items()}


async def read_division(
    db: Connection, league: LeagueRow, week: date, number: int, today: date
) -> Division:
    server_id, settled = league.server_id, week < league.week
    names = await leagues.names_in(db, server_id, week, number)
    scored, days = await week_scores(db, server_id, week, today, names)
    scores = [scored.get(user_id, Score()) for user_id in names]
    if settled:
        out_of = await leagues.count_divisions(db, server_id, week)
        after = await leagues.divisions_of(db, server_id, week + WEEK, names)
        moved = [_move(number, after.get(user_id, number)) for user_id in names]
    else:
        out_of, moved = league.divisions, moves(scores, number, league.divisions, league.members)
    rows = [
        Row(rank, user_id, names[user_id], score, days.get(user_id, 0), move)
        for user_id, score, rank, move in zip(names, scores, ranks(scores), moved, strict=True)
    ]
    rows.sort(key=lambda row: (row.rank, row.name.casefold(), row.user_id))
    return Division(week, number, out_of, tuple(rows), settled)


def _move(before: int, after: int) -> Move:
    return Move((after > before) - (after < before))
