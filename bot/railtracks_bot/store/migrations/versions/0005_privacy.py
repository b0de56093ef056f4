"""Browser sessions, and privacy choices that outlast a restore."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "browser_sessions",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("browser", sa.Text, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.Index("browser_sessions_by_user", "user_id"),
    )
    op.create_table(
        "privacy_choices",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("server_id", sa.BigInteger),
        sa.Column("in_force", sa.Boolean, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
