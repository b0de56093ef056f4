"""What an admin is shown: the server's choices, the next post, the last, and what is wrong."""

from datetime import datetime

from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.permissions import FOR_THREADS, TO_CHECK, TO_POST, lacking
from railtracks_bot.chat.core.phrases import day_name
from railtracks_bot.chat.core.screens import Screen, button
from railtracks_bot.play.games.titles import level_name
from railtracks_bot.play.schedule.posts import POSTABLE
from railtracks_bot.store.posts import Post
from railtracks_bot.store.setups import Setup

_FAILURES_SHOWN = 5


async def status_screen(ctx: Context, heading: str) -> Screen:
    setups, server_id = ctx.play.setups, ctx.visitor.server_id
    setup, posts = await setups.of(server_id), await setups.latest_posts(server_id)
    screen = Screen().text(f"### {heading}")
    if not setup.channels:
        return screen.text("There is no daily post here. Start one with `/railtracks-admin setup`.")
    screen.text(*_choices(setup))
    screen.text(f"**Next post:** {_next(setup, posts)}", f"**Last post:** {_last(posts)}")
    failures = [
        f"{day_name(post.day)}, <#{post.channel_id}>: {post.problem}"
        + (" I will keep trying today." if post.try_at else "")
        for post in posts
        if post.problem
    ]
    screen.text(*(f"⚠️ {line}" for line in _warnings(ctx, setup) + failures[:_FAILURES_SHOWN]))
    return screen.row(button("Stop pinging", "admin-no-ping") if setup.role_id else None)


def _choices(setup: Setup) -> list[str]:
    by_channel: dict[int, list[str]] = {}
    for level in POSTABLE:
        if level in setup.channels:
            by_channel.setdefault(setup.channels[level], []).append(level_name(level))
    return [
        f"Every day at **{setup.post_time:%H:%M}**, `{setup.zone}` time:",
        *(f"<#{channel_id}> {', '.join(names)}" for channel_id, names in by_channel.items()),
        "Each post opens a thread." if setup.thread else "",
        f"It pings <@&{setup.role_id}>." if setup.role_id else "",
    ]


def _when(moment: datetime) -> str:
    """Discord shows these in the reader's own time."""
    return f"<t:{moment.timestamp():.0f}:f> (<t:{moment.timestamp():.0f}:R>)"


def _next(setup: Setup, posts: list[Post]) -> str:
    if setup.paused or setup.plan_at is None:
        return "none: paused until `/railtracks-admin resume`"
    on_its_way = any(post.try_at and not post.problem for post in posts)
    return f"now, and then {_when(setup.plan_at)}" if on_its_way else _when(setup.plan_at)


def _last(posts: list[Post]) -> str:
    for post in posts:
        if post.sent_at:
            return f"{_when(post.sent_at)} in <#{post.channel_id}>"
    return "none yet"


def _warnings(ctx: Context, setup: Setup) -> list[str]:
    server, found = ctx.bot.get_guild(setup.server_id), []
    needs = TO_POST | TO_CHECK | (FOR_THREADS if setup.thread else {})
    for channel_id in dict.fromkeys(setup.channels.values()):
        if channel_id in setup.gone or (server and not server.get_channel(channel_id)):
            found.append("A channel has been deleted. Choose another with `setup`.")
        elif missing := lacking(ctx.bot, setup.server_id, channel_id, needs):
            found.append(f"In <#{channel_id}> I lack **{missing}**.")
    role = server.get_role(setup.role_id) if server and setup.role_id else None
    if role and not (role.mentionable or role.guild.me.guild_permissions.mention_everyone):
        found.append("That role will not be notified until it allows anyone to mention it.")
    return found
