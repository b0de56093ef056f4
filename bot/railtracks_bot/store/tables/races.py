"""Races, their results, and ratings."""

import sqlalchemy as sa

from .base import Moment, discord_key, metadata

# Each entrant plays a game of their own, which names its race.
races = sa.Table(
    "races",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("server_id", sa.BigInteger, nullable=False),
    sa.Column("opener_id", sa.BigInteger),  # null for a sprint, or once they have been forgotten
    sa.Column("day", sa.Date),  # of a sprint
    sa.Column("level", sa.Text, nullable=False),
    sa.Column("puzzle_id", sa.Integer),  # null until someone starts
    sa.Column("opened_at", Moment, nullable=False),
    sa.Column("closes_at", Moment, nullable=False),
    sa.Column("rated", sa.Boolean, nullable=False),  # it has closed, and its results are stored
    sa.Index("races_by_server", "server_id", "day", unique=True),
    sa.Index("races_by_closing", "rated", "closes_at"),
    sqlite_autoincrement=True,
)

# Only of races that had two entrants or more.
race_results = sa.Table(
    "race_results",
    metadata,
    discord_key("user_id"),
    sa.Column("race_id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("server_id", sa.BigInteger, nullable=False),
    sa.Column("won", sa.Boolean, nullable=False),
    sa.Column("rating_change", sa.Integer, nullable=False),
)

ratings = sa.Table(
    "ratings",
    metadata,
    discord_key("server_id"),
    discord_key("user_id"),
    sa.Column("mu", sa.Double, nullable=False),
    sa.Column("sigma", sa.Double, nullable=False),
    sa.Column("rating", sa.Integer, nullable=False),  # as shown; it follows from those two
    sa.Column("races", sa.Integer, nullable=False),
    sa.Index("ratings_by_user", "user_id"),
)
