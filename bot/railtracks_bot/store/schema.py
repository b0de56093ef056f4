"""Brings a database up to today's tables, and refuses one that it does not understand."""

from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from .errors import StoreError

_MIGRATION_LOCK = 0x7261696C  # "rail": any number that other programs are unlikely to lock


def is_empty(connection: sa.Connection) -> bool:
    return not sa.inspect(connection).get_table_names()


def is_current(connection: sa.Connection) -> bool:
    """Whether no migration is owed. Only reads. Raises if the database is not ours to change."""
    scripts = ScriptDirectory.from_config(_config(connection))
    found = MigrationContext.configure(connection).get_current_revision()
    if found is None and not is_empty(connection):
        raise StoreError("it holds another program's tables. Give the bot a database of its own")
    if found is not None and found not in {script.revision for script in scripts.walk_revisions()}:
        raise StoreError(
            "it was written by a newer version of railtracks-bot, and has not been touched. "
            "Upgrade the bot, or restore a backup"
        )
    return found == scripts.get_current_head()


def migrate(connection: sa.Connection) -> None:
    """Call inside a transaction, so that a migration cut short leaves nothing behind."""
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    command.upgrade(_config(connection), "head")


def _config(connection: sa.Connection) -> Config:
    config = Config(attributes={"connection": connection})
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    return config
