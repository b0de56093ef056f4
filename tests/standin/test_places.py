"""The stand-in's portal settings, forums, DMs and slow paths, as seen by discord.py."""

import asyncio
import time
from functools import partial

import discord as dpy
import pytest
from discord import ui

from tests.standin import Tag
from tests.test_standin import channel, client, discord, guild, picture

__all__ = ["channel", "client", "discord", "guild"]


async def refusal(request):
    with pytest.raises(dpy.HTTPException) as refused:
        await request
    return refused.value.code


async def test_a_sync_must_keep_the_entry_point(discord, client):
    discord.application.enable_activities()
    assert await refusal(client.tree.sync()) == 50240
    kept = await client.http.get_global_commands(client.application_id)
    await client.http.bulk_upsert_global_commands(client.application_id, kept[1:])
    assert [each["name"] for each in discord.commands] == ["play", "launch"]


async def test_a_sync_may_name_only_the_applications_install_types(discord, client):
    discord.application.install_types = {0}
    assert (await client.application_info()).user_integration_config is None
    assert await refusal(client.tree.sync()) == 50035


async def test_a_global_429_shuts_every_route(discord, client, channel):
    discord.inject("send", status=429, everywhere=True, retry_after=0.1)
    await channel.send("Hello")
    first, second = discord.calls("send")
    assert (first.status, second.status) == (429, 200) and second.at - first.at >= 0.1


async def test_a_slow_upload_is_lost_if_the_bot_hangs_up(discord, guild, channel):
    discord.slow_uploads(1)
    abandoned = asyncio.create_task(channel.send("lost", file=picture()))
    await discord.until(lambda: discord.calls("send"))
    abandoned.cancel()
    await channel.send("text")
    await channel.send("late", file=picture())
    assert [message.text for message in guild.channel.messages] == ["text", "late"]


async def test_dms_until_they_are_closed(discord, client):
    ann = discord.player()
    dm = await client.create_dm(dpy.Object(ann.id))
    await dm.send("Hello")
    discord.close_dms(ann.user)
    assert await refusal(dm.send("Again")) == 50007
    assert [message.text for message in discord.dm(ann.user).messages] == ["Hello"]


async def test_a_forum_takes_posts_but_no_messages(discord, client, guild):
    forum = guild.add_forum()
    seen = await discord.until(lambda: client.get_channel(forum.id))
    assert await refusal(client.get_partial_messageable(forum.id).send("Hello")) == 50008
    thread, first = await seen.create_thread(name="Friday", content="Play", file=picture())
    await thread.send("Solved")
    await first.edit(content="Played")
    assert [message.text for message in forum.threads[0].messages] == ["Played", "Solved"]
    assert (await thread.edit(archived=True)).archived


async def test_a_forum_can_require_a_tag_and_keep_some_for_moderators(discord, client, guild):
    forum = guild.add_forum(Tag("News", moderated=True), Tag("Chat"), requires_tag=True)
    seen = await discord.until(lambda: client.get_channel(forum.id))
    news, chat = seen.available_tags
    post = partial(seen.create_thread, name="Friday", content="Play")
    assert await refusal(post()) == 40067
    assert await refusal(post(applied_tags=[news])) == 50013
    await post(applied_tags=[chat])
    assert [tag.name for tag in forum.threads[0].tags] == ["Chat"]


async def test_roles_and_the_system_channel(discord, client, guild):
    seen, role = client.get_guild(guild.id), guild.add_role()
    assert seen.system_channel.id == guild.channel.id
    await discord.until(lambda: seen.get_role(role.id))
    guild.delete_role(role)
    guild.set_system_channel(None)
    await discord.until(lambda: not seen.get_role(role.id) and not seen.system_channel)


async def test_a_channel_menu_and_a_public_follow_up(discord, client, guild, channel):
    ann, view = discord.player(guild.channel), ui.View()
    view.add_item(ui.ChannelSelect(custom_id="where", channel_types=[dpy.ChannelType.text]))
    await channel.send("Where?", view=view)
    with pytest.raises(ValueError, match="offers only"):
        ann.select(guild.channel.messages[0], "where", guild.add_forum())
    ann.speaking("de").select(guild.channel.messages[0], "where", guild.channel)
    chosen = await client.heard()
    assert (chosen.data["values"], chosen.locale.value) == ([str(channel.id)], "de")
    await chosen.response.defer()
    sent = await chosen.followup.send("Here", wait=True)
    await sent.edit(content="There")
    assert guild.channel.messages[-1].text == "There"
    await sent.delete()
    assert len(guild.channel.messages) == 1


async def test_events_requests_and_replies_each_take_half_a_round_trip(discord, guild, client):
    discord.round_trip = 0.2
    answer = discord.player(guild.channel).command("play")
    await (await client.heard()).response.send_message("Hello")
    assert answer.seconds >= 0.2 and time.perf_counter() - answer.sent_at >= 0.3
