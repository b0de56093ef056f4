"""Other people's programs, which a test skips without."""

import asyncio
import os
import shutil
import tempfile
from contextlib import asynccontextmanager

import pytest

from tests.hosting.waiting import listens, until


def program(name):
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return found or pytest.skip(f"{name} is not installed")


@asynccontextmanager
async def server(*command, port, env=None, **options):
    """Runs a command until the block ends. It must listen on `port`, on loopback."""
    with tempfile.TemporaryFile() as log:
        process = await asyncio.create_subprocess_exec(
            *map(str, command), env=os.environ | (env or {}), stdout=log, stderr=log, **options
        )
        try:
            await until(lambda: listens(port) or process.returncode is not None)
            log.seek(0)
            assert process.returncode is None, log.read().decode()
            yield
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()
