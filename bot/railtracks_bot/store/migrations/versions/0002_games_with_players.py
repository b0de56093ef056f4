"""Games get ids and players, and servers get races, shared boards and promised ends of days."""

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


def _key(name: str, kind: type = sa.BigInteger) -> sa.Column[int]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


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
    _races()
    _messages()


def _players() -> None:
    op.add_column("players", sa.Column("home_id", sa.BigInteger))
    op.add_column("players", _flag("auto_cross"))
    op.add_column("players", sa.Column("language", sa.Text))
    op.add_column("players", _flag("play_in_activity"))
    op.add_column("players", sa.Column("launch_game", sa.Integer))
    op.add_column("players", sa.Column("launched_at", sa.BigInteger))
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
        sa.Column("race_id", sa.Integer),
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
    op.create_index("games_by_race", "games", ["race_id"])
    op.create_index("games_by_closing", "games", ["outcome", "closes_at"])
    op.create_table(
        "game_players",
        _key("user_id"),
        _key("game_id", sa.Integer),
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
    op.add_column(
        "servers", sa.Column("sprint", sa.Boolean, nullable=False, server_default=sa.true())
    )
    op.add_column("servers", _flag("greeted"))
    op.add_column("servers", sa.Column("language", sa.Text))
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


def _races() -> None:
    op.create_table(
        "races",
        sa.Column("id", sa.Integer, primary_key=True),
        *_required(sa.BigInteger, "server_id", "opened_at", "closes_at"),
        *_required(sa.Text, "level"),
        *_required(sa.Boolean, "rated"),
        sa.Column("opener_id", sa.BigInteger),
        sa.Column("day", sa.Date),
        sa.Column("puzzle_id", sa.Integer),
        sqlite_autoincrement=True,
    )
    op.create_index("races_by_server", "races", ["server_id", "day"], unique=True)
    op.create_index("races_by_closing", "races", ["rated", "closes_at"])
    op.create_table(
        "race_results",
        _key("user_id"),
        _key("race_id", sa.Integer),
        *_required(sa.BigInteger, "server_id"),
        *_required(sa.Boolean, "won"),
        *_required(sa.Integer, "rating_change"),
    )
    op.create_table(
        "ratings",
        _key("server_id"),
        _key("user_id"),
        *_required(sa.Double, "mu", "sigma"),
        *_required(sa.Integer, "rating", "races"),
    )
    op.create_index("ratings_by_user", "ratings", ["user_id"])
    op.create_table(
        "shared_boards",
        _key("game_id", sa.Integer),
        *_required(sa.BigInteger, "server_id"),
        *_required(sa.Integer, "joined"),
        sa.Column("day", sa.Date),
        sa.Column("last_mover", sa.Integer),
    )
    op.create_index("shared_boards_by_server", "shared_boards", ["server_id", "day"], unique=True)


def _messages() -> None:
    op.create_table(
        "public_messages",
        _key("kind", sa.Text),
        _key("subject", sa.Integer),
        _key("user_id"),
        _key("server_id"),
        *_required(sa.BigInteger, "channel_id", "message_id", "sent_at"),
        sa.Column("refresh_at", sa.BigInteger),
    )
    op.create_index("public_messages_by_refresh", "public_messages", ["refresh_at"])
    op.create_index("public_messages_by_server", "public_messages", ["server_id"])
    op.create_table(
        "reminders",
        _key("user_id"),
        *_required(sa.Time, "at"),
        *_required(sa.Text, "zone", "language"),
        *_required(sa.BigInteger, "next_at"),
    )
    op.create_index("reminders_by_next", "reminders", ["next_at"])
