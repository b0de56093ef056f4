"""Leaderboards, kept as running totals for each server, period and level."""

from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sa

from .database import Connection, insert
from .games import GameRow
from .tables import members, players, scores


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


async def add(db: Connection, tables: Iterable[Table], record: GameRow) -> None:
    totals = {
        "points": record.points,
        "solved": 1,
        "hints": record.hints,
        "seconds": record.seconds,
    }
    common = {"user_id": record.user_id, "finished_at": record.finished_at, **totals}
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


async def standings(
    db: Connection, table: Table, positions: range, user_id: int | None, *, share_ranks: bool
) -> list[Standing]:
    """The rows at `positions`, and that player's wherever it is. Hidden players take no place."""
    order = (scores.c.points.desc(), scores.c.finished_at, scores.c.user_id)
    position = sa.func.row_number().over(order_by=order)
    rank = sa.func.rank().over(order_by=order[0]) if share_ranks else position
    member = (members.c.server_id == scores.c.server_id) & (members.c.user_id == scores.c.user_id)
    ranked = (
        sa.select(rank.label("rank"), position.label("position"), sa.func.count().over())
        .add_columns(scores.c.user_id, members.c.name, scores.c.points, scores.c.solved)
        .add_columns(scores.c.hints, scores.c.seconds)
        .select_from(scores)
        .join(members, member)
        .join(players, players.c.user_id == scores.c.user_id)
        .where(*(scores.c[name] == value for name, value in table._asdict().items()))
        .where(~members.c.removed, ~players.c.hidden)
        .subquery()
    )
    wanted = ranked.c.position.between(positions.start, positions.stop - 1)
    query = sa.select(ranked).where(wanted | (ranked.c.user_id == user_id))
    return [Standing(*row) for row in await db.execute(query.order_by(ranked.c.position))]
