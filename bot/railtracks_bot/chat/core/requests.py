"""Two corrections to how discord.py makes requests, through aiohttp's public tracing hooks."""

import re

import aiohttp
import discord

USER_AGENT = f"DiscordBot (https://github.com/Rapptz/discord.py, {discord.__version__})"

_FORUM_POST = re.compile(r"/channels/\d+/threads$")


def correct(trace: aiohttp.TraceConfig) -> aiohttp.TraceConfig:
    trace.on_request_start.append(_name_the_client)
    trace.on_request_end.append(_after_an_answer)
    trace.on_request_exception.append(_after_no_answer)
    return trace


async def _name_the_client(_: object, __: object, sent: aiohttp.TraceRequestStartParams) -> None:
    """Discord requires this of every request, and discord.py leaves it off its answers."""
    sent.headers.setdefault("User-Agent", USER_AGENT)


# discord.py repeats a request after a 502 or a reset connection, although it may have been carried
# out. A message's nonce makes that harmless, but a forum's post has none. These two raise an error
# that discord.py does not catch, so that `Delivery` can look for the post before it tries again.


async def _after_an_answer(_: object, __: object, sent: aiohttp.TraceRequestEndParams) -> None:
    if sent.response.status >= 500 and _FORUM_POST.search(sent.url.path):
        sent.response.raise_for_status()


async def _after_no_answer(
    _: object, __: object, sent: aiohttp.TraceRequestExceptionParams
) -> None:
    if isinstance(sent.exception, OSError) and _FORUM_POST.search(sent.url.path):
        raise aiohttp.ClientError(str(sent.exception)) from sent.exception
