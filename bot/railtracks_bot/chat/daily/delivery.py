"""One attempt at one daily post, which is sent at most once wherever a crash falls.

`Post.unsure_since` is stored before the request leaves. An attempt that finds it set looks in the
channel first. Once the post is there, the outbox keeps it up to date.
"""

import asyncio
import logging
from dataclasses import replace
from datetime import date, datetime, timedelta

import discord

from railtracks_bot.chat.core.bot import BaseBot
from railtracks_bot.chat.core.faults import (
    ATTEMPT_TIMEOUT,
    FAULTS,
    NO_ACCESS,
    NO_SUCH_CHANNEL,
    NO_SUCH_MESSAGE,
    THREAD_EXISTS,
    THREAD_LOCKED,
    NotNowError,
    code_of,
    is_passing,
)
from railtracks_bot.chat.core.markdown import signed
from railtracks_bot.chat.core.permissions import (
    FOR_THREADS,
    TO_CHECK,
    TO_POST,
    check_available,
    check_ready_to_post,
    lacking,
)
from railtracks_bot.chat.core.public import edit
from railtracks_bot.chat.core.screens import Screen, main_button
from railtracks_bot.chat.core.sending import Notice, arguments_for, find_own, nonce_of
from railtracks_bot.play.dailies import DAILIES
from railtracks_bot.play.schedule.days import Schedule, number_of
from railtracks_bot.play.schedule.posts import Problem, is_wanted
from railtracks_bot.store.outbox import Attempt
from railtracks_bot.store.posts import Post
from railtracks_bot.store.servers import Setup
from railtracks_engine.messages import joined, tr

from .forums import recent_posts, tag_for
from .message import marker_of, post_screen, role_to_ping, title_of_day

NONCE_LIFE = timedelta(seconds=90)

log = logging.getLogger(__name__)


async def refresh_posts(bot: BaseBot, attempt: Attempt) -> None:
    """The outbox's handler for one day's posts in one server."""
    item = attempt.item
    posts = await bot.play.posts.of_day(item.server_id, date.fromordinal(item.subject))
    # One that is on its way may have been drawn before the change, so the edit stays owed.
    done = [await Delivery(bot, post).refresh() for post in posts if post.message_id or post.try_at]
    if not all(done):
        raise NotNowError("a post has yet to be brought up to date")


def _ping(post: Post, role_id: int) -> Notice:
    """What the role's phones show. It is edited into the post at once, and can be played before."""
    news = tr("Rail Tracks #{number} is waiting for you.", number=number_of(post.day))
    buttons = [
        main_button(tr("Play {level}", level=DAILIES[name].label), "post", post.day, name)
        for name in post.levels.split()
    ]
    return Notice(joined(" ", signed("🚂", news), f"<@&{role_id}>"), buttons)


class Delivery:
    def __init__(self, bot: BaseBot, post: Post) -> None:
        self._bot, self._posts, self._post = bot, bot.play.posts, post
        self._channel = bot.get_partial_messageable(post.channel_id, guild_id=post.server_id)
        server = bot.get_guild(post.server_id)  # The client's own look-up tries every server.
        self._cached = server.get_channel_or_thread(post.channel_id) if server else None
        self._forum = self._cached if isinstance(self._cached, discord.ForumChannel) else None

    async def attempt(self) -> str:
        """Records and returns what came of it: sent, retried, failed or withdrawn."""
        setup = await self._bot.play.setups.of(self._post.server_id)
        try:
            async with asyncio.timeout(ATTEMPT_TIMEOUT):
                return await self._attempt(setup)
        except FAULTS as fault:
            return await self._failed(fault)

    async def refresh(self) -> bool:
        """Brings a sent post up to date, with its thread. False if it must be tried again."""
        post, setup = self._post, await self._bot.play.setups.of(self._post.server_id)
        if post.message_id is None:
            return False
        problem = post.problem
        try:
            check_ready_to_post(self._bot, post.server_id, post.channel_id)
            screen = await post_screen(self._bot, post, setup)
            async with asyncio.timeout(ATTEMPT_TIMEOUT):
                language = self._bot.language_of(setup)
                await edit(self._bot, self._message(post.message_id), screen, language)
                if problem == Problem.THREAD_OWED:
                    problem = await self._open_thread(post.message_id, setup)
        except FAULTS as fault:
            log.info("The post in server %s was not updated: %r", post.server_id, fault)
            if is_passing(fault):
                return False
            if code_of(fault) in (NO_SUCH_CHANNEL, NO_SUCH_MESSAGE):
                problem = Problem.DELETED
        if problem != post.problem:
            await self._posts.note_problem(post, problem)
        return problem != Problem.THREAD_OWED

    async def _attempt(self, setup: Setup) -> str:
        post = self._post
        if Schedule.of(setup).date_at(self._bot.play.clock()) > post.day:
            return await self._give_up(post.problem or Problem.OFFLINE)
        check_available(self._bot, post.server_id)
        since = post.unsure_since
        if not (since or post.reposts or self._lacking(TO_POST)):
            since = await self._posts.unrecorded_since(post, setup, self._can_search)
        if since and self._can_search:
            if message_id := await self._search(since):
                return await self._sent(message_id, setup, whole=False)
            self._post = post = replace(post, unsure_since=None)
        elif since and not (post.unsure_since and self._nonce_holds(since)):
            return await self._give_up(Problem.UNSURE)
        if not is_wanted(post, setup):
            await self._posts.withdraw(post)
            return "withdrawn"
        if missing := self._lacking(TO_POST):
            # Looking again costs no request, and posts as soon as an admin has mended it.
            return await self._retry(Problem.LACKING.with_details(*missing))
        return await self._send(setup)

    async def _send(self, setup: Setup) -> str:
        post, language = self._post, self._bot.language_of(setup)
        role_id = role_to_ping(self._bot, setup) if post.leads and not post.reposts else None
        first = _ping(post, role_id) if role_id else await post_screen(self._bot, post, setup)
        # This is real time, not the game's: it is compared with the ids of Discord's messages.
        since = post.unsure_since or discord.utils.utcnow()
        if (marked := await self._posts.about_to_send(post, since)) is None:
            return "withdrawn"
        self._post = marked
        mentions = discord.AllowedMentions.none()
        mentions.roles = [discord.Object(role_id)] if role_id else []
        arguments = arguments_for(first, language)
        arguments["allowed_mentions"] = mentions
        if forum := self._forum:
            tags = [tag] if (tag := tag_for(forum)) else []
            name = language.say(title_of_day(post.day))
            _, message = await forum.create_thread(name=name, applied_tags=tags, **arguments)
        else:
            identity = f"{post.channel_id} {marker_of(post)} {post.reposts or ''}".rstrip()
            message = await self._channel.send(nonce=nonce_of(identity), **arguments)
        return await self._sent(message.id, setup, whole=isinstance(first, Screen))

    @property
    def _can_search(self) -> bool:
        return not self._lacking(TO_CHECK)

    def _nonce_holds(self, since: datetime) -> bool:
        """Whether Discord would still drop a repeat. A forum's posts have no nonce."""
        return not self._forum and discord.utils.utcnow() - since <= NONCE_LIFE

    def _message(self, message_id: int) -> discord.PartialMessage:
        """In a forum, a post is the first message of a thread that has the same id."""
        channel_id = message_id if self._forum else self._post.channel_id
        channel = self._bot.get_partial_messageable(channel_id, guild_id=self._post.server_id)
        return channel.get_partial_message(message_id)

    async def _search(self, since: datetime) -> int | None:
        messages = recent_posts(self._bot, self._forum or self._channel, since)
        return await find_own(self._bot, messages, marker_of(self._post))

    async def _sent(self, message_id: int, setup: Setup, *, whole: bool) -> str:
        problem = await self._open_thread(message_id, setup)
        whole = whole and problem != Problem.THREAD_OWED
        await self._posts.sent(self._post, message_id, problem, whole=whole)
        log.debug("Posted %s in server %s", self._post.day, self._post.server_id)
        return "sent"

    async def _open_thread(self, message_id: int, setup: Setup) -> str | None:
        """Gives what went wrong, if anything. The post stands either way."""
        if not (setup.thread and isinstance(self._cached, discord.TextChannel)):
            return None
        if self._lacking(FOR_THREADS):
            return Problem.NO_THREAD_PERMISSION
        name = self._bot.language_of(setup).say(title_of_day(self._post.day))
        try:
            await self._message(message_id).create_thread(name=name, auto_archive_duration=1440)
        except FAULTS as fault:
            if code_of(fault) != THREAD_EXISTS:
                return Problem.THREAD_OWED if is_passing(fault) else Problem.NO_THREAD
        return None

    async def _failed(self, fault: Exception) -> str:
        if not isinstance(fault, discord.HTTPException):
            return await self._retry(Problem.NO_ANSWER)
        if is_passing(fault):
            return await self._retry(Problem.ANSWERED.with_details(fault.status))
        if fault.code == NO_SUCH_CHANNEL:
            self._post = replace(self._post, unsure_since=None)
            return await self._give_up(Problem.CHANNEL_GONE)
        if fault.code == THREAD_LOCKED:
            return await self._give_up(Problem.LOCKED)
        if fault.code in NO_ACCESS:
            return await self._give_up(Problem.FORBIDDEN)
        return await self._give_up(Problem.REFUSED.with_details(fault.code or fault.status))

    async def _retry(self, problem: str) -> str:
        if problem != self._post.problem:
            log.warning("The post in server %s is delayed: %s", self._post.server_id, problem)
        await self._posts.retry(self._post, problem)
        return "retried"

    async def _give_up(self, problem: str) -> str:
        log.warning("The post in server %s failed: %s", self._post.server_id, problem)
        await self._posts.give_up(self._post, problem)
        return "failed"

    def _lacking(self, needs: tuple[str, ...]) -> list[str]:
        return lacking(self._bot, self._post.server_id, self._post.channel_id, needs)
