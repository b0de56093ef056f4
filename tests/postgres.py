"""Empty PostgreSQL databases for tests, on the server that `.ci/postgres start` provides."""

import asyncio
import os
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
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


class Cable:
    """A relay to the server that a test can cut: at once, or `silently`, as a lost network is."""

    def __init__(self, target: int, silently: bool) -> None:
        self._target, self._silently = target, silently
        self._whole, self._writers = True, []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self._drop()

    async def cut(self):
        self._whole = False
        if not self._silently:
            self._drop()

    async def mend(self):
        self._drop()
        self._whole = True

    def _drop(self):
        while self._writers:
            self._writers.pop().close()

    async def _relay(self, reader, writer):
        if not (self._whole or self._silently):
            writer.close()
            return
        back, onward = await asyncio.open_connection("127.0.0.1", self._target)
        self._writers += [writer, onward]
        await asyncio.gather(self._carry(reader, onward), self._carry(back, writer))

    async def _carry(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                if self._whole:
                    writer.write(data)
        writer.close()
