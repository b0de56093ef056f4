"""What follows a player to every server."""

import sqlalchemy as sa

from .base import Moment, discord_key, metadata

players = sa.Table(
    "players",
    metadata,
    discord_key("user_id"),
    sa.Column("theme", sa.Text, nullable=False, server_default="light"),
    sa.Column("text_board", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("wasd", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("hidden", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("last_tracks", sa.Integer),  # the game last touched, of each kind
    sa.Column("last_railz", sa.Integer),
    sa.Column("home_id", sa.BigInteger),  # the server last played in, whose day holds in DMs
    sa.Column("auto_cross", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("language", sa.Text),  # null follows Discord's
    sa.Column("play_in_activity", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("launch_game", sa.Integer),  # the one that they asked the Activity to open
    sa.Column("launched_at", Moment),
)

# Dates that break no streak of this player's, because a server's schedule cut them short.
excused_days = sa.Table(
    "excused_days",
    metadata,
    discord_key("user_id"),
    sa.Column("day", sa.Date, primary_key=True),
)
