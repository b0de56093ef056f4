"""Leaderboards, kept as running totals, and how many have solved each daily in each server."""

from collections.abc import Collection, Iterable
from datetime import date
from typing import Any, NamedTuple

import sqlalchemy as sa

from .database import Connection, insert
from .games import GameRow
from .members import IS_LISTED
from .tables.members import members
from .tables.players import players
from .tables.scores import scores, tallies

_TOTALS = ("points", "solved", "hints", "seconds")
_SERVER = sa.bindparam("server_id", type_=sa.BigInteger)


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


class Totals(NamedTuple):
    points: int = 0
    solved: int = 0
    hints: int = 0


async def totals_of(db: Connection, table: Table, user_id: int) -> Totals:
    query = sa.select(*(scores.c[name] for name in Totals._fields))
    row = (await db.execute(query.filter_by(**table._asdict(), user_id=user_id))).first()
    return Totals(*row or ())


async def add(db: Connection, tables: Iterable[Table], game: GameRow) -> None:
    totals = dict(zip(_TOTALS, (game.points, 1, game.hints, game.seconds), strict=True))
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


def ranked(totals: sa.Subquery) -> sa.Select[*tuple[Any, ...]]:
    """Turns each member's totals into `Standing` rows. `wanted` gives its parameters."""
    best = totals.c.points.desc()
    member = (members.c.server_id == _SERVER) & (members.c.user_id == totals.c.user_id)
    position = sa.func.row_number().over(order_by=(best, members.c.name, totals.c.user_id))
    rows = (
        sa.select(sa.func.rank().over(order_by=best), position.label("position"))
        .add_columns(sa.func.count().over(), totals.c.user_id, members.c.name)
        .add_columns(*(totals.c[name] for name in _TOTALS))
        .select_from(totals)
        .join(members, member)
        .join(players, players.c.user_id == totals.c.user_id)
        .where(IS_LISTED)
        .subquery()
    )
    on_page = rows.c.position.between(sa.bindparam("first"), sa.bindparam("last"))
    shown = on_page | (rows.c.user_id == sa.bindparam("user"))
    return sa.select(rows).where(shown).order_by(rows.c.position)


def _points() -> sa.Subquery:
    here = (scores.c.server_id == _SERVER) & (scores.c.level == sa.bindparam("level"))
    less = (
        sa.select(scores.c.user_id, *(sa.func.sum(scores.c[name]).label(name) for name in _TOTALS))
        .where(here, scores.c.period.in_(sa.bindparam("less", expanding=True)))
        .group_by(scores.c.user_id)
        .subquery()
    )
    left = {name: scores.c[name] - sa.func.coalesce(less.c[name], 0) for name in _TOTALS}
    return (
        sa.select(scores.c.user_id, *(total.label(name) for name, total in left.items()))
        .outerjoin(less, less.c.user_id == scores.c.user_id)
        .where(here, scores.c.period == sa.bindparam("period"), left["solved"] > 0)
        .subquery()
    )


# Building one of these takes longer than running it.
_BY_POINTS = ranked(_points())


async def standings(
    db: Connection, table: Table, positions: range, user_id: int | None, less: Collection[str] = ()
) -> list[Standing]:
    """The rows at `positions`, and that player's wherever it is. Hidden players take no place.

    `less` names shorter periods, inside the table's, whose scores are left out.
    """
    values = table._asdict() | wanted(positions, user_id) | {"less": list(less)}
    return [Standing(*row) for row in await db.execute(_BY_POINTS, values)]


def wanted(positions: range, user_id: int | None) -> dict[str, Any]:
    return {"first": positions.start, "last": positions.stop - 1, "user": user_id}


async def add_to_tallies(db: Connection, server_ids: list[int], day: date, level: str) -> None:
    await db.execute(
        insert(db, tallies).on_conflict_do_update(
            index_elements=list(tallies.primary_key), set_={"solved": tallies.c.solved + 1}
        ),
        [{"server_id": each, "day": day, "level": level, "solved": 1} for each in server_ids],
    )


_TALLIES = sa.select(tallies.c.day, tallies.c.level, tallies.c.solved).where(
    tallies.c.server_id == _SERVER,
    tallies.c.day.between(sa.bindparam("first"), sa.bindparam("last")),
)


async def tallies_between(
    db: Connection, server_id: int, first: date, last: date
) -> dict[tuple[date, str], int]:
    rows = (
        await db.execute(_TALLIES, {"server_id": server_id, "first": first, "last": last})
    ).all()
    return {(day, level): solved for day, level, solved in rows}


async def days_solved(db: Connection, server_id: int, before: date, levels: list[str]) -> set[date]:
    query = sa.select(tallies.c.day).where(
        tallies.c.server_id == server_id, tallies.c.day < before, tallies.c.level.in_(levels)
    )
    return set(await db.scalars(query.distinct()))
