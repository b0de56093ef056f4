"""The uses of discord.py that its documentation does not promise, each with its reason.

tests/bot/test_discord_internals.py has a test for each, which fails if an upgrade breaks it.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any

import discord
import yarl
from discord import app_commands
from discord.gateway import DiscordWebSocket
from discord.http import Route

Json = dict[str, Any]

_COMMANDS = "/applications/{application_id}/commands"


def api_url() -> str:
    """Gives the address in use, so that an error can name it."""
    return Route.BASE


def use_api(url: str) -> None:
    """A client has no option for its address, which a proxy or a stand-in needs."""
    Route.BASE = url


def use_gateway(url: str) -> None:
    """Once it is told how many shards to run, a client connects to this fixed address."""
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url)


async def gateway_advice(client: discord.Client) -> tuple[int, str, Mapping[str, Any]]:
    """Gives the number of shards to run, the gateway's address, and the day's remaining logins.

    The public `fetch_session_start_limits` gives only the last of these.
    """
    return await client.http.get_bot_gateway()


async def command_payloads(
    tree: app_commands.CommandTree[Any], translator: app_commands.Translator
) -> list[Json]:
    """Gives what `CommandTree.sync` would send, which discord.py has no public way to look at."""
    return [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]


async def get_commands(client: discord.Client) -> list[Json]:
    """`CommandTree.fetch_commands` drops an Entry Point command's handler."""
    route = Route("GET", _COMMANDS, application_id=client.application_id)
    return list(await client.http.request(route, params={"with_localizations": "true"}))


async def put_commands(client: discord.Client, commands: list[Json]) -> None:
    """`CommandTree.sync` cannot send an Entry Point command."""
    route = Route("PUT", _COMMANDS, application_id=client.application_id)
    await client.http.request(route, json=commands)


def wrap_requests(client: discord.Client, wrapper: Callable[..., Awaitable[Any]]) -> None:
    """Passes every request but answers to interactions through `wrapper(request, *arguments)`.

    aiohttp's tracing sees only single attempts. A deadline must also cover discord.py's retries
    and its waits for a rate limit.
    """
    client.http.request = partial(wrapper, client.http.request)  # type: ignore[method-assign,assignment]


class _OpenGate(asyncio.Event):
    def is_set(self) -> bool:
        return True


def keep_gate_open(client: discord.Client) -> None:
    """Leaves a global rate limit to `pacing.Pace`. Call it after the login.

    discord.py shuts a gate on all requests, and leaves the one that was refused to open it. If
    that one is cancelled, as by a deadline, the gate stays shut for ever.
    """
    client.http._global_over = _OpenGate()
