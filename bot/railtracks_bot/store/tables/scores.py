"""What leaderboards are read from."""

import sqlalchemy as sa

from .base import Moment, discord_key, metadata

# Running totals, so a leaderboard costs the same however many games are stored.
scores = sa.Table(
    "scores",
    metadata,
    discord_key("server_id"),
    sa.Column("period", sa.Text, primary_key=True),
    sa.Column("level", sa.Text, primary_key=True),
    discord_key("user_id"),
    sa.Column("points", sa.Integer, nullable=False),
    sa.Column("solved", sa.Integer, nullable=False),
    sa.Column("hints", sa.Integer, nullable=False),
    sa.Column("seconds", sa.Integer, nullable=False),
    sa.Column("finished_at", Moment, nullable=False),
    sa.Index("scores_by_user", "user_id"),
    sqlite_with_rowid=False,  # keeps the rows of one leaderboard together on disk
)

# How many solved each puzzle in each server. It names nobody, so it outlives `forget`.
tallies = sa.Table(
    "tallies",
    metadata,
    discord_key("server_id"),
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("level", sa.Text, primary_key=True),
    sa.Column("solved", sa.Integer, nullable=False),
    sqlite_with_rowid=False,
)
