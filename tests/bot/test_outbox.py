"""The outbox: edits and first sends of public messages, through discord.py and real sockets."""

import asyncio

import pytest

from railtracks_bot.play.players import Visitor
from railtracks_bot.store.outbox import Item


@pytest.fixture
def socket_server_database(database_url):
    return database_url


async def with_a_race(socket_server):
    guild, admin = await socket_server.server()
    await admin.command("railtracks race", level="easy", open_for="1 day")
    await admin.press(guild.channel.messages[0], "Start")
    return guild


@pytest.mark.parametrize("stored", [False, True])
async def test_an_announced_message_is_sent_once_and_then_edited(socket_server, stored):
    discord, play = socket_server.discord, socket_server.play
    guild, admin = await socket_server.server()
    race = await play.races.open(Visitor(admin.id, guild.id, "Admin"), "easy")
    discord.posts.nonce_seconds = 0
    discord.inject("send", status=503, stored=stored)
    for _ in range(3):
        await play.public.announce(Item("race", race.id, guild.id), guild.channel.id)
        await socket_server.tick(seconds=5)
    (message,) = guild.channel.messages
    await admin.press(message, "Start")
    await socket_server.tick(seconds=5)
    assert message.latest.text != message.text


async def test_a_change_during_an_edit_gets_an_edit_of_its_own(socket_server):
    discord, guild = socket_server.discord, await with_a_race(socket_server)
    slow = discord.inject("edit", delay=0.2)
    socket_server.clock.advance(seconds=5)
    await socket_server.sender.tick()
    await discord.until(lambda: slow.hits)
    await discord.player(guild.channel).press(guild.channel.messages[0], "Start")
    for _ in range(3):
        await socket_server.tick(seconds=5)
    assert guild.channel.messages[0].edits == 2


async def test_a_deleted_message_is_tried_once(socket_server):
    guild = await with_a_race(socket_server)
    guild.channel.messages[0].delete()
    for _ in range(3):
        await socket_server.tick(hours=10)
    assert [call.status for call in socket_server.discord.calls("edit")] == [404]


async def test_edits_wait_while_daily_posts_are_going_out(socket_server):
    discord = socket_server.discord
    await with_a_race(socket_server)
    for _ in range(8):
        await socket_server.server(time="13")
    fault = discord.inject("send", hang=True, times=8)
    socket_server.clock.advance(hours=1)
    await socket_server.poster.tick()
    await discord.until(lambda: fault.hits == 8)
    editing = asyncio.create_task(socket_server.sender.tick())
    await socket_server.heard()
    assert discord.calls("edit") == []
    await socket_server.poster.settle(0)
    await editing
    await discord.until(lambda: discord.calls("edit"))
