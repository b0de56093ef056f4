"""A bot that a test can tick, crash and restart, with any number of servers."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import replace

from railtracks_bot.chat.client import Bot
from railtracks_bot.chat.daily.poster import Poster
from railtracks_bot.chat.outbox import Sender
from railtracks_bot.play.installation import Play
from tests.bot.fakes import SeededMaker, last_game, typed


class SocketServer:
    def __init__(self, discord, database_url, clock):
        self.discord, self.database_url, self.clock = discord, database_url, clock
        discord.round_trip = discord.round_trip or 0.004  # Nothing may count on an instant reply.

    async def start(self):
        self._stack = stack = AsyncExitStack()
        self.play = await stack.enter_async_context(
            Play.open(self.database_url, self.clock, SeededMaker())
        )
        self.bot = await stack.enter_async_context(
            Bot(self.play, share=100, shard_count=1, guild_ready_timeout=0.05)
        )
        self.poster = Poster(self.bot)
        self.sender = Sender(self.bot, self.poster)
        self._connection = asyncio.create_task(self.bot.start(self.discord.token))
        await self.bot.wait_until_ready()
        # With so short a `guild_ready_timeout`, a busy machine can be ready before they come.
        up = [guild.id for guild in self.discord.guilds.values() if guild.available]
        await self.discord.until(lambda: not any(self.bot.get_guild(id).unavailable for id in up))

    async def stop(self):
        """Whatever is on its way is cut off, and nothing more is recorded."""
        await self.poster.settle(0)
        await self.sender.settle(0)
        await self._stack.aclose()
        await self._connection

    async def restart(self, **later):
        await self.stop()
        self.clock.advance(**later)
        await self.start()

    async def tick(self, **later):
        self.clock.advance(**later)
        await self.poster.tick()
        await self.poster.settle()
        await self.play.races.close_due()
        await self.play.race_events.open_due()
        await self.play.league.settle_due()
        await self.play.reminders.queue_due()
        await self.sender.tick()
        await self.sender.settle()

    async def server(self, **setup):
        """A new server, with its admin. Given options, the admin has set it up."""
        guild = self.discord.add_guild()
        await self.discord.until(lambda: self.bot.get_guild(guild.id))
        admin = self.discord.player(guild.channel, "Admin", manage_guild=True)
        if setup:
            done = await admin.command("railtracks-admin setup", channel=guild.channel, **setup)
            assert "All set" in done.message.text
        return guild, admin

    async def heard(self):
        """Waits until the bot has taken in every event sent so far."""
        await self.discord.player().command("railtracks help")

    async def press_id(self, player, custom_id, value=None):
        """Uses a control that no screen of today's offers, on a private message."""
        message = (await player.command("railtracks help")).message
        control = {"id": 1, "custom_id": custom_id, "type": 2, "style": 2, "label": "Old"}
        if value:
            control |= {"type": 3, "options": [{"label": value, "value": value}]}
        old = replace(message, components=[{"type": 1, "id": 2, "components": [control]}])
        return await (
            player.select(old, custom_id, value) if value else player.press(old, custom_id)
        )

    async def solve(self, player, level="easy"):
        await player.command("railtracks today", level=level)
        return await self.finish(player)

    async def finish(self, player):
        view = await last_game(self.play, player)
        return (await player.command("path", steps=typed(view.state.solution))).message


def days_posted(channel):
    return [m.custom_ids[0].split(":")[1] for m in channel.messages if m.custom_ids]
