"""What a game has because a channel shares it: who may be named on it, and who moved last."""

from datetime import date, datetime
from typing import NamedTuple

import sqlalchemy as sa

from .database import Connection
from .games import COLUMNS, GameRow
from .members import LISTED, is_listed
from .tables.games import game_players, games, shared_boards


class SharedBoard(NamedTuple):
    game_id: int
    server_id: int
    day: date | None
    joined: int
    last_mover: int | None


async def add(db: Connection, board: SharedBoard) -> None:
    await db.execute(shared_boards.insert().values(board._asdict()))


async def drop(db: Connection, game_id: int) -> None:
    await db.execute(shared_boards.delete().where(shared_boards.c.game_id == game_id))


async def by_game(db: Connection, game_id: int, *, lock: bool = False) -> SharedBoard | None:
    query = shared_boards.select().where(shared_boards.c.game_id == game_id)
    row = (await db.execute(query.with_for_update() if lock else query)).first()
    return None if row is None else SharedBoard(*row)


async def of_day(db: Connection, server_id: int, day: date) -> int | None:
    """The id of the game that that date's post offered."""
    this = (shared_boards.c.server_id == server_id) & (shared_boards.c.day == day)
    game_id: int | None = await db.scalar(sa.select(shared_boards.c.game_id).where(this))
    return game_id


async def open_in(db: Connection, server_id: int, now: datetime) -> list[GameRow]:
    query = (
        sa.select(*COLUMNS)
        .join(shared_boards, shared_boards.c.game_id == games.c.id)
        .where(shared_boards.c.server_id == server_id, games.c.outcome.is_(None))
    )
    rows = await db.execute(query.where(games.c.closes_at > now).order_by(games.c.id))
    return [GameRow(*row) for row in rows]


async def has_player(db: Connection, game_id: int, user_id: int) -> bool:
    this = (game_players.c.game_id == game_id) & (game_players.c.user_id == user_id)
    return bool(await db.scalar(sa.select(sa.exists().where(this))))


async def note_joined(db: Connection, board: SharedBoard) -> None:
    this = shared_boards.c.game_id == board.game_id
    await db.execute(shared_boards.update().where(this).values(joined=board.joined + 1))


async def note_move(db: Connection, game_id: int, number: int | None) -> None:
    this = shared_boards.c.game_id == game_id
    await db.execute(shared_boards.update().where(this).values(last_mover=number))


async def names(db: Connection, game_id: int) -> dict[int, str]:
    """By player number. Hidden, removed and forgotten players are left out."""
    query = sa.select(game_players.c.number, LISTED.c.name).where(
        (game_players.c.game_id == game_id) & (shared_boards.c.game_id == game_id),
        is_listed(shared_boards.c.server_id, game_players.c.user_id),
    )
    return dict((await db.execute(query.order_by(game_players.c.number))).all())
