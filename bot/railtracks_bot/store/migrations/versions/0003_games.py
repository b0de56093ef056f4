"""One game in front of each player, the tools key, discarded games, and practice in any size."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.alter_column("players", "last_tracks", new_column_name="last_game")
    op.execute("""
        UPDATE players SET last_game = last_railz
        WHERE (SELECT acted_at FROM games WHERE id = players.last_railz)
            > COALESCE((SELECT acted_at FROM games WHERE id = players.last_game), 0)
    """)
    op.drop_column("players", "last_railz")
    op.add_column("players", _flag("all_tools"))
    # Whoever has played keeps the controls that they know.
    op.execute("""
        UPDATE players SET all_tools = TRUE
        WHERE EXISTS (SELECT 1 FROM game_players WHERE user_id = players.user_id)
    """)
    op.add_column("game_players", _flag("discarded"))
    op.add_column("puzzles", sa.Column("size", sa.Integer))


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
