"""Puzzles, players, their games and scores, and each server's day and posts."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _numbers(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.Integer, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "notes",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "outages", _key("began_at"), sa.Column("ended_at", sa.BigInteger, nullable=False)
    )
    op.create_table(
        "puzzles",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("series", sa.Text, nullable=False),
        sa.Column("level", sa.Text, nullable=False),
        sa.Column("day", sa.Date),
        sa.Column("digest", sa.Text),
        sa.Column("fingerprint", sa.Text),
        sa.Column("body", sa.JSON, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("puzzles_by_day", "puzzles", ["series", "level", "day"], unique=True)
    op.create_index("puzzles_by_digest", "puzzles", ["digest"], unique=True)
    op.create_index("puzzles_by_fingerprint", "puzzles", ["fingerprint"])
    op.create_table(
        "players",
        _key("user_id"),
        sa.Column("theme", sa.Text, nullable=False, server_default="light"),
        *map(_flag, ("text_board", "wasd", "hidden")),
        sa.Column("last_tracks", sa.Integer),
        sa.Column("last_railz", sa.Integer),
    )
    op.create_table(
        "games",
        _key("user_id"),
        sa.Column("puzzle_id", sa.Integer, primary_key=True, autoincrement=False),
        *_numbers("version", "points", "hints"),
        sa.Column("state", sa.JSON, nullable=False),
        sa.Column("tickets", sa.JSON, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("finished_at", sa.BigInteger),
        sa.Column("outcome", sa.Text),
        sa.Column("second_try", sa.Boolean, nullable=False),
        sa.Column("ranked", sa.Boolean, nullable=False),
    )
    op.create_table(
        "spent_tries",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("closes_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "members",
        _key("server_id"),
        _key("user_id"),
        sa.Column("name", sa.Text, nullable=False),
        _flag("removed"),
    )
    op.create_index("members_by_user", "members", ["user_id"])
    op.create_table(
        "scores",
        _key("server_id"),
        sa.Column("period", sa.Text, primary_key=True),
        sa.Column("level", sa.Text, primary_key=True),
        _key("user_id"),
        *_numbers("points", "solved", "hints", "seconds"),
        sa.Column("finished_at", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("scores_by_user", "scores", ["user_id"])
    op.create_table(
        "servers",
        _key("server_id"),
        sa.Column("post_time", sa.Time, nullable=False),
        sa.Column("zone", sa.Text, nullable=False),
        sa.Column("reached", sa.Date),
        sa.Column("left_at", sa.BigInteger),
        *map(_flag, ("paused", "thread")),
        sa.Column("role_id", sa.BigInteger),
        sa.Column("posts_from", sa.Date),
        sa.Column("plan_at", sa.BigInteger),
    )
    op.create_index("servers_by_plan", "servers", ["plan_at"])
    op.create_table(
        "channels",
        _key("server_id"),
        sa.Column("level", sa.Text, primary_key=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        _flag("gone"),
    )
    op.create_table(
        "posts",
        _key("server_id"),
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("levels", sa.Text, primary_key=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("leads", sa.Boolean, nullable=False),
        *_numbers("attempts"),
        *(sa.Column(name, sa.BigInteger) for name in ("try_at", "unsure_since", "message_id")),
        *(sa.Column(name, sa.BigInteger) for name in ("sent_at", "refresh_at")),
        sa.Column("problem", sa.Text),
    )
    op.create_index("posts_by_day", "posts", ["day"])
    op.create_index("posts_by_try", "posts", ["try_at"])
    op.create_index("posts_by_refresh", "posts", ["refresh_at"])
    op.create_table(
        "tallies",
        _key("server_id"),
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("level", sa.Text, primary_key=True),
        *_numbers("solved"),
        sqlite_with_rowid=False,
    )
