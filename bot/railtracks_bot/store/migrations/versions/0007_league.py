"""The league, and the champion's role."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def upgrade() -> None:
    op.add_column(
        "servers", sa.Column("league", sa.Boolean, nullable=False, server_default=sa.true())
    )
    op.add_column("servers", sa.Column("champion_role_id", sa.BigInteger))
    op.add_column(
        "race_results", sa.Column("beaten", sa.Integer, nullable=False, server_default="0")
    )
    op.create_table(
        "leagues",
        _key("server_id"),
        sa.Column("week", sa.Date, nullable=False),
        sa.Column("divisions", sa.Integer, nullable=False),
        sa.Column("members", sa.Integer, nullable=False),
        sa.Column("due_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "league_places",
        _key("server_id"),
        sa.Column("week", sa.Date, primary_key=True),
        _key("user_id"),
        sa.Column("division", sa.Integer, nullable=False),
        sa.Index("league_places_by_division", "server_id", "week", "division", "user_id"),
        sa.Index("league_places_by_user", "user_id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "role_holders",
        _key("server_id"),
        _key("role_id"),
        _key("holder_id"),
        sa.Column("given", sa.Boolean, nullable=False),
    )
