"""Each server's league, and who holds its champion's role."""

import sqlalchemy as sa

from .base import Moment, discord_key, metadata

leagues = sa.Table(
    "leagues",
    metadata,
    discord_key("server_id"),
    sa.Column("week", sa.Date, nullable=False),  # the Monday of the first week not yet settled
    sa.Column("divisions", sa.Integer, nullable=False),  # 0 in a week with no league
    sa.Column("members", sa.Integer, nullable=False),  # how many were drawn or have joined since
    sa.Column("due_at", Moment, nullable=False),  # when to see whether the week can be settled
)

# Only of the week in play and the one before it.
league_places = sa.Table(
    "league_places",
    metadata,
    discord_key("server_id"),
    sa.Column("week", sa.Date, primary_key=True),
    discord_key("user_id"),
    sa.Column("division", sa.Integer, nullable=False),  # from 1, the highest
    sa.Index("league_places_by_division", "server_id", "week", "division", "user_id"),
    sa.Index("league_places_by_user", "user_id"),
    sqlite_with_rowid=False,
)

# A row is written before the role is given, and deleted after it has been taken away. Its member
# is not called `user_id`, because `forget` would then erase the row and leave them the role.
role_holders = sa.Table(
    "role_holders",
    metadata,
    discord_key("server_id"),
    discord_key("role_id"),
    discord_key("holder_id"),
    sa.Column("given", sa.Boolean, nullable=False),  # Discord has confirmed it
)
