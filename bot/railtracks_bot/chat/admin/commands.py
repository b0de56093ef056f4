"""The commands with which an admin sets a server up. Each acts only on the server it is used in."""

from collections.abc import Awaitable, Callable
from zoneinfo import ZoneInfo

import discord
from discord import app_commands

from railtracks_bot.chat.core.context import Context, Route, answer
from railtracks_bot.chat.core.permissions import TO_POST, lacking
from railtracks_bot.chat.core.phrases import plain
from railtracks_bot.chat.core.screens import Screen
from railtracks_bot.chat.tracks.archive import MAX_CHOICES
from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.schedule.choices import read_levels, read_time, read_zone, suggest_zones
from railtracks_bot.play.schedule.days import OUTSIDE

from .status import status_screen

group = app_commands.Group(
    name="railtracks-admin",
    description="Set up the daily post",
    default_permissions=discord.Permissions(manage_guild=True),
    allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
    allowed_contexts=app_commands.AppCommandContext(
        guild=True, dm_channel=False, private_channel=False
    ),
)


def _server(ctx: Context) -> int:
    """A server can let anyone see a command, so the permission is checked here too."""
    if ctx.visitor.server_id == OUTSIDE:
        raise RefusedError("That works only in a server that has added the bot.")
    granted = ctx.interaction.permissions
    if not (granted.manage_guild or granted.administrator):
        raise RefusedError("That needs the Manage Server permission.")
    return ctx.visitor.server_id


async def _change(ctx: Context, change: Callable[[int], Awaitable[None]], heading: str) -> None:
    await change(_server(ctx))
    try:
        await ctx.show(await status_screen(ctx, heading))
    finally:
        ctx.bot.posts_changed.set()


async def _suggest_zones(
    interaction: discord.Interaction, text: str
) -> list[app_commands.Choice[str]]:
    now = Context(interaction).play.clock()
    return [
        app_commands.Choice(name=f"{zone} (now {now.astimezone(ZoneInfo(zone)):%H:%M})", value=zone)
        for zone in suggest_zones(text)[:MAX_CHOICES]
    ]


@group.command(description="Post the puzzles every day. Run it again to change anything")
@app_commands.describe(
    channel="Where to post",
    time="Such as 9, 9am, 09:00 or 21.30. At first, 09:00",
    timezone="Type a city. At first, UTC",
    levels="The levels for this channel, such as: easy, medium. At first, all four",
    railz="Add Railz!, the tile game, to the post in this channel",
    thread="Open a discussion thread on each post",
    role="A role to ping with each post",
)
@app_commands.autocomplete(timezone=_suggest_zones)
async def setup(
    interaction: discord.Interaction,
    channel: discord.TextChannel,
    time: str | None = None,
    timezone: str | None = None,
    levels: str | None = None,
    railz: bool | None = None,
    thread: bool | None = None,
    role: discord.Role | None = None,
) -> None:
    async def set_up(ctx: Context) -> None:
        async def change(server_id: int) -> None:
            if channel.guild.id != server_id:
                raise RefusedError("That channel is in another server.")
            if role and role.is_default():
                raise RefusedError("I never ping everyone. Choose a role that members opt in to.")
            if missing := lacking(ctx.bot, server_id, channel.id, TO_POST):
                raise RefusedError(
                    f"Nothing was changed: in that channel I lack {missing}. "
                    "Allow that in its settings, then run this again."
                )
            await ctx.play.setups.set_up(
                server_id,
                channel.id,
                levels=None if levels is None else read_levels(levels),
                post_time=None if time is None else read_time(time),
                zone=None if timezone is None else read_zone(timezone),
                railz=railz,
                thread=thread,
                role_id=role.id if role else None,
            )

        await _change(ctx, change, "All set")

    await answer(interaction, set_up)


async def _status(ctx: Context) -> None:
    _server(ctx)
    await ctx.show(await status_screen(ctx, "Daily post"))


async def _stop(ctx: Context) -> None:
    await _change(ctx, ctx.play.setups.stop, "Stopped. Games and leaderboards carry on")


async def _no_ping(ctx: Context) -> None:
    await _change(ctx, ctx.play.setups.stop_pinging, "No more pings")


async def _set_removed(ctx: Context, member: discord.User, removed: bool) -> None:
    await ctx.play.setups.set_removed(_server(ctx), member.id, removed)
    now = "is off this server's leaderboards" if removed else "is back on the leaderboards"
    undo = "-# Their points are kept: `/railtracks-admin restore` brings them back."
    await ctx.show(Screen().text(f"{plain(member.display_name)} {now}.", undo if removed else None))


@group.command(description="The next post, the last one, and why any failed")
async def status(interaction: discord.Interaction) -> None:
    await answer(interaction, _status)


@group.command(description="Post nothing until you resume. Your settings are kept")
async def pause(interaction: discord.Interaction) -> None:
    await answer(interaction, lambda ctx: _change(ctx, ctx.play.setups.pause, "Paused"))


@group.command(description="Post again after a pause, or retry today's post")
async def resume(interaction: discord.Interaction) -> None:
    await answer(interaction, lambda ctx: _change(ctx, ctx.play.setups.resume, "Resumed"))


@group.command(description="End the daily post and forget its channels")
async def stop(interaction: discord.Interaction) -> None:
    await answer(interaction, _stop)


@group.command(description="Take a member off this server's leaderboards")
@app_commands.describe(member="Pick them, or paste the id of someone who has left")
async def remove(interaction: discord.Interaction, member: discord.User) -> None:
    await answer(interaction, _set_removed, member, True)


@group.command(description="Put a removed member back on the leaderboards")
@app_commands.describe(member="Who")
async def restore(interaction: discord.Interaction, member: discord.User) -> None:
    await answer(interaction, _set_removed, member, False)


ROUTES: dict[str, Route] = {"admin-no-ping": _no_ping}
