"""The bot as a real process, which can only be pointed at a running stand-in."""

import asyncio
import os
import signal
import sys
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from .application import SLASH
from .server import StandIn

ROOT = Path(__file__).resolve().parents[2]
REAL_BOT = (sys.executable, "-m", "railtracks_bot", "run")
FLOOR_BOT = (sys.executable, "-m", "benchmarks.support.floor_bot")

_URLS = {"RAILTRACKS_API_URL", "RAILTRACKS_GATEWAY_URL"}


class BotExited(AssertionError):
    """The bot ended while it was expected to get ready."""


class BotProcess:
    """`async with` starts the bot, waits until it is ready, and kills it at the end.

    It runs in an empty `folder` and inherits none of the developer's settings. `database` defaults
    to a file in that folder, which lasts across restarts. `shards` are the ones to wait for, if
    `env` gives this process only some. With `wait=False`, entering only launches it.
    """

    def __init__(
        self,
        discord: StandIn,
        database: Path | str | None = None,
        *,
        command: Sequence[str] = REAL_BOT,
        env: Mapping[str, str] | None = None,
        shards: Iterable[int] | None = None,
        wait: bool = True,
    ) -> None:
        self.env = dict(env or {})
        self._discord = discord
        self._command = command
        self._shards = None if shards is None else set(shards)
        self._wait = wait
        self._folder = tempfile.TemporaryDirectory(prefix="railtracks-bot-")
        self.folder = Path(self._folder.name)
        self.database = database or self.folder / "railtracks.db"
        self._log = self.folder / "bot.log"
        self._last_log = ""
        self._process: asyncio.subprocess.Process | None = None
        self._exit: asyncio.Task[int] | None = None
        self._logins_before = 0

    async def __aenter__(self) -> Self:
        try:
            await self.start(wait=self._wait)
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, _: object = None, error: object = None, __: object = None) -> None:
        await self.kill()
        self._last_log = self.log
        self._folder.cleanup()
        if isinstance(error, Exception):
            error.add_note(f"The bot's log ends:\n{self.log[-6000:]}")

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def running(self) -> bool:
        return self._exit is not None and not self._exit.done()

    @property
    def log(self) -> str:
        """Both output streams of every run so far."""
        return self._log.read_text(errors="replace") if self._log.exists() else self._last_log

    async def start(self, *, wait: bool = True) -> None:
        if self.running:
            raise RuntimeError("The bot is already running.")
        self._logins_before = self._discord.gateway.logins
        with self._log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                *self._command,
                env=self._environment(),
                cwd=self.folder,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self._exit = asyncio.create_task(_reap(self._process))
        if wait:
            await self.ready()

    async def ready(self, seconds: float = 60) -> None:
        """Wait until it has logged in on its shards and there are commands to run.

        discord.py fires `on_ready` later, but what a player sends now arrives after the servers.
        """
        try:
            await self._discord.until(lambda: not self.running or self._serving(), seconds)
        except TimeoutError:
            raise TimeoutError(f"The bot was not ready in {seconds} s:\n{self.log}") from None
        if not self.running:
            raise BotExited(f"The bot ended with status {self._exit.result()}:\n{self.log}")

    async def logged(self, text: str, seconds: float = 60) -> None:
        await self._discord.until(lambda: text in self.log, seconds)

    async def exited(self, seconds: float = 60) -> int:
        """Wait for it to end, and return its exit status."""
        return await asyncio.wait_for(asyncio.shield(self._exit), seconds)

    async def stop(self) -> int:
        """Send SIGTERM, and return the exit status."""
        self._signal(signal.SIGTERM)
        return await self.exited()

    async def kill(self) -> None:
        """Send SIGKILL, and wait until it is gone."""
        if self.running:
            self._signal(signal.SIGKILL)
            await self.exited()

    def _signal(self, number: signal.Signals) -> None:
        if self._process.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, number)

    def _serving(self) -> bool:
        sessions = [s for s in self._discord.gateway.connected if s.login > self._logins_before]
        if not (sessions and any(each["type"] == SLASH for each in self._discord.commands)):
            return False
        wanted = self._shards or set(range(sessions[0].shards))
        return wanted <= {session.shard for session in sessions}

    def _environment(self) -> dict[str, str]:
        # Settings are read without regard to case.
        if clash := _URLS & {name.upper() for name in self.env}:
            raise ValueError(f"{min(clash)} always points at the stand-in.")
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.upper().startswith(("DISCORD_", "RAILTRACKS_"))
        }
        return {
            **inherited,
            "PYTHONPATH": os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")])),
            "PYTHONUNBUFFERED": "1",
            "DISCORD_TOKEN": self._discord.token,
            "RAILTRACKS_DATABASE": str(self.database),
            **self.env,
            "RAILTRACKS_API_URL": self._discord.api_url,
            "RAILTRACKS_GATEWAY_URL": self._discord.gateway_url,
        }


async def _reap(process: asyncio.subprocess.Process) -> int:
    """Wait for the bot to end, then end any worker it left in its process group."""
    status = await process.wait()
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    return status
