"""How processes that share a PostgreSQL tell each other of moves."""

import sqlalchemy as sa

from .base import metadata

game_events = sa.Table(
    "game_events",
    metadata,
    sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("sender", sa.Text, nullable=False),
    sa.Column("versions", sa.JSON, nullable=False),  # Pairs of a game's id and its new version.
)
