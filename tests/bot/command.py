"""The `railtracks-bot` command as a real process, with none of the developer's settings."""

import asyncio
import os
import sys
from typing import NamedTuple

# Should a test ever try to log in without a stand-in, it has no token and stops.
CLEAN = {k: v for k, v in os.environ.items() if not k.upper().startswith(("DISCORD", "RAILTRACKS"))}
COMMAND = (sys.executable, "-m", "railtracks_bot")


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    def refused(self, cause):
        return self.status == 2 and cause in self.err and self.err.count("\n") == 1


async def railtracks(*arguments, cwd, stdin=b"", command=COMMAND, **env):
    process = await asyncio.create_subprocess_exec(
        *command,
        *map(str, arguments),
        cwd=cwd,
        env=CLEAN | {name: str(value) for name, value in env.items()},
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    out, err = await process.communicate(stdin)
    return Ran(process.returncode, out.decode(), err.decode())


def aimed_at(discord):
    urls = {"RAILTRACKS_API_URL": discord.api_url, "RAILTRACKS_GATEWAY_URL": discord.gateway_url}
    return urls | {"DISCORD_TOKEN": discord.token}


async def health_once_connected(cwd):
    """A bot logs a trouble at once, but leaves its first report only when its servers have come."""
    async with asyncio.timeout(60):
        while True:
            ran = await railtracks("health", cwd=cwd)
            if "not running" not in ran.err:
                return ran
