"""The records of a player's moves, for comparing their earlier games with their later ones."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from .database import Connection
from .games import Mode, Outcome
from .puzzles import Series
from .tables.games import games, puzzles


class Recorded(NamedTuple):
    game_id: int
    puzzle_id: int
    record: str


async def first_and_latest(
    db: Connection, user_id: int, levels: Collection[str], most: int
) -> list[Recorded]:
    """Of their solved first tries that have a record, `most` from each end, the oldest first."""
    game, record = games.c, games.c.state["record"].as_string()
    query = (
        sa.select(game.id, game.puzzle_id, record)
        .join_from(games, puzzles, puzzles.c.id == game.puzzle_id)
        .where(game.owner_id == user_id, game.mode.in_([Mode.SOLO, Mode.RACE]))
        .where(game.outcome == Outcome.FINISHED, record.is_not(None))
        .where(puzzles.c.level.in_(levels), puzzles.c.series != Series.LESSON)
        .limit(most)
    )
    first = (await db.execute(query.order_by(game.finished_at, game.id))).all()
    latest = (await db.execute(query.order_by(game.finished_at.desc(), game.id.desc()))).all()
    return [Recorded(*row) for row in dict.fromkeys([*first, *reversed(latest)])]
