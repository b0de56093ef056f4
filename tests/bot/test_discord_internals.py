"""What we rely on in discord.py beyond its documentation. Run these first after an upgrade."""

import asyncio
import re
from io import BytesIO
from pathlib import Path

import discord
import pytest
from discord import app_commands
from PIL import Image

from railtracks_bot.chat.client import Bot
from railtracks_bot.chat.core import internals
from railtracks_bot.chat.core.screens import Screen, button
from railtracks_bot.play.installation import Play
from railtracks_engine.messages import ENGLISH
from tests.standin import StandIn


@pytest.fixture
async def standin(monkeypatch):
    # Each fails if the name has gone, and puts the library's own value back afterwards.
    monkeypatch.setattr(discord.http.Route, "BASE", "")
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", None)
    async with StandIn() as standin:
        internals.use_api(standin.api_url)
        internals.use_gateway(standin.gateway_url)
        yield standin
        assert standin.violations == []


@pytest.fixture
async def client(standin):
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(standin.token)
        yield client


async def test_the_addresses_can_be_changed(standin, client):
    assert internals.api_url() == standin.api_url and standin.calls("login")
    connection = asyncio.create_task(client.connect())
    await standin.until(lambda: standin.gateway.logins, 10)
    await client.close()
    await connection


async def test_the_gateway_advice(standin, client):
    shards, url, allowance = await internals.gateway_advice(client)
    assert (shards, url, allowance["remaining"]) == (1, standin.gateway_url, 1000)


async def test_commands_pass_through_whole(standin, client):
    await internals.put_commands(client, [{"name": "a", "description": "b", "handler": 2}])
    assert [each["handler"] for each in await internals.get_commands(client)] == [2]


async def test_requests_pass_through_the_wrapper(client):
    async def wrapper(request, *arguments, **named):
        return await request(*arguments, **named) | {"name": "wrapped"}

    internals.wrap_requests(client, wrapper)
    assert (await client.application_info()).name == "wrapped"


async def test_the_payloads_are_what_discord_py_would_send(standin, client):
    class Shouting(app_commands.Translator):
        async def translate(self, string, locale, context):
            is_description = context.location.name == "command_description"
            return string.message.upper() if is_description else None

    tree = app_commands.CommandTree(client)

    @tree.command(description="Say hello")
    async def hello(interaction, name: str): ...

    await tree.set_translator(Shouting())
    await tree.sync()
    payloads = await internals.command_payloads(tree, Shouting())
    assert payloads == standin.calls("sync")[0].body and "SAY HELLO" in str(payloads)


def test_no_other_file_reaches_inside():
    inside = re.compile(r"\b(discord|bot|client)\.(http|gateway|state|_[a-z]\w*)\b|\._state\b")
    package = Path(internals.__file__).parents[2]
    files = [file for file in package.rglob("*.py") if inside.search(file.read_text("utf-8"))]
    assert files == [Path(internals.__file__)]


@pytest.mark.parametrize("kept_open", [True, False])
async def test_the_gate_stays_shut_unless_it_is_kept_open(standin, client, caplog, kept_open):
    """Once the second case fails, discord.py has been mended and `keep_gate_open` can go."""
    if kept_open:
        internals.keep_gate_open(client)
    fault = standin.inject("application", status=429, everywhere=True, retry_after=60)
    refused = asyncio.create_task(client.application_info())
    await standin.until(lambda: "Global rate limit has been hit" in caplog.text)
    refused.cancel()
    fault.clear()
    following = asyncio.create_task(client.application_info())
    done, _ = await asyncio.wait([following], timeout=10 if kept_open else 0.2)
    following.cancel()
    assert bool(done) == kept_open


async def test_a_screen_is_sent_and_no_view_is_kept(standin, client):
    channel, screen = standin.add_guild().channel, Screen().text("Hi").row(button("Go", "go", 1))
    await client.get_partial_messageable(channel.id).send(view=screen.view(ENGLISH))
    body, (sent,) = standin.calls("send")[0].body, channel.messages
    assert (sent.text, sent.custom_ids) == ("Hi", ["go:1"])
    assert body["flags"] & discord.MessageFlags(components_v2=True).value
    assert client.persistent_views == []


async def test_a_first_response_is_sent_again_whole(socket_server):
    standin, ann = socket_server.discord, socket_server.discord.player()
    standin.inject("callback", status=502)
    board = await ann.command("railtracks practice", level="easy")
    refused, taken = standin.calls("callback")
    assert (refused.status, taken.status) == (502, 200)
    assert refused.uploads[0].data == board.message.uploads[0].data
    Image.open(BytesIO(board.message.uploads[0].data)).verify()


async def test_players_are_answered_until_the_client_is_closed(standin, database_url, clock):
    async with Play.open(database_url, clock) as play, Bot(play, guild_ready_timeout=0.05) as bot:
        connection = asyncio.create_task(bot.start(standin.token))
        await bot.wait_until_ready()
        connection.cancel()
        await asyncio.wait([connection])
        assert "How to play" in (await standin.player().command("railtracks help")).message.text
