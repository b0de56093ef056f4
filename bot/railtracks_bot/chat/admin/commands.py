"""The `/railtracks-admin` commands. Each acts only on the server it is used in."""

from collections.abc import Iterator

import discord
from discord import app_commands

from railtracks_bot import locales
from railtracks_bot.chat.core.channels import PostChannel, why_cannot_post
from railtracks_bot.chat.core.commands import described, slash_command
from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.suggestions import suggesting
from railtracks_bot.chat.daily.delivery import Delivery
from railtracks_bot.play.errors import BusyError, RefusedError
from railtracks_bot.play.parsing.levels import read_levels
from railtracks_bot.play.parsing.times import read_time
from railtracks_bot.play.parsing.zones import describe_zone, read_zone, suggest_zones
from railtracks_engine.messages import Text, joined, tr

from . import events, members, record, report
from .champion import check_champion_role
from .status import status_screen

AS_DISCORD = "discord"
_LANGUAGES = [
    app_commands.Choice(name=described("as in Discord"), value=AS_DISCORD),
    *(app_commands.Choice(name=locales.name_of(code), value=code) for code in locales.all_codes()),
]

group = app_commands.Group(
    name="railtracks-admin",
    description=described("Set up the daily post"),
    default_permissions=discord.Permissions(manage_guild=True),
    allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
    allowed_contexts=app_commands.AppCommandContext(
        guild=True, dm_channel=False, private_channel=False
    ),
)


async def show_changed(ctx: Context, title: Text) -> None:
    try:
        await ctx.show(await status_screen(ctx, title))
    finally:
        ctx.bot.posts_changed.set()


async def show_set_up(ctx: Context) -> None:
    paused = (await ctx.play.setups.of(ctx.visitor.server_id)).paused
    await show_changed(ctx, tr("Saved, and still paused") if paused else tr("All set"))


async def check_can_post(ctx: Context, channel_id: int) -> None:
    if obstacle := await why_cannot_post(ctx.bot, ctx.visitor.server_id, channel_id):
        raise RefusedError(joined(" ", tr("Nothing was changed."), obstacle))


@suggesting
async def _suggest_zones(ctx: Context, text: str) -> Iterator[tuple[Text, str]]:
    now = ctx.play.clock()
    return ((describe_zone(zone, now), zone) for zone in suggest_zones(text, ctx.language))


@slash_command("Post the puzzles every day. Run it again to change anything", group)
@app_commands.describe(
    channel=described("Where to post: a channel, a thread or a forum"),
    time=described("Such as 9, 9am, 09:00 or 21.30. At first, 09:00"),
    timezone=described("Type a city or a country. At first, UTC"),
    levels=described("The levels for this channel, such as: easy, medium. At first, all four"),
    railz=described("Add Railz!, the tile game, to the post in this channel"),
    thread=described("Open a discussion thread on each post"),
    role=described("A role to ping with each post"),
    sprint=described("A race on each day's post. At first, on"),
    language=described("Of what everyone sees. At first, the server's own in Discord"),
    league=described("Weekly divisions, once 16 members play. At first, on"),
    champion_role=described("A role for the champion of the week to hold"),
)
@app_commands.autocomplete(timezone=_suggest_zones)
@app_commands.choices(language=_LANGUAGES)
async def setup(
    ctx: Context,
    channel: PostChannel,
    time: str | None = None,
    timezone: str | None = None,
    levels: str | None = None,
    railz: bool | None = None,
    thread: bool | None = None,
    role: discord.Role | None = None,
    sprint: bool | None = None,
    language: str | None = None,
    league: bool | None = None,
    champion_role: discord.Role | None = None,
) -> None:
    server_id = ctx.admin_server_id()
    if role and role.is_default():
        raise RefusedError(tr("I never ping everyone. Choose a role that members opt in to."))
    if champion_role:
        check_champion_role(ctx, champion_role)
    await check_can_post(ctx, channel.id)
    await ctx.play.setups.set_up(
        server_id,
        channel.id,
        levels=None if levels is None else read_levels(levels, ctx.language),
        post_time=None if time is None else read_time(time, ctx.language),
        zone=None if timezone is None else read_zone(timezone, ctx.language),
        extras=None if railz is None else {"railz": railz},
        thread=thread,
        role_id=role.id if role else None,
        sprint=sprint,
        language="" if language == AS_DISCORD else language,
        league=league,
        champion_role_id=champion_role.id if champion_role else None,
    )
    await show_set_up(ctx)


async def _no_ping(ctx: Context) -> None:
    await ctx.play.setups.stop_pinging(ctx.admin_server_id())
    await show_changed(ctx, tr("No more pings"))


async def _no_crown(ctx: Context) -> None:
    await ctx.play.setups.stop_crowning(ctx.admin_server_id())
    await show_changed(ctx, tr("No more champion's role"))


@slash_command("The next post, the last one, and why any failed", group)
async def status(ctx: Context) -> None:
    ctx.admin_server_id()
    await ctx.show(await status_screen(ctx, tr("Daily post")))


@slash_command("Post nothing until you resume. Your settings are kept", group)
async def pause(ctx: Context) -> None:
    await ctx.play.setups.pause(ctx.admin_server_id())
    await show_changed(ctx, tr("Paused"))


@slash_command("Post again after a pause, or retry today's post", group)
async def resume(ctx: Context) -> None:
    await ctx.play.setups.resume(ctx.admin_server_id())
    await show_changed(ctx, tr("Resumed"))


@slash_command("Send today's post again, if it is gone", group)
async def repost(ctx: Context) -> None:
    server_id, setups = ctx.admin_server_id(), ctx.play.setups
    for post in await setups.todays_posts(server_id):
        # An edit shows whether the message is still there, and needs no further permission.
        if post.message_id and not await Delivery(ctx.bot, post).refresh():
            await check_can_post(ctx, post.channel_id)
            raise BusyError(tr("Discord would not tell me if the post is there. Try again soon."))
    if await setups.repost(server_id):
        await show_changed(ctx, tr("Posting it again"))
    else:
        await show_changed(ctx, tr("Today's post is still there"))


@slash_command("End the daily post and forget its channels", group)
async def stop(ctx: Context) -> None:
    await ctx.play.setups.stop(ctx.admin_server_id())
    await show_changed(ctx, tr("Stopped. Games and leaderboards carry on"))


_OTHERS = (
    members.remove,
    members.restore,
    report.report,
    record.member,
    events.event,
    events.events,
)
for _command in _OTHERS:
    group.add_command(_command)

ROUTES: dict[str, Route] = {"admin-no-ping": _no_ping, "admin-no-crown": _no_crown}
