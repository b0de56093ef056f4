"""What the bot has sent to Discord, or still has to."""

import sqlalchemy as sa

from .base import Moment, discord_key, metadata

# A row is written before its message is sent, so that a crash leaves a trace to check.
posts = sa.Table(
    "posts",
    metadata,
    discord_key("server_id"),
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("levels", sa.Text, primary_key=True),  # with spaces between
    sa.Column("channel_id", sa.BigInteger, nullable=False),
    sa.Column("leads", sa.Boolean, nullable=False),  # it carries the recap and the ping
    sa.Column("try_at", Moment),  # null once sent or given up
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("unsure_since", Moment),  # a send began then, and may have arrived
    sa.Column("message_id", sa.BigInteger),
    sa.Column("sent_at", Moment),
    sa.Column("problem", sa.Text),  # a code, then any details, with spaces between
    sa.Column("reposts", sa.Integer, nullable=False, server_default="0"),
    sa.Index("posts_by_day", "day"),
    sa.Index("posts_by_try", "try_at"),
)

# Messages in a channel, other than daily posts, that the bot keeps up to date.
public_messages = sa.Table(
    "public_messages",
    metadata,
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("subject", sa.Integer, primary_key=True, autoincrement=False),
    discord_key("user_id"),  # whose day card it is, or 0
    discord_key("server_id"),
    sa.Column("channel_id", sa.BigInteger, nullable=False),
    sa.Column("message_id", sa.BigInteger),  # null until the outbox has sent it
    sa.Column("sent_at", Moment, nullable=False),
    sa.Index("public_messages_by_server", "server_id"),
)

outbox = sa.Table(
    "outbox",
    metadata,
    sa.Column("kind", sa.Text, primary_key=True),
    discord_key("subject"),
    discord_key("server_id"),  # or 0
    discord_key("user_id"),  # or 0
    sa.Column("due_at", Moment, nullable=False),
    sa.Column("expires_at", Moment, nullable=False),
    sa.Column("attempts", sa.Integer, nullable=False),  # since it was last asked for
    sa.Column("unsure_since", Moment),  # the first attempt began then, and may have arrived
    sa.Index("outbox_by_due", "due_at"),
)

reminders = sa.Table(
    "reminders",
    metadata,
    discord_key("user_id"),
    sa.Column("at", sa.Time, nullable=False),
    sa.Column("zone", sa.Text, nullable=False),
    sa.Column("language", sa.Text, nullable=False),  # theirs in Discord when they asked
    sa.Column("next_at", Moment, nullable=False),
    sa.Column("channel_id", sa.BigInteger),  # of their DMs, which Discord is slow to open again
    sa.Index("reminders_by_next", "next_at"),
)
