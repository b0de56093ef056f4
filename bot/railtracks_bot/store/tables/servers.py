"""Each server's settings."""

import sqlalchemy as sa

from .base import Moment, discord_key, metadata

servers = sa.Table(
    "servers",
    metadata,
    discord_key("server_id"),
    sa.Column("post_time", sa.Time, nullable=False),
    sa.Column("zone", sa.Text, nullable=False),
    sa.Column("reached", sa.Date),  # the latest date shown here, below which its day never falls
    sa.Column("left_at", Moment),  # when the bot was removed
    sa.Column("paused", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("thread", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("role_id", sa.BigInteger),
    sa.Column("posts_from", sa.Date),  # no earlier date is posted
    sa.Column("plan_at", Moment),  # when to see what is owed; null while nothing is posted
    sa.Column("promised", sa.JSON),  # when recent dates end, where a change of schedule moved that
    sa.Column("excused", sa.JSON),  # dates that do not break the server's own streak
    sa.Column("sprint", sa.Boolean, nullable=False, server_default=sa.true()),
    sa.Column("greeted", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("language", sa.Text),  # null follows the server's in Discord
    sa.Column("league", sa.Boolean, nullable=False, server_default=sa.true()),
    sa.Column("champion_role_id", sa.BigInteger),
    sa.Index("servers_by_plan", "plan_at"),
)

channels = sa.Table(
    "channels",
    metadata,
    discord_key("server_id"),
    sa.Column("level", sa.Text, primary_key=True),
    sa.Column("channel_id", sa.BigInteger, nullable=False),
    sa.Column("gone", sa.Boolean, nullable=False, server_default=sa.false()),
)
