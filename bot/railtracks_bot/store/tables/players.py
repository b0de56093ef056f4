"""What follows a player to every server."""

from dataclasses import Field, fields
from typing import Any

import sqlalchemy as sa

from railtracks_bot.store.settings import Settings

from .base import Moment, discord_key, metadata


def _column_of(setting: Field[Any]) -> sa.Column[Any]:
    if setting.type is bool:
        return sa.Column(setting.name, sa.Boolean, nullable=False, server_default=sa.false())
    default: Any = setting.default
    return sa.Column(setting.name, sa.Text, nullable=default is None, server_default=default)


players = sa.Table(
    "players",
    metadata,
    discord_key("user_id"),
    *map(_column_of, fields(Settings)),
    sa.Column("last_game", sa.Integer),  # the one in front of them, which typed commands act on
    sa.Column("home_id", sa.BigInteger),  # the server last played in, whose day holds in DMs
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
