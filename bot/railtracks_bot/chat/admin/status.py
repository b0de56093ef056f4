"""What an admin is shown: the server's choices, the next post, the last, and what is wrong."""

from contextlib import suppress
from datetime import datetime

import discord

from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.markdown import bold, heading, moment, plain, signed
from railtracks_bot.chat.core.permissions import FOR_THREADS, TO_CHECK, TO_POST, lacking, named
from railtracks_bot.chat.core.replies import UNDELIVERED
from railtracks_bot.chat.core.screens import Screen, button
from railtracks_bot.chat.daily.forums import tag_for
from railtracks_bot.chat.daily.message import role_to_ping
from railtracks_bot.locales import name_of
from railtracks_bot.play.dailies import DAILIES
from railtracks_bot.play.parsing.zones import describe_zone
from railtracks_bot.play.schedule.posts import Problem, is_wanted
from railtracks_bot.store.posts import Post
from railtracks_bot.store.servers import Setup
from railtracks_engine.messages import Text, all_of, joined, tr, trn

from .champion import why_cannot_give

_FAILURES_SHOWN = 5


async def status_screen(ctx: Context, title: Text) -> Screen:
    play, server_id = ctx.play, ctx.visitor.server_id
    setup, posts = await play.setups.of(server_id), await play.setups.latest_posts(server_id)
    any_removed = any(await play.players.removed_in(server_id))
    removed = button(tr("Removed members"), "admin-removed", 1) if any_removed else None
    no_crown = button(tr("Stop crowning"), "admin-no-crown") if setup.champion_role_id else None
    screen = Screen().text(heading(title))
    if not setup.channels:
        none = tr("There is no daily post here. Start one with `/railtracks-admin setup`.")
        screen.text(none, *await _contest(ctx, setup))
        return screen.row(no_crown, removed)
    gone = await _deleted_channels(ctx, setup)
    screen.text(*_choices(ctx, setup, gone), *await _contest(ctx, setup))
    screen.text(
        tr("**Next post:** {when}", when=_next(setup, posts, gone)),
        tr("**Last post:** {when}", when=_last(posts)),
    )
    failures = [_failure(post, setup, gone) for post in posts if post.problem][:_FAILURES_SHOWN]
    screen.text(*(signed("⚠️", line) for line in _warnings(ctx, setup, gone) + failures))
    no_ping = button(tr("Stop pinging"), "admin-no-ping") if setup.role_id else None
    return screen.row(no_ping, no_crown, removed)


async def _deleted_channels(ctx: Context, setup: Setup) -> set[int]:
    gone = set(setup.gone)
    for channel_id in set(setup.channels.values()) - gone:
        # An archived thread is not in the cache either, so only Discord can say.
        if ctx.bot.get_channel(channel_id) is None:
            with suppress(*UNDELIVERED):
                try:
                    await ctx.bot.fetch_channel(channel_id)
                except discord.NotFound:
                    gone.add(channel_id)
    return gone


def _choices(ctx: Context, setup: Setup, gone: set[int]) -> list[Text | None]:
    by_channel: dict[int, list[Text]] = {}
    for name, daily in DAILIES.items():
        if name in setup.channels:
            by_channel.setdefault(setup.channels[name], []).append(daily.label)
    zone, role_id = describe_zone(setup.zone, ctx.play.clock()), role_to_ping(ctx.bot, setup)
    language = name_of(ctx.bot.language_of(setup).code)
    return [
        tr("Every day at **{time}**, in {zone}:", time=f"{setup.post_time:%H:%M}", zone=zone),
        *(joined(": ", _where(ctx, at, gone), all_of(names)) for at, names in by_channel.items()),
        tr("Each post opens a thread.") if setup.thread else None,
        None if setup.sprint else tr("The daily sprint is off."),
        tr("Public messages are in {language}.", language=language),
        tr("It pings {role}.", role=f"<@&{role_id}>") if role_id else None,
    ]


async def _contest(ctx: Context, setup: Setup) -> list[Text | None]:
    """The league and the champion's role. A server too small for a league hears nothing of it."""
    lines: list[Text | None] = [None if setup.league else tr("The league is off.")]
    if count := await ctx.play.league.count_divisions(setup.server_id):
        lines.append(
            trn("The league has {count} division.", "The league has {count} divisions.", count)
        )
    server = ctx.bot.get_guild(setup.server_id)
    if server and setup.champion_role_id:
        role = server.get_role(setup.champion_role_id)
        if role:
            lines.append(tr("The champion of the week holds {role}.", role=role.mention))
        lines.append(signed("⚠️", why_cannot_give(role)))
    return lines


def _where(ctx: Context, channel_id: int, gone: set[int]) -> Text:
    if channel_id in gone:
        return tr("A deleted channel")
    channel = ctx.bot.get_channel(channel_id)
    tag = tag_for(channel) if isinstance(channel, discord.ForumChannel) else None
    return joined(" ", f"<#{channel_id}>", tag and signed("🏷️", plain(tag.name)))


def _when(when: datetime) -> str:
    return f"{moment(when, 'f')} ({moment(when, 'R')})"


def _next(setup: Setup, posts: list[Post], gone: set[int]) -> Text:
    if setup.paused or setup.plan_at is None:
        return tr("none: paused until `/railtracks-admin resume`")
    if gone >= set(setup.channels.values()):
        return tr("none, until `/railtracks-admin setup` names a channel")
    if any(post.try_at and not post.problem for post in posts):
        return tr("now, and then {when}", when=_when(setup.plan_at))
    return _when(setup.plan_at)


def _last(posts: list[Post]) -> Text:
    for post in posts:
        if post.sent_at:
            return tr(
                "{when} in {channel}", when=_when(post.sent_at), channel=f"<#{post.channel_id}>"
            )
    return tr("none yet")


def _failure(post: Post, setup: Setup, gone: set[int]) -> Text:
    code, *details = (post.problem or "").split()
    goes_on = post.try_at and is_wanted(post, setup) and post.channel_id not in gone
    where = joined(", ", post.day, f"<#{post.channel_id}>")
    problem = joined(": ", where, _problem(Problem(code), details))
    return joined(" ", problem, tr("I will keep trying today.") if goes_on else None)


def _problem(problem: Problem, details: list[str]) -> Text:
    match problem:
        case Problem.LACKING:
            return tr("I lack {permissions} there.", permissions=named(details))
        case Problem.NO_ANSWER:
            return tr("Discord did not answer.")
        case Problem.ANSWERED:
            return tr("Discord answered {status}.", status=details[0])
        case Problem.FORBIDDEN:
            return tr("Discord refused: check {permissions}.", permissions=named(TO_POST))
        case Problem.REFUSED:
            return tr("Discord refused it (error {code}).", code=details[0])
        case Problem.LOCKED:
            return tr("That thread is locked. Unlock it, or choose another.")
        case Problem.CHANNEL_GONE:
            return tr("The channel has been deleted.")
        case Problem.UNSURE:
            return tr("It may not have arrived, and without Read Message History I cannot check.")
        case Problem.OFFLINE:
            return tr("I was offline until its day had ended.")
        case Problem.DELETED:
            return tr(
                "The post was deleted. On its own day, `/railtracks-admin repost` brings it back."
            )
        case Problem.THREAD_OWED:
            return tr("Discord has not opened its thread yet.")
        case Problem.NO_THREAD:
            return tr("No thread: Discord would not open one.")
        case Problem.NO_THREAD_PERMISSION:
            return tr("No thread: I lack {permissions} there.", permissions=named(FOR_THREADS))


def _warnings(ctx: Context, setup: Setup, gone: set[int]) -> list[Text]:
    found: list[Text] = []
    if gone:
        found.append(tr("A channel has been deleted. Choose another with `setup`."))
    for channel_id in dict.fromkeys(setup.channels.values()):
        seen, channel = ctx.bot.get_channel(channel_id), f"<#{channel_id}>"
        opens_threads = setup.thread and isinstance(seen, discord.TextChannel)
        needs = TO_POST + TO_CHECK + (FOR_THREADS if opens_threads else ())
        if missing := lacking(ctx.bot, setup.server_id, channel_id, needs):
            lacks = bold(named(missing))
            found.append(
                tr("In {channel} I lack {permissions}.", channel=channel, permissions=lacks)
            )
        if isinstance(seen, discord.ForumChannel) and seen.flags.require_tag and not tag_for(seen):
            found.append(
                tr(
                    "{channel} requires a tag, and has none that I may use. "
                    "Add one that is not only for moderators.",
                    channel=channel,
                )
            )
    server = ctx.bot.get_guild(setup.server_id)
    if server and setup.role_id:
        if (role := server.get_role(setup.role_id)) is None:
            found.append(tr("The role to ping has been deleted, so nobody is pinged."))
        elif not (role.mentionable or server.me.guild_permissions.mention_everyone):
            found.append(tr("That role will not be notified until it allows anyone to mention it."))
    return found
