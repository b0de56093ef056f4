"""`doctor --live`: makes the bot's kinds of request in a real channel, and then cleans up.

It uses the code that sends the daily post, but no database and no gateway. So it can run beside
the bot, and it shows no puzzle that anyone will play.
"""

import asyncio
import re
import time
from collections.abc import AsyncIterator

import discord

from railtracks_bot.chat.core import requests
from railtracks_bot.chat.core.faults import (
    DMS_CLOSED,
    FAULTS,
    NO_ACCESS,
    NO_SUCH_CHANNEL,
    THREAD_LOCKED,
    is_passing,
)
from railtracks_bot.chat.core.pacing import Pace
from railtracks_bot.config import Config, HostError

from . import login
from .doctor import Finding
from .live_steps import FailedError, SkippedError, Step, Trial

STEP_TIMEOUT = 30
"""Seconds for one step. That leaves room for discord.py's own retries."""

_FINDING_THE_ID = "Right-click the channel in Discord, choose Copy Link, and give that."
_CHANNEL = re.compile(
    r"(?:<?#|<?https://(?:\w+\.)?discord(?:app)?\.com/channels/\d+/)?(\d{17,19})(?:/\d*)?>?", re.A
)


def read_channel_id(text: str) -> int:
    """Takes the id itself, a mention, or a link to the channel or to a message in it."""
    if found := _CHANNEL.fullmatch(text.strip()):
        return int(found[1])
    raise HostError(f"--live needs a channel's id or link. {_FINDING_THE_ID}")


async def live_findings(config: Config, channel_id: int) -> AsyncIterator[Finding]:
    """Gives one finding for each step."""
    trace = requests.correct(Pace().trace())
    async with discord.Client(intents=discord.Intents(guilds=True), http_trace=trace) as client:
        try:
            await login.log_in_briefly(client, config)
        except HostError as fault:
            yield Finding(False, f"Nothing was tried in the channel. {fault}")
            return
        trial, passed = Trial(client, channel_id), set[str]()
        try:
            for step in trial.steps():
                if step.needs and step.needs not in passed:
                    yield Finding(None, f"{step.name}: An earlier step must pass first.")
                    continue
                finding = await _take(step)
                if finding.good:
                    passed.add(step.name)
                yield finding
        finally:  # Ctrl+C leaves nothing behind either.
            cleaned = await _take(Step("Clean up", trial.clean_up))
        left = "" if cleaned.good else " Delete what is left of the test yourself."
        yield cleaned._replace(text=cleaned.text + left)


async def _take(step: Step) -> Finding:
    began, good = time.perf_counter(), False
    try:
        async with asyncio.timeout(STEP_TIMEOUT):
            text, good = await step.run(), True
    except SkippedError as reason:
        return Finding(None, f"{step.name}: {reason}")
    except FailedError as fault:
        text = str(fault)
    except FAULTS as fault:
        text = _advice(fault, step.permissions)
    return Finding(good, f"{step.name} ({time.perf_counter() - began:.2f} s): {text}")


def _advice(fault: Exception, permissions: str) -> str:
    """It quotes only Discord's own errors, since a proxy's page may repeat the token."""
    if not isinstance(fault, discord.HTTPException):
        return "Discord gave no proper answer in time. Check this machine's network, and try again."
    said = f"Discord answered {fault.status}" + (f", code {fault.code}." if fault.code else ".")
    if fault.code == NO_SUCH_CHANNEL:
        return f"{said} There is no such channel. {_FINDING_THE_ID}"
    if fault.code in NO_ACCESS:
        return f"{said} The bot must be in that server, and have {permissions} in the channel."
    if fault.code in DMS_CLOSED:
        return f"{said} The owner must share a server with the bot, and allow DMs from it."
    if fault.code == THREAD_LOCKED:
        return f"{said} The thread is locked. Unlock it, or choose another."
    if is_passing(fault):
        return f"{said} That usually passes. Try again, or see discordstatus.com."
    reason = " ".join(fault.text.split())[:300] if fault.code else "no reason given"
    return f"{said} Please report this line to the bot's developers: {reason}"
