"""One outbox takes the place of two `refresh_at` columns, and a reminder keeps its DM's id."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_THREE_DAYS = 3 * 24 * 60 * 60 * 1000


def upgrade() -> None:
    outbox = op.create_table(
        "outbox",
        sa.Column("kind", sa.Text, primary_key=True),
        *(
            sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)
            for name in ("subject", "server_id", "user_id")
        ),
        sa.Column("due_at", sa.BigInteger, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("unsure_since", sa.BigInteger),
    )
    op.create_index("outbox_by_due", "outbox", ["due_at"])
    _move_owed_edits(outbox)
    for table in ("posts", "public_messages"):
        op.drop_index(f"{table}_by_refresh", table)
        with op.batch_alter_table(table) as change:
            change.drop_column("refresh_at")
            if table == "public_messages":
                change.alter_column("message_id", existing_type=sa.BigInteger, nullable=True)
    op.add_column("reminders", sa.Column("channel_id", sa.BigInteger))


def _move_owed_edits(outbox: sa.Table) -> None:
    db = op.get_bind()
    messages = sa.text(
        "SELECT kind, subject, server_id, user_id, refresh_at FROM public_messages "
        "WHERE refresh_at IS NOT NULL"
    )
    posts = sa.text(
        "SELECT day, server_id, MIN(refresh_at) FROM posts "
        "WHERE refresh_at IS NOT NULL GROUP BY day, server_id"
    ).columns(day=sa.Date)
    owed = [tuple(row) for row in db.execute(messages)]
    owed += [("post", day.toordinal(), server, 0, at) for day, server, at in db.execute(posts)]
    for *key, at in owed:
        db.execute(outbox.insert().values((*key, at, at + _THREE_DAYS, 0, None)))
