"""Telling the faults that pass by themselves from those that need someone to act."""

import discord

from .replies import UNDELIVERED

ATTEMPT_TIMEOUT = 60
"""Seconds for one attempt at a message, discord.py's own retries included."""

NO_SUCH_CHANNEL, NO_SUCH_MESSAGE = 10003, 10008
NO_ACCESS = (50001, 50013)
DMS_CLOSED = (50007, 50278)  # The second means that the user and the bot share no server.
THREAD_ARCHIVED, THREAD_EXISTS, THREAD_LOCKED = 50083, 160004, 160005

_PASSING_STATUSES = (401, 408, 429)
_PASSING_CODES = (
    30046,  # Old messages in this channel are being edited too fast.
    40003,  # DMs are being opened too fast.
    40004,  # Sending is disabled for now.
    40333,  # Cloudflare is blocking the request.
)


class NotNowError(Exception):
    """A request was not made, because it would fail now and may work later."""


FAULTS = (*UNDELIVERED, OSError, NotNowError)


def code_of(fault: Exception) -> int:
    """Gives Discord's error code, or 0 if it gave none."""
    return fault.code if isinstance(fault, discord.HTTPException) else 0


def is_passing(fault: Exception) -> bool:
    """Says whether the same request may well work later."""
    if not isinstance(fault, discord.HTTPException):
        return True
    # Discord gives each of its own 403s a code, so one without comes from something in between.
    blocked = fault.status == 403 and not fault.code
    status = fault.status
    return blocked or status >= 500 or status in _PASSING_STATUSES or fault.code in _PASSING_CODES
