"""Races close and are rated in two steps, sprints get a series, and servers get events."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _races()
    _ratings()
    _events()


def _races() -> None:
    op.add_column("races", sa.Column("closed_at", sa.BigInteger))
    op.execute("UPDATE races SET closed_at = closes_at WHERE rated")
    # A race's game now keeps its closing time only while its solution is sealed.
    op.execute(
        "UPDATE games SET closes_at = NULL WHERE race_id IN (SELECT id FROM races WHERE rated)"
    )
    op.execute("""
        UPDATE puzzles SET series = 'sprint'
        WHERE id IN (SELECT puzzle_id FROM races WHERE day IS NOT NULL)
    """)


def _ratings() -> None:
    with op.batch_alter_table("race_results") as results:
        results.alter_column("rating_change", existing_type=sa.Integer, nullable=True)
    op.create_index("race_results_by_race", "race_results", ["race_id"])
    # The rating that members were shown is kept, and is now all that the next one depends on.
    with op.batch_alter_table("ratings") as ratings:
        ratings.drop_column("mu")
        ratings.drop_column("sigma")


def _events() -> None:
    op.add_column("races", sa.Column("event_id", sa.Integer))
    op.add_column("races", sa.Column("round", sa.Integer))
    op.create_index("races_by_event", "races", ["event_id", "round"], unique=True)
    op.create_table(
        "race_events",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("server_id", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("level", sa.Text, nullable=False),
        sa.Column("rounds", sa.Integer, nullable=False),
        sa.Column("at", sa.Time, nullable=False),
        sa.Column("zone", sa.Text, nullable=False),
        sa.Column("opened", sa.Integer, nullable=False),
        sa.Column("next_at", sa.BigInteger),
        sa.Column("cancelled", sa.Boolean, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("race_events_by_next", "race_events", ["next_at"])
