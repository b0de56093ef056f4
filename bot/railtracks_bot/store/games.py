"""Games, and who plays in each. What `state` holds is the business of that kind of game."""

from dataclasses import dataclass, field, fields
from datetime import date, datetime
from enum import StrEnum
from typing import Any, NamedTuple

import sqlalchemy as sa

from .database import Connection
from .players import SETTINGS
from .puzzles import Series
from .rows import add_numbered
from .settings import Settings
from .tables.games import game_players, games, puzzles
from .tables.members import members, spent_tries
from .tables.players import players


class Mode(StrEnum):
    SOLO = "solo"
    """A player's one first try at a puzzle. Only this can earn points."""
    REPLAY = "replay"
    RACE = "race"
    SHARED = "shared"


class Outcome(StrEnum):
    FINISHED = "finished"
    GAVE_UP = "gave-up"
    TIMED_OUT = "timed-out"


@dataclass(frozen=True)
class GameRow:
    id: int
    puzzle_id: int
    mode: str
    owner_id: int | None
    opened_in: int
    started_at: datetime
    acted_at: datetime
    played_ms: int = 0
    """Time spent playing, up to `acted_at`: the last move, or when it was last opened or left."""
    version: int = 0
    """Rises with each save, so that two processes cannot overwrite each other."""
    state: dict[str, Any] = field(default_factory=dict)
    tickets: list[list[Any]] = field(default_factory=list)
    """The last request applied from each recent source: [source, number]."""
    closes_at: datetime | None = None
    race_id: int | None = None
    finished_at: datetime | None = None
    outcome: str | None = None
    points: int = 0
    hints: int = 0
    second_try: bool = False
    """The player had opened this puzzle before `forget`, so it cannot score."""
    ranked: bool = False
    """In at least one server, or by UTC for a player who had none."""

    @property
    def seconds(self) -> int:
        return self.played_ms // 1000


class Found(NamedTuple):
    row: GameRow
    settings: Settings
    number: int
    name_here: str | None
    """None if the player has not used the bot in this server."""
    home_id: int | None
    is_last: bool
    is_removed: bool
    """An admin has removed the player from the server where the game was opened."""
    has_won: bool
    """The player has won a game of this kind, lessons aside."""


COLUMNS = [games.c[column.name] for column in fields(GameRow)]
_MOVED = ("acted_at", "played_ms", "version", "state", "tickets", "points", "hints")
_ENDING = ("closes_at", "finished_at", "outcome", "ranked")
_DAILY = (
    (games.c.puzzle_id == puzzles.c.id)
    & (puzzles.c.series == Series.DAILY)
    & (games.c.mode == Mode.SOLO)
)

# Every move runs a finder and this, so they are built once.
_SAVE = games.update().where(
    games.c.id == sa.bindparam("game"), games.c.version == sa.bindparam("was")
)


def _finder(wanted: sa.ColumnElement[int]) -> sa.Select[*tuple[Any, ...]]:
    user, there = players.c.user_id, members.alias()
    won, solved = games.alias(), puzzles.alias()
    removed = (there.c.user_id == user) & (there.c.server_id == games.c.opened_in) & there.c.removed
    has_won = sa.exists().where(
        (won.c.owner_id == user) & (won.c.outcome == Outcome.FINISHED),
        (solved.c.id == won.c.puzzle_id) & (solved.c.kind == puzzles.c.kind),
        solved.c.series != Series.LESSON,
    )
    here = (members.c.user_id == user) & (members.c.server_id == sa.bindparam("server"))
    return (
        sa.select(*COLUMNS, *SETTINGS, game_players.c.number, members.c.name, players.c.home_id)
        .add_columns(players.c.last_game, sa.exists().where(removed), has_won)
        .select_from(players)
        .join(game_players, (game_players.c.user_id == user) & (game_players.c.game_id == wanted))
        .join(games, games.c.id == game_players.c.game_id)
        .join(puzzles, puzzles.c.id == games.c.puzzle_id)
        .outerjoin(members, here)
        .where(user == sa.bindparam("user"))
    )


_BY_ID, _LAST = _finder(sa.bindparam("game", type_=sa.Integer)), _finder(players.c.last_game)


async def find(db: Connection, user_id: int, server_id: int, game_id: int | None) -> Found | None:
    """Reads all that a move needs. Without an id, it finds the game that the user touched last."""
    values = {"user": user_id, "server": server_id, "game": game_id}
    rows = (await db.execute(_LAST if game_id is None else _BY_ID, values)).all()
    if not rows:
        return None
    *columns, number, name, home_id, last_game, is_removed, has_won = rows[0]
    row, settings = GameRow(*columns[: len(COLUMNS)]), Settings(*columns[len(COLUMNS) :])
    return Found(row, settings, number, name, home_id, last_game == row.id, is_removed, has_won)


async def add(db: Connection, row: GameRow) -> int:
    """The new game's id. Its owner, if it has one, is its first player."""
    game_id = await add_numbered(db, games, vars(row))
    if row.owner_id is not None:
        await add_player(db, game_id, row.owner_id, 0)
    return game_id


async def add_player(db: Connection, game_id: int, user_id: int, number: int) -> None:
    await db.execute(game_players.insert().values(game_id=game_id, user_id=user_id, number=number))


async def by_id(db: Connection, game_id: int) -> GameRow | None:
    row = (await db.execute(sa.select(*COLUMNS).where(games.c.id == game_id))).first()
    return None if row is None else GameRow(*row)


async def overdue(db: Connection, now: datetime, most: int) -> list[GameRow]:
    query = sa.select(*COLUMNS).where(games.c.outcome.is_(None), games.c.closes_at <= now)
    return [GameRow(*row) for row in await db.execute(query.limit(most))]


async def save(db: Connection, row: GameRow) -> bool:
    """Stores the next version. False if someone else has stored one since this was read."""
    # Setting the ending's columns, even to null again, would rewrite a page of their index. No
    # game loses its outcome or closing time, and none without an outcome is ranked.
    names = (*_MOVED, *_ENDING) if row.outcome or row.closes_at else _MOVED
    values = {name: getattr(row, name) for name in names}
    values["game"], values["was"] = row.id, row.version - 1
    return (await db.execute(_SAVE, values)).rowcount == 1


async def set_clock(db: Connection, row: GameRow, played_ms: int, now: datetime) -> None:
    """Starts or stops a game's clock. No board changes, so the version stays."""
    unchanged = (games.c.id == row.id) & (games.c.version == row.version)
    await db.execute(games.update().where(unchanged).values(played_ms=played_ms, acted_at=now))


async def set_discarded(db: Connection, user_id: int, game_id: int, discarded: bool) -> None:
    this = (game_players.c.user_id == user_id) & (game_players.c.game_id == game_id)
    await db.execute(game_players.update().where(this).values(discarded=discarded))


async def drop(db: Connection, game_id: int) -> None:
    await db.execute(game_players.delete().where(game_players.c.game_id == game_id))
    await db.execute(games.delete().where(games.c.id == game_id))


async def of_puzzle(db: Connection, user_id: int, puzzle_id: int) -> dict[str, GameRow]:
    """The player's own games of that puzzle, by mode."""
    query = sa.select(*COLUMNS).where(games.c.owner_id == user_id, games.c.puzzle_id == puzzle_id)
    return {row.mode: GameRow(*row) for row in await db.execute(query)}


def _unfinished(user_id: int, *columns: Any) -> sa.Select[*tuple[Any, ...]]:
    theirs = (game_players.c.game_id == games.c.id) & (game_players.c.user_id == user_id)
    return (
        sa.select(*columns)
        .select_from(games)
        .join(game_players, theirs)
        .where(games.c.outcome.is_(None), ~game_players.c.discarded)
    )


async def count_unfinished(db: Connection, user_id: int) -> int:
    return await db.scalar(_unfinished(user_id, sa.func.count())) or 0


async def unfinished(db: Connection, user_id: int, skip: int, most: int) -> list[GameRow]:
    query = _unfinished(user_id, *COLUMNS).order_by(games.c.acted_at.desc(), games.c.id.desc())
    return [GameRow(*row) for row in await db.execute(query.offset(skip).limit(most))]


async def has_played(db: Connection, user_id: int) -> bool:
    return bool(await db.scalar(sa.select(sa.exists().where(game_players.c.user_id == user_id))))


async def lessons_done(db: Connection, user_id: int) -> set[str]:
    query = sa.select(puzzles.c.level).where(
        (puzzles.c.series == Series.LESSON) & (games.c.puzzle_id == puzzles.c.id),
        (games.c.owner_id == user_id) & (games.c.outcome == Outcome.FINISHED),
    )
    return set(await db.scalars(query))


async def dailies(
    db: Connection, user_id: int, first: date, last: date
) -> list[tuple[date, str, GameRow]]:
    """The player's first tries at the dailies between two dates, each with its date and name."""
    query = sa.select(puzzles.c.day, puzzles.c.level, *COLUMNS).where(
        _DAILY, games.c.owner_id == user_id, puzzles.c.day.between(first, last)
    )
    return [(row[0], row[1], GameRow(*row[2:])) for row in await db.execute(query)]


async def ranked_days(db: Connection, user_id: int, levels: list[str]) -> set[date]:
    query = sa.select(puzzles.c.day).where(
        _DAILY, games.c.owner_id == user_id, games.c.ranked, puzzles.c.level.in_(levels)
    )
    return set(await db.scalars(query))


async def mark_ranked(db: Connection, game_id: int) -> None:
    await db.execute(games.update().where(games.c.id == game_id).values(ranked=True))


async def try_is_spent(db: Connection, digest: str) -> bool:
    return bool(await db.scalar(sa.select(sa.exists().where(spent_tries.c.digest == digest))))
