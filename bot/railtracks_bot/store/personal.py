"""Everything stored about one player: read whole, or erased."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from .database import Connection, insert
from .puzzles import Series
from .tables import games, members, players, puzzles, scores, spent_tries

PERSONAL = (players, members, games, scores)

_PLAYED = sa.join(games, puzzles, games.c.puzzle_id == puzzles.c.id)
_WHICH = (puzzles.c.series, puzzles.c.level, puzzles.c.day)


async def rows(db: Connection, user_id: int) -> dict[str, list[dict[str, Any]]]:
    """By table. Each game comes with its puzzle."""
    found = {}
    for table in PERSONAL:
        query: sa.Select[*tuple[Any, ...]] = (
            sa.select(table).where(table.c.user_id == user_id).order_by(*table.primary_key)
        )
        if table is games:
            query = query.add_columns(*_WHICH, puzzles.c.body).select_from(_PLAYED)
        found[table.name] = [dict(row) for row in (await db.execute(query)).mappings()]
    return found


async def summaries(db: Connection, user_id: int) -> Sequence[sa.Row[*tuple[Any, ...]]]:
    """The player's games without their moves."""
    game = games.c
    query = sa.select(*_WHICH, game.puzzle_id, game.outcome, game.ranked, game.points).add_columns(
        game.started_at, game.finished_at, game.state["hints"].label("hints")
    )
    return (await db.execute(query.select_from(_PLAYED).where(game.user_id == user_id))).all()


async def erase(db: Connection, user_id: int, keep: Mapping[str, datetime]) -> None:
    """`keep` gives the hashes of spent tries, and when each may go."""
    for digest, closes_at in keep.items():
        statement = insert(db, spent_tries).values(digest=digest, closes_at=closes_at)
        await db.execute(statement.on_conflict_do_nothing())
    theirs = sa.select(games.c.puzzle_id).where(games.c.user_id == user_id)
    pasted = sa.select(puzzles.c.id).where(
        puzzles.c.series == Series.CUSTOM, puzzles.c.id.in_(theirs)
    )
    if pasted_ids := list(await db.scalars(pasted)):
        others = sa.select(games.c.puzzle_id).where(
            games.c.user_id != user_id, games.c.puzzle_id.in_(pasted_ids)
        )
        await db.execute(
            puzzles.delete().where(puzzles.c.id.in_(pasted_ids), puzzles.c.id.not_in(others))
        )
    for table in PERSONAL:
        await db.execute(table.delete().where(table.c.user_id == user_id))


async def drop_closed_tries(db: Connection, now: datetime) -> None:
    await db.execute(spent_tries.delete().where(spent_tries.c.closes_at <= now))
