"""Puzzles, and the games that are played on them."""

import sqlalchemy as sa

from .base import Moment, discord_key, metadata

# Rail Tracks puzzles and Railz! deals alike.
puzzles = sa.Table(
    "puzzles",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False, server_default="tracks"),  # of game
    sa.Column("series", sa.Text, nullable=False),
    sa.Column("level", sa.Text, nullable=False),  # its name in the series: see `PuzzleRow.name`
    sa.Column("size", sa.Integer),  # of practice that is not its level's usual size
    sa.Column("day", sa.Date),
    sa.Column("digest", sa.Text),  # so that a pasted puzzle or a lesson is stored once
    sa.Column("fingerprint", sa.Text),
    sa.Column("body", sa.JSON, nullable=False),
    sa.Index("puzzles_by_day", "series", "level", "day", unique=True),
    sa.Index("puzzles_by_digest", "digest", unique=True),
    sa.Index("puzzles_by_fingerprint", "fingerprint"),
    sqlite_autoincrement=True,  # buttons and links hold ids, so none may be used twice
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
    sa.Column("tickets", sa.JSON, nullable=False),  # request ids, under the name that exports use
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
    discord_key("user_id"),
    sa.Column("game_id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("discarded", sa.Boolean, nullable=False, server_default=sa.false()),  # off their list
    sa.Index("game_players_by_game", "game_id", "number", unique=True),
    sqlite_with_rowid=False,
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
