"""The uses of discord.py that its documentation does not promise.

tests/bot/test_faults_library.py has a test for each, which fails if an upgrade breaks it.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

Json = dict[str, Any]

_COMMANDS = "/applications/{application_id}/commands"


def api_url() -> str:
    return Route.BASE


def use_api(url: str) -> None:
    Route.BASE = url


def use_gateway(url: str) -> None:
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url)


async def gateway_advice(client: discord.Client) -> tuple[int, str, Mapping[str, Any]]:
    """How many shards to run, the gateway's address, and what is left of the day's logins."""
    return await client.http.get_bot_gateway()


async def get_commands(client: discord.Client) -> list[Json]:
    """`CommandTree.fetch_commands` drops an Entry Point command's handler."""
    route = Route("GET", _COMMANDS, application_id=client.application_id)
    return list(await client.http.request(route, params={"with_localizations": "true"}))


async def put_commands(client: discord.Client, commands: list[Json]) -> None:
    """`CommandTree.sync` cannot send an Entry Point command."""
    route = Route("PUT", _COMMANDS, application_id=client.application_id)
    await client.http.request(route, json=commands)


def trace_of(client: discord.Client) -> aiohttp.TraceConfig:
    """The one that the client was made with. It can be added to until the login."""
    assert client.http.http_trace is not None
    return client.http.http_trace


def wrap_requests(client: discord.Client, wrapper: Callable[..., Awaitable[Any]]) -> None:
    """For all but answers to interactions. It is given the real call, then that one's arguments."""
    client.http.request = partial(wrapper, client.http.request)  # type: ignore[method-assign,assignment]


class _OpenGate(asyncio.Event):
    def is_set(self) -> bool:
        return True


def keep_gate_open(client: discord.Client) -> None:
    """Call after the login. `pacing.Pace` waits out a global rate limit instead.

    discord.py shuts a gate on all requests, and leaves the one that was refused to open it. If
    that one is cancelled, as by a deadline, the gate stays shut for ever.
    """
    client.http._global_over = _OpenGate()
