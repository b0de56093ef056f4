"""Saying hello to a new server, and taking an admin through set-up, one question at a time."""

import logging
from datetime import time

import discord

from railtracks_bot import locales
from railtracks_bot.chat.core.bot import BaseBot
from railtracks_bot.chat.core.channels import POST_CHANNELS
from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.markdown import heading, small
from railtracks_bot.chat.core.replies import UNDELIVERED
from railtracks_bot.chat.core.screens import MENU_SIZE, Option, Screen, button, main_button
from railtracks_bot.play.parsing.places import places
from railtracks_bot.play.parsing.zones import describe_zone
from railtracks_bot.play.schedule.days import tzinfo_of
from railtracks_bot.store.servers import Setup
from railtracks_engine.messages import Text, tr

from .commands import AS_DISCORD, check_can_post, show_set_up

# Each key lists how the names of that region's zones begin.
_REGIONS = {
    "Africa": tr("Africa"),
    "America": tr("The Americas"),
    "Asia": tr("Asia"),
    "Australia Pacific": tr("Australia and the Pacific"),
    "Europe Atlantic": tr("Europe"),
}

log = logging.getLogger(__name__)


async def say_hello(bot: BaseBot, server: discord.Guild) -> None:
    """Greets a server once, in its system channel or else in the first that allows it."""
    channels = filter(None, [server.system_channel, *server.text_channels])
    channel = next(
        (each for each in channels if each.permissions_for(server.me).send_messages), None
    )
    if channel is None or not await bot.play.setups.take_greeting(server.id):
        return
    screen = Screen().text(
        heading("🚂", tr("Hello! I am Rail Tracks, a daily logic puzzle.")),
        tr("An admin can choose where and when I post it. Anyone can play now."),
    )
    screen.row(main_button(tr("Set up"), "wizard"), button(tr("Play today's"), "today"))
    try:
        await channel.send(view=screen.view(bot.language_of(await bot.play.setups.of(server.id))))
    except UNDELIVERED as fault:
        log.info("Server %s was not greeted: %s", server.id, fault)


def _step(ctx: Context, question: Text) -> Screen:
    ctx.admin_server_id()
    return Screen().text(heading(question))


async def _ask_channel(ctx: Context) -> None:
    screen = _step(ctx, tr("Where shall I post the puzzles?"))
    await ctx.show(screen.channel_menu(tr("Choose a channel"), POST_CHANNELS, "wizard-channel"))


async def _ask_region(ctx: Context) -> None:
    screen = _step(ctx, tr("Where are most of your members?"))
    await check_can_post(ctx, int(ctx.choice))
    regions = (Option(label, key) for key, label in _REGIONS.items())
    await ctx.show(screen.menu(tr("Choose a region"), regions, "wizard-region", ctx.choice))


async def _ask_zone(ctx: Context, channel_id: str) -> None:
    screen, now = _step(ctx, tr("Which of these has their time?")), ctx.play.clock()
    zones = [zone for zone in places().ranks if zone.startswith(tuple(ctx.choice.split()))]
    # The best-known zone of each offset is chosen first, so that no offset is left out.
    by_time = {now.astimezone(tzinfo_of(zone)).utcoffset(): zone for zone in reversed(zones)}
    chosen = list(dict.fromkeys([*by_time.values(), *zones]))[:MENU_SIZE]
    chosen.sort(key=lambda zone: now.astimezone(tzinfo_of(zone)).replace(tzinfo=None))
    options = (Option(describe_zone(zone, now), zone) for zone in chosen)
    screen.menu(tr("Choose a city"), options, "wizard-zone", channel_id)
    await ctx.show(screen.text(small(tr("`/railtracks-admin setup` takes any other city."))))


async def _ask_time(ctx: Context, channel_id: str) -> None:
    screen = _step(ctx, tr("When shall each day's puzzles come?"))
    hours = (Option(f"{hour:02}:00", str(hour)) for hour in range(24))
    await ctx.show(screen.menu(tr("Choose a time"), hours, "wizard-time", channel_id, ctx.choice))


async def _ask_language(ctx: Context, channel_id: str, zone: str) -> None:
    screen = _step(ctx, tr("Which language shall I post in?"))
    usual = ctx.bot.language_of(Setup(ctx.visitor.server_id))
    options = [
        Option(tr("The server's own in Discord"), AS_DISCORD, locales.name_of(usual.code)),
        *(Option(locales.name_of(code), code) for code in locales.all_codes()),
    ]
    screen.menu(tr("Choose a language"), options, "wizard-language", channel_id, zone, ctx.choice)
    await ctx.show(screen.text(small(tr("Each player's own board is in their own language."))))


async def _finish(ctx: Context, channel_id: str, zone: str, hour: str) -> None:
    server_id = ctx.admin_server_id()
    await check_can_post(ctx, int(channel_id))
    language = "" if ctx.choice == AS_DISCORD else ctx.choice
    await ctx.play.setups.set_up(
        server_id, int(channel_id), post_time=time(int(hour)), zone=zone, language=language
    )
    await show_set_up(ctx)


ROUTES: dict[str, Route] = {
    "wizard": _ask_channel,
    "wizard-channel": _ask_region,
    "wizard-region": _ask_zone,
    "wizard-zone": _ask_time,
    "wizard-time": _ask_language,
    "wizard-language": _finish,
}
