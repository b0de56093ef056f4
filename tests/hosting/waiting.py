"""Waiting for something to happen, and for a server to listen."""

import asyncio
import os
import socket
from contextlib import suppress

# Below those that the system hands out, so that no other socket is given one before its server
# starts. Runs side by side begin in different places.
_PORTS = iter(range(20_000 + os.getpid() % 100 * 100, 32_000))


async def until(condition, seconds=60):
    """Gives the first true value of `condition()`."""
    async with asyncio.timeout(seconds):
        while True:
            if result := condition():
                return result
            await asyncio.sleep(0.01)


def free_port():
    """Never the same one twice."""
    for port in _PORTS:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("No port is free")


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
