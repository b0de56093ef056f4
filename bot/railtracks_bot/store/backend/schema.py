"""Brings a database up to today's tables, and refuses one that it does not understand."""

from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from railtracks_bot.store.errors import StoreError

_MIGRATIONS = Path(__file__).parent.with_name("migrations")
"""The name of each file in its `versions` begins with its revision: 0001, 0002 and so on."""
_MIGRATION_LOCK = 0x7261696C  # "rail": any number that other programs are unlikely to lock
RUNNING_LOCK = 0x72610001
"""The first half of the key of an advisory lock that every running bot holds."""
_RUNNING_BOTS = sa.text(
    "SELECT count(*) FROM pg_locks JOIN pg_database ON pg_database.oid = database "
    f"WHERE datname = current_database() AND locktype = 'advisory' AND classid = {RUNNING_LOCK}"
)
IN_USE = (
    "it must be upgraded, but an older railtracks-bot or another program is using it. "
    "Stop that first"
)


def is_empty(connection: sa.Connection) -> bool:
    return not sa.inspect(connection).get_table_names()


def revision(connection: sa.Connection) -> str:
    return str(connection.scalar(sa.text("SELECT version_num FROM alembic_version")))


def is_current(connection: sa.Connection) -> bool:
    """Whether no migration is owed. Only reads. Raises if the database is not ours to change."""
    known = sorted(file.name.partition("_")[0] for file in _MIGRATIONS.glob("versions/*_*.py"))
    tables = sa.inspect(connection).get_table_names()
    if not tables:
        return False
    if "alembic_version" not in tables or "puzzles" not in tables:
        raise StoreError("it holds another program's tables. Give the bot a database of its own")
    found = revision(connection)
    if found not in known:
        raise StoreError(
            "it was written by a newer version of railtracks-bot, and has not been touched. "
            "Upgrade the bot, or restore a backup"
        )
    return found == known[-1]


def migrate(connection: sa.Connection, to: str = "head") -> None:
    """Call inside a transaction, so that a migration cut short leaves nothing behind."""
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        outdated = not (is_empty(connection) or is_current(connection))
        if outdated and connection.scalar(_RUNNING_BOTS):
            raise StoreError(IN_USE)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, to)
