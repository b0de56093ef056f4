"""Rate limits, stuck requests and the sync of the slash commands."""

import asyncio

import pytest

from railtracks_bot import alerts
from railtracks_bot.chat import registration
from railtracks_bot.chat.core import pacing
from railtracks_bot.locales.catalogue import Catalogue
from railtracks_bot.service.command_sync import keeping_commands_synced, last_sync_fault
from railtracks_engine.messages import ENGLISH
from tests.bot.command import aimed_at, health_once_connected, railtracks
from tests.standin import BotProcess, StandIn


@pytest.fixture
def discord(socket_server):
    return socket_server.discord


@pytest.fixture
async def channel(socket_server):
    guild, _ = await socket_server.server()
    return socket_server.bot.get_partial_messageable(guild.channel.id)


def troubles_about(words):
    return [text for text in alerts.current().values() if words in text]


async def test_a_global_limit_holds_all_requests_and_ends_though_its_own_is_cancelled(
    discord, channel, caplog
):
    discord.inject("send", status=429, everywhere=True, retry_after=0.5)
    refused = asyncio.create_task(channel.send("cancelled"))
    await discord.until(lambda: "Global rate limit has been hit" in caplog.text)
    refused.cancel()
    assert (await discord.player().command("railtracks help")).message.text
    async with asyncio.timeout(10):
        await channel.send("next")
    assert [call.status for call in discord.calls("send")] == [429, 200]


async def test_a_stuck_request_is_a_trouble_until_one_gets_through(discord, channel, monkeypatch):
    monkeypatch.setattr(pacing, "STUCK_AFTER", 0.1)
    monkeypatch.setattr(pacing, "DEADLINE", 0.5)
    discord.inject("send", hang=True)
    with pytest.raises(TimeoutError):
        await channel.send("lost")
    assert troubles_about("stuck")
    monkeypatch.setattr(pacing, "DEADLINE", 30)
    await channel.send("next")
    assert not troubles_about("stuck")


async def test_commands_are_sent_only_when_they_differ(socket_server, discord):
    await socket_server.restart()
    assert len(discord.calls("sync")) == 1
    discord.commands[0]["options"][0]["description_localizations"]["de"] = "Veraltet"
    await socket_server.bot.sync_commands()
    assert len(discord.calls("sync")) == 2 and "Veraltet" not in str(discord.commands)


async def test_a_sync_that_empties_its_bucket_is_no_fault(socket_server, discord, monkeypatch):
    monkeypatch.setattr(registration, "LOOK_AFTER", 0.1)
    bucket = discord.buckets.draw("sync", {})
    bucket.used, bucket.resets_at = bucket.limit - 1, bucket.resets_at + 600
    discord.commands.pop()
    await socket_server.bot.sync_commands()
    assert socket_server.bot.sync_fault is None and discord.calls("sync")[-1].status == 200


async def test_the_entry_point_command_is_kept(socket_server, discord):
    discord.application.enable_activities()
    before = discord.application.entry_point
    discord.commands.pop(0)
    await socket_server.restart()
    assert socket_server.bot.sync_fault is None and discord.calls("sync")[-1].status == 200
    assert discord.application.entry_point == before


@pytest.mark.parametrize(("install", "has_admin"), [(0, True), (1, False)])
async def test_only_the_installs_that_the_application_has_are_registered(
    socket_server, discord, install, has_admin
):
    discord.application.install_types = {install}
    await socket_server.bot.sync_commands()
    assert {tuple(each["integration_types"]) for each in discord.commands} == {(install,)}
    assert any(each["name"] == "railtracks-admin" for each in discord.commands) == has_admin
    assert any(2 in each["contexts"] for each in discord.commands) == (install == 1)


async def test_a_failed_sync_is_a_trouble_and_is_tried_again(socket_server, discord):
    discord.commands.pop()
    discord.inject("sync", status=400, code=50035)
    await socket_server.restart()
    chore, database = keeping_commands_synced(socket_server.bot), socket_server.play.database
    await chore.work()
    assert troubles_about("slash commands") == [await last_sync_fault(database)]
    await chore.work()
    assert not troubles_about("slash commands") and not await last_sync_fault(database)
    assert [call.status for call in discord.calls("sync")] == [200, 400, 200]


@pytest.mark.slow
async def test_the_bot_outlives_a_failed_sync_and_doctor_and_health_tell_of_it():
    async with StandIn() as discord:
        discord.inject("sync", status=403, times=None)
        async with BotProcess(discord, wait=False) as bot:
            await bot.logged("did not take the slash commands")
            doctor = await railtracks("doctor", cwd=bot.folder, **aimed_at(discord))
            for ran in (doctor, await health_once_connected(bot.folder)):
                assert ran.status and "did not take the slash commands" in ran.out + ran.err
            assert await bot.stop() == 0


async def test_descriptions_and_choices_are_translated_but_names_are_not(
    socket_server, discord, monkeypatch
):
    said = {
        "The daily Rail Tracks puzzle": "Das tägliche Rätsel",
        "Set up the daily post": "zu lang " * 13,
        "easy": "leicht",
        "today": "heute",
        "level": "stufe",
    }
    entries = "".join(f'msgid "{english}"\nmsgstr "{text}"\n\n' for english, text in said.items())
    german = Catalogue("de", entries.encode())
    monkeypatch.setattr(
        registration, "language_for", lambda tag: german if tag == "de" else ENGLISH
    )
    await socket_server.bot.sync_commands()
    commands = {each["name"]: each for each in discord.commands}
    assert commands["railtracks"]["description_localizations"] == {"de": "Das tägliche Rätsel"}
    assert not commands["railtracks-admin"]["description_localizations"]
    today = next(each for each in commands["railtracks"]["options"] if each["name"] == "today")
    level = today["options"][0]
    assert level["choices"][0]["name_localizations"] == {"de": "leicht"}
    assert not today["name_localizations"] and not level.get("name_localizations")
