"""Who plays in each server, and the hashes that outlast `forget`."""

import sqlalchemy as sa

from .base import Moment, discord_key, metadata

members = sa.Table(
    "members",
    metadata,
    discord_key("server_id"),
    discord_key("user_id"),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("removed", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Index("members_by_user", "user_id"),
)

# Keyed hashes of (player, puzzle), which is all that `forget` leaves of a game that could score.
spent_tries = sa.Table(
    "spent_tries",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("closes_at", Moment, nullable=False),
)

# The latest use of `forget`, Hide me and `remove`, under a keyed hash of whom it concerns.
privacy_choices = sa.Table(
    "privacy_choices",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("server_id", sa.BigInteger),  # only a removal has one
    sa.Column("in_force", sa.Boolean, nullable=False),
    sa.Column("at", Moment, nullable=False),
)

# Each link that has been opened, and each login to the Activity.
browser_sessions = sa.Table(
    "browser_sessions",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    sa.Column("browser", sa.Text, nullable=False),  # a keyed hash; empty for the Activity
    sa.Column("expires_at", Moment, nullable=False),
    sa.Index("browser_sessions_by_user", "user_id"),
)
