"""Races, their results, ratings, and events."""

import sqlalchemy as sa

from .base import Moment, discord_key, metadata

# Each entrant plays a game of their own, which names its race.
races = sa.Table(
    "races",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("server_id", sa.BigInteger, nullable=False),
    sa.Column("opener_id", sa.BigInteger),  # null if the bot opened it, or they have been forgotten
    sa.Column("day", sa.Date),  # of a sprint
    sa.Column("level", sa.Text, nullable=False),  # or "challenge"
    sa.Column("puzzle_id", sa.Integer),  # null until someone starts
    sa.Column("opened_at", Moment, nullable=False),
    sa.Column("closes_at", Moment, nullable=False),  # when its entries end
    sa.Column("rated", sa.Boolean, nullable=False),  # its rows in race_results are up to date
    sa.Column("closed_at", Moment),  # null until no more can enter and every game has ended
    sa.Column("event_id", sa.Integer),
    sa.Column("round", sa.Integer),  # of that event, from 1
    sa.Index("races_by_server", "server_id", "day", unique=True),
    sa.Index("races_by_closing", "rated", "closes_at"),
    sa.Index("races_by_event", "event_id", "round", unique=True),
    sqlite_autoincrement=True,
)

# Only of races that had a finisher, and two entrants or more.
race_results = sa.Table(
    "race_results",
    metadata,
    discord_key("user_id"),
    sa.Column("race_id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("server_id", sa.BigInteger, nullable=False),
    sa.Column("won", sa.Boolean, nullable=False),
    sa.Column("rating_change", sa.Integer),  # null if the race did not move their rating
    sa.Column("beaten", sa.Integer, nullable=False, server_default="0"),  # entrants behind them
    sa.Index("race_results_by_race", "race_id"),
)

# Running totals of race_results.
ratings = sa.Table(
    "ratings",
    metadata,
    discord_key("server_id"),
    discord_key("user_id"),
    sa.Column("rating", sa.Integer, nullable=False),
    sa.Column("races", sa.Integer, nullable=False),
    sa.Index("ratings_by_user", "user_id"),
)

# A named series of races, one a day.
race_events = sa.Table(
    "race_events",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("server_id", sa.BigInteger, nullable=False),
    sa.Column("channel_id", sa.BigInteger, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("level", sa.Text, nullable=False),
    sa.Column("rounds", sa.Integer, nullable=False),
    sa.Column("at", sa.Time, nullable=False),  # when each round opens, in `zone`
    sa.Column("zone", sa.Text, nullable=False),
    sa.Column("opened", sa.Integer, nullable=False),  # how many rounds have opened
    sa.Column("next_at", Moment),  # when the next round opens or the last closes; null once over
    sa.Column("cancelled", sa.Boolean, nullable=False),
    sa.Index("race_events_by_next", "next_at"),
    sqlite_autoincrement=True,
)
