"""Browser sessions, and privacy choices that outlast a restore."""

import hmac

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
    choices = op.create_table(
        "privacy_choices",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("server_id", sa.BigInteger),
        sa.Column("in_force", sa.Boolean, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    # They are dated 1970, so that any choice made since wins over them.
    rows = [
        {"digest": digest, "server_id": server_id, "in_force": True, "at": 0}
        for digest, server_id in _choices_in_force(op.get_bind()).items()
    ]
    op.bulk_insert(choices, rows)
    op.drop_table("removals")


def _choices_in_force(db: sa.Connection) -> dict[str, int | None]:
    """Each one's server, by the hash that play/keys.py gives it."""
    secret = db.scalar(sa.text("SELECT value FROM notes WHERE name = 'secret'"))

    def digest(*parts: object) -> str:
        message = "\n".join(map(str, parts))
        return hmac.digest(bytes.fromhex(secret), message.encode(), "sha256").hex()

    found: dict[str, int | None] = {}
    for kept, server_id in db.exec_driver_sql("SELECT digest, server_id FROM removals"):
        found[kept] = server_id
    for server_id, user_id in db.exec_driver_sql(
        "SELECT server_id, user_id FROM members WHERE removed"
    ):
        found[digest("removal", server_id, user_id)] = server_id
    for (user_id,) in db.exec_driver_sql("SELECT user_id FROM players WHERE hidden"):
        found[digest("hiding", user_id)] = None
    return found
