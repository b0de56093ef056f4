"""Waiting for something to happen, and for a server to listen."""

import asyncio
import socket


async def until(condition, seconds=60):
    """Gives the first true value of `condition()`."""
    async with asyncio.timeout(seconds):
        while True:
            if result := condition():
                return result
            await asyncio.sleep(0.01)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
