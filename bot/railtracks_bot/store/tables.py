"""The tables as they are today. Each change here needs a migration; a test compares the two."""

from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


class Moment(sa.TypeDecorator[datetime]):
    """An instant, as milliseconds since 1970, because SQLite would drop a time zone."""

    impl = sa.BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> int | None:
        return None if value is None else (value - _EPOCH) // _MILLISECOND

    def process_result_value(self, value: int | None, dialect: sa.Dialect) -> datetime | None:
        return None if value is None else _EPOCH + value * _MILLISECOND


def _discord_key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


metadata = sa.MetaData()

# Single values of the installation, such as its secret key.
notes = sa.Table(
    "notes",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

outages = sa.Table(
    "outages",
    metadata,
    sa.Column("began_at", Moment, primary_key=True, autoincrement=False),
    sa.Column("ended_at", Moment, nullable=False),
)

# Rail Tracks puzzles and Railz! deals alike.
puzzles = sa.Table(
    "puzzles",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False, server_default="tracks"),  # of game
    sa.Column("series", sa.Text, nullable=False),
    sa.Column("level", sa.Text, nullable=False),
    sa.Column("day", sa.Date),
    sa.Column("digest", sa.Text),  # so that a pasted puzzle or a lesson is stored once
    sa.Column("fingerprint", sa.Text),
    sa.Column("body", sa.JSON, nullable=False),
    sa.Index("puzzles_by_day", "series", "level", "day", unique=True),
    sa.Index("puzzles_by_digest", "digest", unique=True),
    sa.Index("puzzles_by_fingerprint", "fingerprint"),
    sqlite_autoincrement=True,  # buttons and links hold ids, so none may be used twice
)

players = sa.Table(
    "players",
    metadata,
    _discord_key("user_id"),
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

games = sa.Table(
    "games",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("puzzle_id", sa.Integer, nullable=False),
    sa.Column("mode", sa.Text, nullable=False),
    sa.Column("owner_id", sa.BigInteger),  # who opened it; null once they have been forgotten
    sa.Column("opened_in", sa.BigInteger, nullable=False),  # a server, or 0
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("state", sa.JSON, nullable=False),
    sa.Column("tickets", sa.JSON, nullable=False),
    sa.Column("started_at", Moment, nullable=False),
    sa.Column("acted_at", Moment, nullable=False),
    sa.Column("played_ms", sa.BigInteger, nullable=False),
    sa.Column("closes_at", Moment),  # when it ends by itself, if nobody has finished it
    sa.Column("race_id", sa.Integer),
    sa.Column("finished_at", Moment),
    sa.Column("outcome", sa.Text),
    sa.Column("points", sa.Integer, nullable=False),
    sa.Column("hints", sa.Integer, nullable=False),
    sa.Column("second_try", sa.Boolean, nullable=False),
    sa.Column("ranked", sa.Boolean, nullable=False),
    sa.Index("games_by_owner", "owner_id", "puzzle_id", "mode", unique=True),
    sa.Index("games_by_puzzle", "puzzle_id"),
    sa.Index("games_by_race", "race_id"),
    sa.Index("games_by_closing", "outcome", "closes_at"),
    sqlite_autoincrement=True,
)

# Who plays in each game. A game's state knows them only by number.
game_players = sa.Table(
    "game_players",
    metadata,
    _discord_key("user_id"),
    sa.Column("game_id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Index("game_players_by_game", "game_id", "number", unique=True),
    sqlite_with_rowid=False,
)

# Dates that break no streak of this player's, because a server's schedule cut them short.
excused_days = sa.Table(
    "excused_days",
    metadata,
    _discord_key("user_id"),
    sa.Column("day", sa.Date, primary_key=True),
)

# Keyed hashes of (player, puzzle), which is all that `forget` leaves of a game that could score.
spent_tries = sa.Table(
    "spent_tries",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("closes_at", Moment, nullable=False),
)

members = sa.Table(
    "members",
    metadata,
    _discord_key("server_id"),
    _discord_key("user_id"),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("removed", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Index("members_by_user", "user_id"),
)

# Keyed hashes of (server, member), which keep an admin's removal in force after `forget`.
removals = sa.Table(
    "removals",
    metadata,
    _discord_key("server_id"),
    sa.Column("digest", sa.Text, primary_key=True),
)

# Running totals, so a leaderboard costs the same however many games are stored.
scores = sa.Table(
    "scores",
    metadata,
    _discord_key("server_id"),
    sa.Column("period", sa.Text, primary_key=True),
    sa.Column("level", sa.Text, primary_key=True),
    _discord_key("user_id"),
    sa.Column("points", sa.Integer, nullable=False),
    sa.Column("solved", sa.Integer, nullable=False),
    sa.Column("hints", sa.Integer, nullable=False),
    sa.Column("seconds", sa.Integer, nullable=False),
    sa.Column("finished_at", Moment, nullable=False),
    sa.Index("scores_by_user", "user_id"),
    sqlite_with_rowid=False,  # keeps the rows of one leaderboard together on disk
)

servers = sa.Table(
    "servers",
    metadata,
    _discord_key("server_id"),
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
    sa.Index("servers_by_plan", "plan_at"),
)

channels = sa.Table(
    "channels",
    metadata,
    _discord_key("server_id"),
    sa.Column("level", sa.Text, primary_key=True),
    sa.Column("channel_id", sa.BigInteger, nullable=False),
    sa.Column("gone", sa.Boolean, nullable=False, server_default=sa.false()),
)

# A row is written before its message is sent, so that a crash leaves a trace to check.
posts = sa.Table(
    "posts",
    metadata,
    _discord_key("server_id"),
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
    sa.Column("refresh_at", Moment),  # when to bring the message up to date
    sa.Column("reposts", sa.Integer, nullable=False, server_default="0"),
    sa.Index("posts_by_day", "day"),
    sa.Index("posts_by_try", "try_at"),
    sa.Index("posts_by_refresh", "refresh_at"),
)

# How many solved each puzzle in each server. It names nobody, so it outlives `forget`.
tallies = sa.Table(
    "tallies",
    metadata,
    _discord_key("server_id"),
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("level", sa.Text, primary_key=True),
    sa.Column("solved", sa.Integer, nullable=False),
    sqlite_with_rowid=False,
)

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
    _discord_key("user_id"),
    sa.Column("race_id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("server_id", sa.BigInteger, nullable=False),
    sa.Column("won", sa.Boolean, nullable=False),
    sa.Column("rating_change", sa.Integer, nullable=False),
)

ratings = sa.Table(
    "ratings",
    metadata,
    _discord_key("server_id"),
    _discord_key("user_id"),
    sa.Column("mu", sa.Double, nullable=False),
    sa.Column("sigma", sa.Double, nullable=False),
    sa.Column("rating", sa.Integer, nullable=False),  # as shown; it follows from those two
    sa.Column("races", sa.Integer, nullable=False),
    sa.Index("ratings_by_user", "user_id"),
)

shared_boards = sa.Table(
    "shared_boards",
    metadata,
    sa.Column("game_id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("server_id", sa.BigInteger, nullable=False),
    sa.Column("day", sa.Date),  # of the post that offered it
    sa.Column("joined", sa.Integer, nullable=False),  # how many player numbers have been given out
    sa.Column("last_mover", sa.Integer),  # a player number
    sa.Index("shared_boards_by_server", "server_id", "day", unique=True),
)

# Messages in a channel, other than daily posts, that the bot keeps up to date.
public_messages = sa.Table(
    "public_messages",
    metadata,
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("subject", sa.Integer, primary_key=True, autoincrement=False),
    _discord_key("user_id"),  # whose day card it is, or 0
    _discord_key("server_id"),
    sa.Column("channel_id", sa.BigInteger, nullable=False),
    sa.Column("message_id", sa.BigInteger, nullable=False),
    sa.Column("sent_at", Moment, nullable=False),
    sa.Column("refresh_at", Moment),
    sa.Index("public_messages_by_refresh", "refresh_at"),
    sa.Index("public_messages_by_server", "server_id"),
)

reminders = sa.Table(
    "reminders",
    metadata,
    _discord_key("user_id"),
    sa.Column("at", sa.Time, nullable=False),
    sa.Column("zone", sa.Text, nullable=False),
    sa.Column("language", sa.Text, nullable=False),  # theirs in Discord when they asked
    sa.Column("next_at", Moment, nullable=False),
    sa.Index("reminders_by_next", "next_at"),
)
