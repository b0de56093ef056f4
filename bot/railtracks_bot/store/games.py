"""One row for each player's game of a puzzle. What `state` holds is that game's own business."""

from dataclasses import dataclass, field, fields
from datetime import date, datetime
from enum import StrEnum
from typing import Any, NamedTuple, get_args

import sqlalchemy as sa

from .database import Connection, Database, insert
from .players import SETTINGS, Settings, Slot
from .puzzles import Series
from .tables import games, members, players, puzzles, spent_tries


class Outcome(StrEnum):
    FINISHED = "finished"
    GAVE_UP = "gave-up"


@dataclass(frozen=True)
class GameRow:
    user_id: int
    puzzle_id: int
    started_at: datetime
    version: int = 0
    """Rises with each save, so that two processes cannot overwrite each other."""
    state: dict[str, Any] = field(default_factory=dict)
    tickets: list[list[Any]] = field(default_factory=list)
    """The last request applied from each recent browser tab: [tab, number]."""
    finished_at: datetime | None = None
    outcome: str | None = None
    points: int = 0
    hints: int = 0
    second_try: bool = False
    """The player had opened this puzzle before `forget`, so it cannot score."""
    ranked: bool = False
    """In at least one server, or by UTC outside them."""

    @property
    def seconds(self) -> int:
        """From opening to finishing; 0 while in play."""
        return max(
            0, int(((self.finished_at or self.started_at) - self.started_at).total_seconds())
        )


class Found(NamedTuple):
    record: GameRow
    settings: Settings
    name_here: str | None
    """None if the player has not used the bot in this server."""
    last_opened: bool


_RECORD = [games.c[column.name] for column in fields(GameRow)]
_DAILY = (games.c.puzzle_id == puzzles.c.id) & (puzzles.c.series == Series.DAILY)


def _finder(slot: Slot) -> sa.Select[*tuple[Any, ...]]:
    wanted = sa.func.coalesce(sa.bindparam("puzzle", type_=sa.Integer), players.c[slot])
    here = (members.c.user_id == players.c.user_id) & (
        members.c.server_id == sa.bindparam("server")
    )
    return (
        sa.select(*_RECORD, *SETTINGS, members.c.name, players.c[slot])
        .select_from(players)
        .join(games, (games.c.user_id == players.c.user_id) & (games.c.puzzle_id == wanted))
        .outerjoin(members, here)
        .where(players.c.user_id == sa.bindparam("user"))
    )


# Every move runs these two, so they are built once.
_FIND = {slot: _finder(slot) for slot in get_args(Slot)}
_SAVE = games.update().where(
    games.c.user_id == sa.bindparam("user"),
    games.c.puzzle_id == sa.bindparam("puzzle"),
    games.c.version == sa.bindparam("was"),
)


async def find(
    database: Database, user_id: int, server_id: int, slot: Slot, puzzle_id: int | None
) -> Found | None:
    """The game of that puzzle or, given None, the one last opened."""
    values = {"user": user_id, "server": server_id, "puzzle": puzzle_id}
    if not (rows := await database.quick_rows(_FIND[slot], values)):
        return None
    (row,) = rows
    record, settings = GameRow(*row[: len(_RECORD)]), Settings(*row[len(_RECORD) : -2])
    return Found(record, settings, row[-2], row[-1] == record.puzzle_id)


async def start(db: Connection, record: GameRow) -> None:
    await db.execute(insert(db, games).values(vars(record)).on_conflict_do_nothing())


async def save(db: Connection | Database, record: GameRow) -> bool:
    """Stores the next version. False if someone else has stored one since this was read."""
    values = dict(vars(record), was=record.version - 1)
    values["user"], values["puzzle"] = values.pop("user_id"), values.pop("puzzle_id")
    if isinstance(db, Database):
        return await db.quick_change(_SAVE, values) == 1
    return (await db.execute(_SAVE, values)).rowcount == 1


async def any_finished(db: Connection, user_id: int) -> bool:
    finished = sa.exists().where(games.c.user_id == user_id, games.c.outcome.is_not(None))
    return bool(await db.scalar(sa.select(finished)))


async def dailies(
    db: Connection, user_id: int, first: date, last: date
) -> list[tuple[date, str, GameRow]]:
    """The player's daily games between two dates, each with its date and level."""
    query = sa.select(puzzles.c.day, puzzles.c.level, *_RECORD).where(
        _DAILY, games.c.user_id == user_id, puzzles.c.day.between(first, last)
    )
    return [(row[0], row[1], GameRow(*row[2:])) for row in await db.execute(query)]


async def ranked_days(db: Connection, user_id: int, levels: list[str]) -> set[date]:
    query = sa.select(puzzles.c.day).where(
        _DAILY, games.c.user_id == user_id, games.c.ranked, puzzles.c.level.in_(levels)
    )
    return set(await db.scalars(query))


async def mark_ranked(db: Connection, record: GameRow) -> None:
    this = (games.c.user_id == record.user_id) & (games.c.puzzle_id == record.puzzle_id)
    await db.execute(games.update().where(this).values(ranked=True))


async def try_is_spent(db: Connection, digest: str) -> bool:
    return bool(await db.scalar(sa.select(sa.exists().where(spent_tries.c.digest == digest))))
