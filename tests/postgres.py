"""Empty PostgreSQL databases for tests, on the server that `.ci/postgres start` provides."""

import os
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import asyncpg
import pytest


@asynccontextmanager
async def fresh_database() -> AsyncIterator[str]:
    """Yield the `postgresql://` URL of a new database, and drop it after. Skips with no server."""
    server = os.environ.get("RAILTRACKS_TEST_POSTGRES")
    if not server:
        pytest.skip("RAILTRACKS_TEST_POSTGRES is not set; `.ci/postgres start` prints a value")
    name = f"test_{uuid.uuid4().hex}"
    await _execute(server, f"CREATE DATABASE {name}")
    try:
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
    finally:
        # FORCE: a bot that a test killed may have left connections behind.
        await _execute(server, f"DROP DATABASE {name} WITH (FORCE)")


async def _execute(server: str, statement: str) -> None:
    connection = await asyncpg.connect(server)
    try:
        await connection.execute(statement)
    finally:
        await connection.close()
