"""The stand-in, as seen by discord.py: a client in this process, and the floor bot in its own."""

import asyncio
import io
import sys
from typing import Literal

import aiohttp
import discord as dpy
import pytest
import yarl
from discord import app_commands, ui
from discord.gateway import DiscordWebSocket

from railtracks_bot.chat.core.requests import correct
from tests.standin import FLOOR_BOT, BotExited, BotProcess, NoAnswer, StandIn


class Client(dpy.AutoShardedClient):
    """Hands each interaction to the test, which answers it."""

    def __init__(self):
        super().__init__(
            intents=dpy.Intents(guilds=True),
            guild_ready_timeout=0.02,
            http_trace=correct(aiohttp.TraceConfig()),
        )
        self.inbox = asyncio.Queue()
        self.tree = app_commands.CommandTree(self)
        group = app_commands.Group(name="admin", description="Set up")
        self.tree.add_command(group)

        @group.command()
        async def setup(
            interaction,
            channel: dpy.TextChannel,
            level: Literal["Easy", "Hard"],
            role: dpy.Role,
            who: dpy.Member,
            zone: str = "",
        ):
            await interaction.response.send_message(f"{channel} {level} {role} {who}")

        @setup.autocomplete("zone")
        async def zones(interaction, typed):
            return [app_commands.Choice(name=f"{typed}{n}", value="z") for n in range(len(typed))]

        @self.tree.command()
        @app_commands.allowed_installs(guilds=True, users=True)
        @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
        async def play(interaction):
            self.inbox.put_nowait(interaction)

    async def before_identify_hook(self, shard_id, *, initial=False):
        pass

    async def on_interaction(self, interaction):
        if interaction.type.name in ("component", "modal_submit"):
            self.inbox.put_nowait(interaction)

    async def heard(self):
        return await asyncio.wait_for(self.inbox.get(), 10)


@pytest.fixture
async def discord(monkeypatch):
    async with StandIn(shards=2) as standin:
        standin.buckets.speed = 200
        monkeypatch.setattr(dpy.http.Route, "BASE", standin.api_url)
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(standin.gateway_url))
        yield standin


@pytest.fixture
def guild(discord):
    return discord.add_guild()


@pytest.fixture
async def client(discord, guild):
    async with Client() as client:
        await client.login(discord.token)
        await client.tree.sync()
        running = asyncio.create_task(client.connect())
        await asyncio.wait_for(client.wait_until_ready(), 10)
        yield client
    await running


@pytest.fixture
def channel(client, guild):
    return client.get_channel(guild.channel.id)


def picture(data=b"\r\n--png\r\n", **more):
    return dpy.File(io.BytesIO(data), "board.png", **more)


def layout(*items):
    view = ui.LayoutView()
    for item in items:
        view.add_item(item)
    view.stop()
    return view


def gallery(alt="A board"):
    return ui.MediaGallery(dpy.MediaGalleryItem("attachment://board.png", description=alt))


async def refusal(call):
    with pytest.raises(dpy.HTTPException) as caught:
        await call
    return caught.value.status, caught.value.code


async def test_the_floor_bot_plays_on_every_shard_and_survives_a_kill():
    async with StandIn(shards=2) as discord:
        guilds = [discord.add_guild() for _ in range(2000)]
        async with BotProcess(discord, command=FLOOR_BOT) as bot:
            players = [discord.player(guild.channel) for guild in guilds[-2:]]
            _, board = await asyncio.gather(*(p.command("move", steps="B3") for p in players))
            shown = board.message
            assert (shown.ephemeral, shown.alt_texts, len(shown.labels)) == (True, ["A board"], 15)
            assert shown.uploads[0].data.startswith(b"\x89PNG")
            assert 30_000 < len(shown.uploads[0].data) < 31_000

            await bot.kill()
            assert await bot.exited() == -9
            await bot.start()
            pressed = await players[1].press(board, "floor:7")
            assert (pressed.message.id, pressed.message.edits) == (shown.id, 1)
            assert await bot.stop() == -15
        assert (discord.gateway.logins, discord.violations) == (4, [])
        assert bot.log.count("has connected to Gateway") >= 2


async def test_a_process_gets_the_stand_ins_urls_and_none_of_the_developers_settings(
    discord, monkeypatch
):
    monkeypatch.setenv("RAILTRACKS_SECRET", "mine")
    show = (sys.executable, "-c", "import os; print(dict(os.environ))")
    with pytest.raises(BotExited) as ended:
        async with BotProcess(discord, command=show):
            pass
    assert discord.api_url in str(ended.value) and "RAILTRACKS_SECRET" not in str(ended.value)
    with pytest.raises(ValueError, match="always points at the stand-in"):
        async with BotProcess(discord, command=show, env={"railtracks_api_url": ""}):
            pass
    with pytest.raises(RuntimeError, match="not running"):
        async with BotProcess(StandIn(), command=show):
            pass


async def test_a_wrong_token_is_refused_by_rest_and_gateway(discord):
    async with Client() as client:
        with pytest.raises(dpy.LoginFailure):
            await client.login("wrong")
    async with dpy.Client(intents=dpy.Intents(guilds=True)) as client:
        await client.login(discord.token)
        client.http.token = "reset since"
        with pytest.raises(dpy.ConnectionClosed) as closed:
            await client.connect()
    assert closed.value.code == 4004


async def test_a_dropped_gateway_resumes_with_what_was_missed_or_logs_in_again(
    discord, guild, client
):
    dropping = asyncio.create_task(discord.gateway.drop())
    await asyncio.sleep(0)
    assert not discord.gateway.connected
    missed = guild.add_channel()
    await dropping
    await discord.until(lambda: client.get_channel(missed.id) and discord.gateway.resumes == 2)
    assert discord.gateway.logins == 2
    await discord.gateway.drop(resumable=False)
    await discord.until(lambda: discord.gateway.logins == 4)


async def test_changes_reach_the_bots_cache(discord, guild, client, channel):
    other = discord.add_guild()
    guild.channel.allow(attach_files=False)
    guild.allow(embed_links=False)
    await discord.until(lambda: not channel.permissions_for(channel.guild.me).embed_links)
    assert channel.permissions_for(channel.guild.me) == guild.channel.bot_permissions
    assert await refusal(channel.send(file=picture())) == (403, 50013)
    assert await refusal(channel.send(embed=dpy.Embed(title="Hi"))) == (403, 50013)
    assert (await discord.until(lambda: client.get_guild(other.id))).shard_id == 1

    guild.channel.delete()
    discord.remove_guild(other)
    await discord.until(lambda: not (client.get_channel(channel.id) or client.get_guild(other.id)))
    assert await refusal(channel.send("Hi")) == (404, 10003)
    gone = client.get_partial_messageable(other.channel.id)
    assert await refusal(gone.send("Hi")) == (403, 50001)


async def test_options_are_resolved_and_autocomplete_is_limited(discord, guild, client):
    ann = discord.player(guild.channel, "Ann")
    options = {"channel": guild.channel, "level": "hard", "role": guild.add_role(), "who": ann}
    assert (await ann.command("admin setup", **options)).message.text == "general Hard puzzlers Ann"
    choices = (await ann.autocomplete("admin setup", zone="Os")).choices
    assert [choice["name"] for choice in choices] == ["Os0", "Os1"]

    ann.autocomplete("admin setup", zone="x" * 26)
    assert await discord.until(lambda: discord.violations) == [
        "callback: choices: 26, outside 0 to 25"
    ]
    with pytest.raises(ValueError, match="needs more"):
        ann.command("admin")
    with pytest.raises(ValueError, match="not offered"):
        ann.at(discord.group_dm()).command("admin setup", **options)


async def test_a_user_can_play_anywhere(discord, guild, client):
    ann = discord.player(guild.channel, manage_guild=True)
    places = [
        (guild.channel.add_thread(), True, True),
        (discord.add_guild(has_bot=False).channel, True, False),
        (discord.dm(ann.user), False, False),
        (discord.group_dm(), False, False),
    ]
    for place, in_guild, installed in places:
        ann.at(place).command("play")
        heard = await client.heard()
        assert (heard.user.id, heard.channel.id) == (ann.id, place.id)
        assert heard.context.guild == heard.permissions.manage_guild == in_guild
        assert heard.is_guild_integration() == installed


async def test_an_answer_follows_a_deferral_and_later_messages(discord, guild, client):
    answer = discord.player(guild.channel).command("play")
    heard = await client.heard()
    await heard.response.defer(ephemeral=True)
    assert (await answer.acknowledged()).deferred and answer.seconds is None
    await heard.followup.send(view=layout(ui.TextDisplay("One"), gallery()), file=picture())
    assert (await answer).message.ephemeral and answer.seconds > answer.ack_seconds
    assert answer.message.uploads[0].data == b"\r\n--png\r\n"

    await heard.edit_original_response(view=layout(ui.TextDisplay("Two")), attachments=[])
    await heard.followup.send("For all")
    assert [message.text for message in answer.messages] == ["One", "Two", "For all"]
    assert (await answer.later()).uploads == []
    assert [message.text for message in guild.channel.messages] == ["For all"]
    assert await refusal(heard.edit_original_response(content="Old style")) == (400, 50035)
    await heard.delete_original_response()
    assert await refusal(heard.edit_original_response(content="Gone")) == (404, 10008)
    discord.answers.token_seconds = 0
    assert await refusal(heard.followup.send("Late")) == (401, 50027)


async def test_a_late_answer_is_no_answer(discord, guild, client):
    discord.answers.ack_seconds = 0.01
    with pytest.raises(NoAnswer):
        await discord.player(guild.channel).command("play")
    await asyncio.sleep(0.01)
    assert await refusal((await client.heard()).response.defer()) == (404, 10062)


async def test_a_select_opens_a_modal_that_updates_its_message(discord, guild, client, channel):
    menu = ui.Select(placeholder="Level", options=[dpy.SelectOption(label="Hard", value="h")])
    await channel.send(view=layout(ui.ActionRow(menu)))
    ann = discord.player(guild.channel)
    opened = ann.select(guild.channel.messages[0], "Level", "Hard")
    heard = await client.heard()
    assert heard.data["values"] == ["h"]
    field = ui.TextInput()
    modal = ui.Modal(title="Move").add_item(ui.Label(text="Steps", component=field))
    await heard.response.send_modal(modal)

    submitted = ann.submit(await opened, "B3 right")
    heard = await client.heard()
    await discord.until(lambda: field.value)
    await heard.response.edit_message(view=layout(ui.TextDisplay(field.value)))
    assert guild.channel.messages == [(await submitted).message]
    assert submitted.message.text == "B3 right"


async def test_posts_are_deduplicated_for_a_while_and_kept_in_history(discord, guild, channel):
    first = await channel.send("@everyone <@&5>", nonce="day")
    assert (await channel.send("Again", nonce="day")).id == first.id
    discord.posts.nonce_seconds = 0
    quiet = dpy.AllowedMentions(everyone=False, roles=[dpy.Object(5)])
    second = await channel.send("@everyone <@&5> <@&6>", nonce="day", allowed_mentions=quiet)
    pings = [message.pings for message in guild.channel.messages]
    assert pings == [["@everyone", "<@&5>"], ["<@&5>"]]

    await first.edit(content="Edited")
    assert [each.content async for each in channel.history()] == [second.content, "Edited"]
    assert [each.id async for each in channel.history(after=first)] == [second.id]
    thread = await first.create_thread(name="Talk")
    assert await refusal(first.create_thread(name="Talk")) == (400, 160004)
    guild.channel.threads[0].archive(locked=True)
    assert await refusal(thread.send("Hi")) == (403, 160005)
    guild.channel.allow(read_message_history=False)
    assert [each async for each in channel.history()] == []


async def test_what_breaks_a_limit_is_refused_and_recorded(discord, guild, channel):
    def buttons(*ids, label="Go"):
        return layout(ui.ActionRow(*(ui.Button(label=label, custom_id=id) for id in ids)))

    broken = {
        "content: 2001": {"content": "x" * 2001},
        "nonce: 26": {"content": "x", "nonce": "n" * 26},
        "custom_id: 101": {"view": buttons("i" * 101)},
        "'a' is repeated": {"view": buttons("a", "a")},
        "button label: 81": {"view": buttons("a", label="x" * 81)},
        "text: 4002": {"view": layout(ui.TextDisplay("x" * 2001), ui.TextDisplay("x" * 2001))},
        "alt text: 1025": {"view": layout(gallery("x" * 1025)), "file": picture()},
        "was not uploaded": {"view": layout(gallery())},
        "upload bytes": {"file": picture(bytes(10 * 1024 * 1024 + 1))},
    }
    for reason, message in broken.items():
        assert await refusal(channel.send(**message)) == (400, 50035)
        assert reason in discord.violations.pop()
    await channel.send("x" * 2000, nonce="n" * 25, file=picture(description="x" * 1024))
    assert (len(guild.channel.messages), discord.violations) == (1, [])


async def test_faults_hit_only_their_route_and_channel(discord, guild, client, channel):
    discord.inject("send", status=403, channel=guild.add_channel(), times=None)
    discord.inject("send", status=503, channel=guild.channel)
    discord.inject("send", status=429)
    assert await refusal(channel.send("Lost")) == (503, 0)
    await channel.send("Retried")
    assert [call.status for call in discord.calls("send")] == [503, 429, 200]

    discord.inject("send", hang=True, stored=True)
    sending = asyncio.create_task(channel.send("Unconfirmed"))
    await discord.until(lambda: guild.channel.messages[-1].text == "Unconfirmed")
    assert not sending.done() and discord.requests[-1].status is None
    sending.cancel()


async def test_no_more_than_fifty_requests_pass_in_a_second(discord, client):
    places = [client.get_partial_messageable(discord.add_guild().channel.id) for _ in range(60)]
    await asyncio.gather(*(place.send("Today") for place in places))
    passed = [call.at for call in discord.calls("send") if call.status == 200]
    assert len(passed) == 60
    assert all(late - early >= 1 for early, late in zip(passed, passed[50:], strict=False))
