"""What every part shares: ids, times and Discord's error replies."""

import itertools
import time
from datetime import UTC, datetime
from typing import Any

from discord.utils import DISCORD_EPOCH

Json = dict[str, Any]

_serial = itertools.count()


def snowflake() -> int:
    return (time.time_ns() // 1_000_000 - DISCORD_EPOCH) << 22 | next(_serial) % (1 << 22)


def timestamp() -> str:
    return datetime.now(UTC).isoformat()


class Refusal(Exception):
    """An error reply, with Discord's HTTP status and error code."""

    def __init__(self, status: int, code: int, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.code = code

    def payload(self) -> Json:
        return {"code": self.code, "message": str(self)}


class RateLimited(Refusal):
    def __init__(self, wait: float, *, everywhere: bool = False, code: int = 0) -> None:
        super().__init__(429, code, "You are being rate limited.")
        self._details = {"retry_after": wait, "global": everywhere}

    def payload(self) -> Json:
        return super().payload() | self._details


class Violation(Refusal):
    """A refusal that only a bug in the bot can earn."""

    def __init__(self, message: str, code: int = 50035, status: int = 400) -> None:
        super().__init__(status, code, message)
