"""One attempt at one daily post. It is sent at most once, wherever a crash falls.

`Post.unsure_since` is stored before the request leaves. An attempt that finds it set looks in the
channel first. Within a few minutes Discord also drops a repeat, by its nonce.
"""

import asyncio
import hashlib
import logging
from dataclasses import replace
from datetime import datetime, timedelta

import discord

from railtracks_bot.chat.core.bot import BaseBot
from railtracks_bot.chat.core.context import UNDELIVERED
from railtracks_bot.chat.core.permissions import FOR_THREADS, TO_CHECK, TO_POST, lacking
from railtracks_bot.chat.core.public import ATTEMPT_TIMEOUT, edit, is_passing
from railtracks_bot.play.schedule.posts import Problem, is_wanted, schedule_of
from railtracks_bot.store.posts import Post
from railtracks_bot.store.servers import Setup

from .forums import tag_for
from .message import marker_of, post_screen, role_to_ping, title_of_day

NONCE_LIFE = timedelta(seconds=90)
CLOCK_ERROR = timedelta(minutes=5)
MAX_SEARCHED = 1000

_NO_SUCH_CHANNEL = 10003
_NO_SUCH_MESSAGE = 10008
_THREAD_EXISTS = 160004

log = logging.getLogger(__name__)


class Delivery:
    def __init__(self, bot: BaseBot, post: Post) -> None:
        self._bot, self._posts, self._post = bot, bot.play.posts, post
        self._channel = bot.get_partial_messageable(post.channel_id, guild_id=post.server_id)
        server = bot.get_guild(post.server_id)  # the client would search every server
        self._cached = server.get_channel_or_thread(post.channel_id) if server else None
        self._forum = self._cached if isinstance(self._cached, discord.ForumChannel) else None

    async def attempt(self) -> str:
        """Records and returns what came of it: sent, retried, failed or withdrawn."""
        setup = await self._bot.play.setups.of(self._post.server_id)
        try:
            async with asyncio.timeout(ATTEMPT_TIMEOUT):
                return await self._attempt(setup)
        except (*UNDELIVERED, OSError) as fault:
            return await self._failed(fault)

    async def refresh(self) -> bool:
        """Brings a sent post up to date, with its thread. False if it must be tried again."""
        post, setup = self._post, await self._bot.play.setups.of(self._post.server_id)
        if post.message_id is None or self._lacking(TO_POST):
            return False
        screen, problem = await post_screen(self._bot, post, setup), post.problem
        try:
            async with asyncio.timeout(ATTEMPT_TIMEOUT):
                language = self._bot.language_of(setup)
                await edit(self._bot, self._message(post.message_id), screen, language)
                if problem == Problem.THREAD_OWED:
                    problem = await self._open_thread(post.message_id, setup)
        except (*UNDELIVERED, OSError) as fault:
            log.info("The post in server %s was not updated: %s", post.server_id, fault)
            if is_passing(fault):
                return False
            if getattr(fault, "code", None) in (_NO_SUCH_CHANNEL, _NO_SUCH_MESSAGE):
                problem = Problem.DELETED
        if problem != post.problem:
            await self._posts.note_problem(post, problem)
        if problem == Problem.THREAD_OWED:
            return False
        await self._posts.refreshed(post)
        return True

    async def _attempt(self, setup: Setup) -> str:
        post = self._post
        if schedule_of(setup).date_at(self._bot.play.clock()) > post.day:
            return await self._give_up(post.problem or Problem.OFFLINE)
        if post.unsure_since and not self._lacking(TO_CHECK):
            if message_id := await self._search(post.unsure_since - CLOCK_ERROR):
                return await self._sent(message_id, setup)
            self._post = post = replace(post, unsure_since=None)
        elif post.unsure_since and not self._nonce_holds(post.unsure_since):
            return await self._give_up(Problem.UNSURE)
        if not is_wanted(post, setup):
            await self._posts.withdraw(post)
            return "withdrawn"
        if missing := self._lacking(TO_POST):
            # Looking again costs no request, and posts as soon as an admin has mended it.
            return await self._retry(Problem.LACKING.with_details(*missing))
        return await self._send(setup)

    async def _send(self, setup: Setup) -> str:
        screen = await post_screen(self._bot, self._post, setup)
        # Real time, not the game's clock: it is compared with the ids of Discord's messages.
        since = self._post.unsure_since or discord.utils.utcnow()
        if (post := await self._posts.about_to_send(self._post, since)) is None:
            return "withdrawn"
        self._post = post
        role_id = None if post.reposts else role_to_ping(self._bot, setup)
        mentions = discord.AllowedMentions.none()
        mentions.roles = [discord.Object(role_id)] if role_id else []
        language = self._bot.language_of(setup)
        view, files = screen.view(language), screen.files()
        if forum := self._forum:
            _, message = await forum.create_thread(
                name=language.say(title_of_day(post.day)),
                view=view,
                files=files,
                allowed_mentions=mentions,
                applied_tags=[tag] if (tag := tag_for(forum)) else [],
            )
        else:
            identity = f"{post.channel_id} {marker_of(post)} {post.reposts or ''}".rstrip()
            nonce = hashlib.sha256(identity.encode()).hexdigest()[:25]
            message = await self._channel.send(
                view=view, files=files, nonce=nonce, allowed_mentions=mentions
            )
        return await self._sent(message.id, setup)

    def _nonce_holds(self, since: datetime) -> bool:
        """Whether Discord would still drop a repeat. A forum's posts have no nonce."""
        return not self._forum and discord.utils.utcnow() - since <= NONCE_LIFE

    def _message(self, message_id: int) -> discord.PartialMessage:
        """In a forum, a post is the first message of a thread that has the same id."""
        channel_id = message_id if self._forum else self._post.channel_id
        channel = self._bot.get_partial_messageable(channel_id, guild_id=self._post.server_id)
        return channel.get_partial_message(message_id)

    async def _search(self, since: datetime) -> int | None:
        me, marker = self._bot.user, marker_of(self._post)
        if self._forum:
            threads = (each for each in self._forum.threads if me and each.owner_id == me.id)
            places = [each.history(limit=1, after=since) for each in threads]
        else:
            places = [self._channel.history(limit=MAX_SEARCHED, after=since)]
        for messages in places:
            async for message in messages:
                if message.author == me and marker in _ids(message):
                    return message.id
        return None

    async def _sent(self, message_id: int, setup: Setup) -> str:
        problem = await self._open_thread(message_id, setup)
        await self._posts.sent(self._post, message_id, problem)
        log.debug("Posted %s in server %s", self._post.day, self._post.server_id)
        return "sent"

    async def _open_thread(self, message_id: int, setup: Setup) -> str | None:
        """What went wrong, if anything. The post stands either way."""
        if not (setup.thread and isinstance(self._cached, discord.TextChannel)):
            return None
        if self._lacking(FOR_THREADS):
            return Problem.NO_THREAD_PERMISSION
        name = self._bot.language_of(setup).say(title_of_day(self._post.day))
        try:
            await self._message(message_id).create_thread(name=name, auto_archive_duration=1440)
        except (*UNDELIVERED, OSError) as fault:
            if getattr(fault, "code", None) != _THREAD_EXISTS:
                return Problem.THREAD_OWED if is_passing(fault) else Problem.NO_THREAD
        return None

    async def _failed(self, fault: Exception) -> str:
        if not isinstance(fault, discord.HTTPException):
            return await self._retry(Problem.NO_ANSWER)
        if is_passing(fault):
            return await self._retry(Problem.ANSWERED.with_details(fault.status))
        if fault.code == _NO_SUCH_CHANNEL:
            self._post = replace(self._post, unsure_since=None)
            return await self._give_up(Problem.CHANNEL_GONE)
        if fault.status == 403:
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


def _ids(message: discord.Message) -> list[str | None]:
    sections = (part for part in message.components if isinstance(part, discord.SectionComponent))
    return [getattr(section.accessory, "custom_id", None) for section in sections]
