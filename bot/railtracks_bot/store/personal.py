"""Everything stored about one player: read whole, or erased."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from .database import Connection
from .games import Mode
from .puzzles import Series
from .rows import add_if_missing
from .tables import metadata
from .tables.games import game_players, games, puzzles
from .tables.league import role_holders
from .tables.members import spent_tries
from .tables.races import races

_PERSONAL = [table for table in metadata.tables.values() if "user_id" in table.c]
_WHICH = (puzzles.c.kind, puzzles.c.series, puzzles.c.level, puzzles.c.day)
_OF_PUZZLE = games.c.puzzle_id == puzzles.c.id


async def rows(db: Connection, user_id: int) -> dict[str, list[dict[str, Any]]]:
    """By table, but for their games."""
    queries: dict[str, sa.Select[*tuple[Any, ...]]] = {
        table.name: sa.select(table).where(table.c.user_id == user_id).order_by(*table.primary_key)
        for table in _PERSONAL
        if table is not game_players
    }
    opened = (races.c.id, races.c.server_id, races.c.level, races.c.opened_at, races.c.closes_at)
    queries["races_opened"] = sa.select(races.c.opener_id.label("user_id"), *opened).where(
        races.c.opener_id == user_id
    )
    queries["role_holders"] = role_holders.select().where(role_holders.c.holder_id == user_id)
    return {
        name: [dict(row) for row in (await db.execute(query)).mappings()]
        for name, query in queries.items()
    }


async def games_after(
    db: Connection, user_id: int, game_id: int, most: int
) -> list[dict[str, Any]]:
    """The next games that they play in, each with their number in it, and its puzzle."""
    query = (
        sa.select(game_players, games, *_WHICH, puzzles.c.body)
        .select_from(game_players)
        .join(games, games.c.id == game_players.c.game_id)
        .join(puzzles, _OF_PUZZLE)
        .where(game_players.c.user_id == user_id, game_players.c.game_id > game_id)
        .order_by(game_players.c.game_id)
    )
    return [dict(row) for row in (await db.execute(query.limit(most))).mappings()]


async def first_tries(db: Connection, user_id: int) -> Sequence[sa.Row[*tuple[Any, ...]]]:
    """The player's solo games and race entries, without their moves."""
    game = games.c
    query = sa.select(*_WHICH, game.puzzle_id, game.outcome, game.ranked, game.points).add_columns(
        game.mode,
        game.closes_at,
        game.played_ms,
        game.hints.label("hint_count"),
        game.state["hints"].label("hints"),
        game.state["rules"].label("rules"),
    )
    theirs = (game.owner_id == user_id) & game.mode.in_([Mode.SOLO, Mode.RACE])
    return (await db.execute(query.where(_OF_PUZZLE, theirs))).all()


async def erase(db: Connection, user_id: int, keep: Mapping[str, datetime]) -> None:
    """`keep` gives the hashes of spent tries, and when each may go."""
    for digest, closes_at in keep.items():
        await add_if_missing(db, spent_tries, digest=digest, closes_at=closes_at)
    theirs = games.c.owner_id == user_id
    pasted = sa.select(puzzles.c.id).where(_OF_PUZZLE, theirs, puzzles.c.series == Series.CUSTOM)
    pasted_ids = list(await db.scalars(pasted))
    # What others play in too stays, and no longer says who opened it.
    await db.execute(
        games.update().where(theirs, games.c.mode == Mode.SHARED).values(owner_id=None)
    )
    await db.execute(races.update().where(races.c.opener_id == user_id).values(opener_id=None))
    await db.execute(games.delete().where(theirs))
    unplayed = ~sa.exists().where(_OF_PUZZLE)
    await db.execute(puzzles.delete().where(puzzles.c.id.in_(pasted_ids), unplayed))
    for table in _PERSONAL:
        await db.execute(table.delete().where(table.c.user_id == user_id))


async def drop_closed_tries(db: Connection, now: datetime) -> None:
    await db.execute(spent_tries.delete().where(spent_tries.c.closes_at <= now))


async def everyone(db: Connection) -> list[int]:
    """The id of each player of whom anything is stored."""
    return list(await db.scalars(sa.union(*(sa.select(table.c.user_id) for table in _PERSONAL))))


async def empty_wal(db: Connection) -> bool:
    """Empties SQLite's -wal file, which keeps old copies of pages. False if a reader is using it.

    It does not wait for readers, since no other write could go on meanwhile.
    """
    if db.dialect.name != "sqlite":
        return True
    usual = (await db.exec_driver_sql("PRAGMA busy_timeout")).scalar()
    await db.exec_driver_sql("PRAGMA busy_timeout=0")
    try:
        return not (await db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")).scalar()
    finally:
        await db.exec_driver_sql(f"PRAGMA busy_timeout={usual}")
