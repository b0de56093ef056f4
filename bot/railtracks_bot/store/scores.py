"""Leaderboards, kept as running totals, and how many have solved each daily in each server."""

from collections.abc import Collection, Iterable
from datetime import date
from typing import Any, NamedTuple

import sqlalchemy as sa

from .database import Connection
from .games import GameRow
from .members import LISTED, is_listed
from .rows import insert
from .tables.scores import scores, tallies

TOTALS = ("points", "solved", "hints", "seconds")


class Table(NamedTuple):
    """Which leaderboard."""

    server_id: int
    period: str
    level: str


class Standing(NamedTuple):
    rank: int
    position: int
    """From 1, without ties: where the row is in the list."""
    among: int
    user_id: int
    name: str
    points: int
    solved: int
    hints: int
    seconds: int


class Wanted(NamedTuple):
    """The rows to read: those at `positions`, and that player's wherever it is."""

    positions: range = range(1, 2**31)
    user_id: int | None = None


class Totals(NamedTuple):
    points: int = 0
    solved: int = 0
    hints: int = 0


async def totals_of(db: Connection, table: Table, user_id: int) -> Totals:
    query = sa.select(*(scores.c[name] for name in Totals._fields))
    row = (await db.execute(query.filter_by(**table._asdict(), user_id=user_id))).first()
    return Totals(*row or ())


async def add(db: Connection, tables: Iterable[Table], game: GameRow) -> None:
    totals = dict(zip(TOTALS, (game.points, 1, game.hints, game.seconds), strict=True))
    common = {"user_id": game.owner_id, "finished_at": game.finished_at, **totals}
    statement = insert(db, scores)
    new, old = statement.excluded, scores.c
    latest = sa.case((new.finished_at > old.finished_at, new.finished_at), else_=old.finished_at)
    await db.execute(
        statement.on_conflict_do_update(
            index_elements=list(scores.primary_key),
            set_={"finished_at": latest, **{name: old[name] + new[name] for name in totals}},
        ),
        [table._asdict() | common for table in tables],
    )


async def servers_with(db: Connection, user_id: int, period: str, level: str) -> list[int]:
    """The servers in which the player is on that leaderboard."""
    query = sa.select(scores.c.server_id).where(
        scores.c.user_id == user_id, scores.c.period == period, scores.c.level == level
    )
    return list(await db.scalars(query.order_by(scores.c.server_id)))


async def ranked(
    db: Connection, server_id: int, by_user: sa.Select[*tuple[Any, ...]], wanted: Wanted
) -> list[Standing]:
    """`by_user` gives a `user_id` and the `TOTALS`. Hidden and removed members take no place."""
    totals = by_user.subquery()
    best = totals.c.points.desc()
    position = sa.func.row_number().over(order_by=(best, LISTED.c.name, totals.c.user_id))
    rows = (
        sa.select(sa.func.rank().over(order_by=best), position.label("position"))
        .add_columns(sa.func.count().over(), totals.c.user_id, LISTED.c.name)
        .add_columns(*(totals.c[name] for name in TOTALS))
        .join_from(totals, LISTED, is_listed(server_id, totals.c.user_id))
        .subquery()
    )
    on_page = rows.c.position.between(wanted.positions[0], wanted.positions[-1])
    query = sa.select(rows).where(on_page | (rows.c.user_id == wanted.user_id))
    return [Standing(*row) for row in await db.execute(query.order_by(rows.c.position))]


def summed(*conditions: sa.ColumnElement[bool]) -> sa.Select[*tuple[Any, ...]]:
    sums = (sa.func.sum(scores.c[name]).label(name) for name in TOTALS)
    return sa.select(scores.c.user_id, *sums).where(*conditions).group_by(scores.c.user_id)


async def standings(
    db: Connection, table: Table, wanted: Wanted, less: Collection[str] = ()
) -> list[Standing]:
    """`less` names shorter periods, inside the table's, whose scores are left out."""
    here = (scores.c.server_id == table.server_id) & (scores.c.level == table.level)
    out = summed(here, scores.c.period.in_(less)).subquery()
    left = {name: scores.c[name] - sa.func.coalesce(out.c[name], 0) for name in TOTALS}
    totals = (
        sa.select(scores.c.user_id, *(total.label(name) for name, total in left.items()))
        .outerjoin(out, out.c.user_id == scores.c.user_id)
        .where(here, scores.c.period == table.period, left["solved"] > 0)
    )
    return await ranked(db, table.server_id, totals, wanted)


async def add_to_tallies(db: Connection, server_ids: list[int], day: date, level: str) -> None:
    await db.execute(
        insert(db, tallies).on_conflict_do_update(
            index_elements=list(tallies.primary_key), set_={"solved": tallies.c.solved + 1}
        ),
        [{"server_id": each, "day": day, "level": level, "solved": 1} for each in server_ids],
    )


async def tallies_between(
    db: Connection, server_id: int, first: date, last: date
) -> dict[tuple[date, str], int]:
    query = tallies.select().where(
        tallies.c.server_id == server_id, tallies.c.day.between(first, last)
    )
    return {(row.day, row.level): row.solved for row in await db.execute(query)}


async def days_solved(db: Connection, server_id: int, before: date, levels: list[str]) -> set[date]:
    query = sa.select(tallies.c.day).where(
        tallies.c.server_id == server_id, tallies.c.day < before, tallies.c.level.in_(levels)
    )
    return set(await db.scalars(query.distinct()))
