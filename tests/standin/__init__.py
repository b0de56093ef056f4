"""A stand-in for Discord's REST API and gateway, on loopback, for a real bot process to talk to.

    async with StandIn() as discord, BotProcess(discord) as bot:
        guild = discord.add_guild()                    # before or after the bot starts
        admin = discord.player(guild.channel, manage_guild=True)
        await admin.command("railtracks-admin setup", channel=guild.channel)
        await discord.until(lambda: guild.channel.messages)

        ann = discord.player(guild.channel, "Ann")
        board = await ann.press(guild.channel.messages[0], "Play Easy")  # a label or a custom_id
        board = await ann.command("move", steps="B3 right")
        assert board.message.ephemeral and "B3" in board.message.text and board.seconds < 3

        await bot.kill()
        await bot.start()
        assert discord.violations == []

Where to look
    Player     command, autocomplete, press, select, submit. Each sends at once and returns an
               `Answer`; awaiting that follows a deferral to its message, or raises `NoAnswer`.
               A channel or role menu takes the thing itself: `ann.select(on, menu, channel)`.
               `ann.speaking("de")` and `guild.locale` set the languages.
    Places     `guild.channel`, `guild.add_channel()`, `channel.add_thread()`; `discord.player()` is
               in a DM with the bot; `add_guild(has_bot=False)` and `group_dm()` are user installs.
               `guild.add_forum(Tag("News"), requires_tag=True)` has its posts in `.threads`. What
               the bot sends a user is in `discord.dm(ann.user).messages`.
    Changes    `channel.allow(attach_files=False)`, `guild.allow(...)`, `channel.delete()`,
               `thread.archive()`, `discord.remove_guild(guild)`, `await discord.gateway.drop()`,
               `guild.delete_role(role)`, `guild.set_system_channel(None)`, `message.delete()` (as
               on Discord, only a bot with the Guild Messages intent hears of it),
               `discord.close_dms(ann.user)` (50007), `guild.go_down()` and `.come_back()`.
    Unheard    The gateway masks a channel that the bot cannot view, and tells of no thread in it,
               nor of `add_thread(private=True)`, nor of any without `guild.announces_threads`.
    Roles      `guild.allow(manage_roles=True)`, `guild.add_role(position=9)` (above the bot's),
               `guild.member_roles[ann.id]`, `guild.departed.add(ann.id)`.
    Portal     `discord.application.enable_activities()` (a sync without the Entry Point command
               then gets 50240), `discord.application.install_types = {0}`.
               `guild.has_commands = True` is a server that added the application without its bot.
    Activity   `discord.activities.join("instance", ann.user, channel)`, and `.authorize(ann.user)`
               for a code. A launch is an answer whose `callback` is `launch_activity`.
    Faults     `discord.inject("send", status=503, channel=channel, times=2)`; see `Fault`. A
               global 429 is `inject("send", status=429, everywhere=True, retry_after=64.57)`.
               `discord.slow_uploads(3.1)` delays every request that has a file, and
               `discord.gateway.repeat()` sends the last event again.
    Distance   `StandIn(round_trip=0.3)`, or `discord.round_trip = 0.3` at any time. A bot that
               takes no time then answers in one round trip.
    Records    `discord.requests`, `discord.violations`, `discord.commands`, `gateway.logins`.
    Long runs  `StandIn(keep_bodies=False)` stays flat in memory.

Every request needs a bot's User-Agent, and draws on its route's rate limit (`buckets.py`). At the
end, each new shape of request is checked against Discord's description (`openapi.py`).

Not modelled: compression, the wait between logins, downloads of attachments,
and hiding a command from members who lack its default permissions (a server can override those).
A request to any other route gets 404 and is recorded as a violation.
"""

from .answers import Answer, NoAnswer
from .messages import Message, Upload
from .players import Player
from .process import FLOOR_BOT, BotExited, BotProcess
from .server import StandIn
from .traffic import Fault, Request
from .world import Channel, Guild, Role, Tag, User

__all__ = [
    "FLOOR_BOT",
    "Answer",
    "BotExited",
    "BotProcess",
    "Channel",
    "Fault",
    "Guild",
    "Message",
    "NoAnswer",
    "Player",
    "Request",
    "Role",
    "StandIn",
    "Tag",
    "Upload",
    "User",
]
