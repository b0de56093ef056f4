"""Games get ids and players; servers remember what a change of schedule promised."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

# Why a post failed was stored in English. The first pattern that matches gives its code.
_PROBLEMS = {
    r"No thread: I lack": "no-thread-permission",
    r"No thread": "no-thread",
    r"I lack (.*) there": "lacking",
    r"Discord answered (\d+)": "answered",
    r"Discord refused it \(error (\d+)": "refused",
    r"Discord refused": "forbidden",
    r"Discord did not answer": "no-answer",
    r"The channel has been deleted": "channel-gone",
    r"It may not have arrived": "unsure",
    r"": "offline",
}


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _required(kind: type, *names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def upgrade() -> None:
    op.add_column("puzzles", sa.Column("kind", sa.Text, nullable=False, server_default="tracks"))
    op.execute("UPDATE puzzles SET kind = 'railz' WHERE level = 'railz'")
    _players()
    _games()
    _servers()
    _posts()


def _players() -> None:
    op.add_column("players", sa.Column("home_id", sa.BigInteger))
    op.add_column("players", _flag("auto_cross"))
    # Where they last played was not stored, so it is the server that they have scored in most.
    op.execute("""
        UPDATE players SET home_id = (
            SELECT members.server_id FROM members LEFT JOIN scores
                ON scores.server_id = members.server_id AND scores.user_id = members.user_id
                AND scores.period = 'all' AND scores.level = 'overall'
            WHERE members.user_id = players.user_id AND members.server_id != 0
            ORDER BY coalesce(scores.solved, 0) DESC, members.server_id LIMIT 1
        )
    """)
    op.create_table("excused_days", _key("user_id"), sa.Column("day", sa.Date, primary_key=True))


def _games() -> None:
    op.rename_table("games", "old_games")
    if op.get_bind().dialect.name == "postgresql":
        op.execute("ALTER INDEX games_pkey RENAME TO old_games_pkey")
    op.create_table(
        "games",
        sa.Column("id", sa.Integer, primary_key=True),
        *_required(sa.Integer, "puzzle_id", "version", "points", "hints"),
        *_required(sa.Text, "mode"),
        *_required(sa.BigInteger, "opened_in", "started_at", "acted_at", "played_ms"),
        *_required(sa.JSON, "state", "tickets"),
        *_required(sa.Boolean, "second_try", "ranked"),
        *(sa.Column(name, sa.BigInteger) for name in ("owner_id", "closes_at", "finished_at")),
        sa.Column("outcome", sa.Text),
        sqlite_autoincrement=True,
    )
    same = (
        "puzzle_id, version, state, tickets, started_at, finished_at, outcome, points, hints, "
        "second_try, ranked"
    )
    # Every game could rank by UTC's day, so each is taken as opened outside servers.
    op.execute(f"""
        INSERT INTO games ({same}, mode, owner_id, opened_in, acted_at, played_ms)
        SELECT {same}, 'solo', user_id, 0, coalesce(finished_at, started_at),
            CASE WHEN finished_at > started_at THEN finished_at - started_at ELSE 0 END
        FROM old_games ORDER BY started_at, user_id, puzzle_id
    """)
    op.drop_table("old_games")
    op.create_index("games_by_owner", "games", ["owner_id", "puzzle_id", "mode"], unique=True)
    op.create_index("games_by_puzzle", "games", ["puzzle_id"])
    op.create_table(
        "game_players",
        _key("user_id"),
        sa.Column("game_id", sa.Integer, primary_key=True, autoincrement=False),
        *_required(sa.Integer, "number"),
        sqlite_with_rowid=False,
    )
    op.execute("INSERT INTO game_players SELECT owner_id, id, 0 FROM games")
    op.create_index("game_players_by_game", "game_players", ["game_id", "number"], unique=True)
    for last in ("last_tracks", "last_railz"):  # they named a puzzle
        op.execute(f"""
            UPDATE players SET {last} = (
                SELECT id FROM games WHERE owner_id = players.user_id AND puzzle_id = players.{last}
            )
        """)


def _servers() -> None:
    op.add_column("servers", sa.Column("promised", sa.JSON))
    op.add_column("servers", sa.Column("excused", sa.JSON))
    op.create_table("removals", _key("server_id"), sa.Column("digest", sa.Text, primary_key=True))


def _posts() -> None:
    op.add_column("posts", sa.Column("reposts", sa.Integer, nullable=False, server_default="0"))
    db, problem = op.get_bind(), sa.column("problem", sa.Text)
    posts = sa.table("posts", problem)
    for english in db.scalars(sa.select(problem).where(problem.is_not(None)).distinct()).all():
        found = next(match for pattern in _PROBLEMS if (match := re.match(pattern, english)))
        details = [name.lower().replace(" ", "_") for name in "".join(found.groups()).split(", ")]
        code = " ".join([_PROBLEMS[found.re.pattern], *details]).strip()
        db.execute(posts.update().where(problem == english).values(problem=code))
