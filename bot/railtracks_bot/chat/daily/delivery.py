"""One attempt at one daily post. It is sent at most once, wherever a crash falls.

The database says "perhaps sent" before the request leaves. An attempt that finds those words looks
in the channel first. Within a few minutes Discord also drops a repeat, by its nonce.
"""

import asyncio
import hashlib
import logging
from dataclasses import replace
from datetime import datetime, timedelta

import discord

from railtracks_bot.chat.client import Bot
from railtracks_bot.chat.core.context import UNDELIVERED
from railtracks_bot.chat.core.permissions import FOR_THREADS, TO_CHECK, TO_POST, lacking
from railtracks_bot.play.schedule.posts import is_wanted, schedule_of
from railtracks_bot.store.posts import Post
from railtracks_bot.store.setups import Setup

from .message import DailyPosts, marker_of, title_of_day

PATIENCE = 60
"""Seconds for one attempt, discord.py's own retries included."""
NONCE_LIFE = timedelta(seconds=90)
CLOCK_ERROR = timedelta(minutes=5)
MAX_SEARCHED = 1000

_NO_SUCH_CHANNEL = 10003
_THREAD_EXISTS = 160004
_PASSING = (401, 408, 429)

log = logging.getLogger(__name__)


class Delivery:
    def __init__(self, bot: Bot, messages: DailyPosts, post: Post) -> None:
        self._bot, self._posts, self._messages, self._post = bot, bot.play.posts, messages, post
        self._channel = bot.get_partial_messageable(post.channel_id, guild_id=post.server_id)

    async def attempt(self) -> str:
        """Records and returns what came of it: sent, retried, failed or withdrawn."""
        setup = await self._bot.play.setups.of(self._post.server_id)
        try:
            async with asyncio.timeout(PATIENCE):
                return await self._attempt(setup)
        except (*UNDELIVERED, OSError) as fault:
            return await self._failed(fault)

    async def refresh(self) -> None:
        """Edits in the latest counts. If that fails, the next solve asks again."""
        post = self._post
        if post.message_id is None or self._lacking(TO_POST):
            return
        screen = await self._messages.screen(post, await self._bot.play.setups.of(post.server_id))
        message = self._channel.get_partial_message(post.message_id)
        try:
            async with asyncio.timeout(PATIENCE):
                await message.edit(
                    view=screen.view(),
                    attachments=screen.files(),
                    allowed_mentions=discord.AllowedMentions.none(),
                )
        except (*UNDELIVERED, OSError) as fault:
            log.info("The counts in server %s were not updated: %s", post.server_id, fault)

    async def _attempt(self, setup: Setup) -> str:
        post = self._post
        if schedule_of(setup).date_at(self._bot.play.clock()) > post.day:
            return await self._give_up(post.problem or "I was offline until its day had ended.")
        if post.unsure_since and not self._lacking(TO_CHECK):
            if message_id := await self._search(post.unsure_since - CLOCK_ERROR):
                return await self._sent(message_id, setup)
            self._post = post = replace(post, unsure_since=None)
        elif post.unsure_since and discord.utils.utcnow() - post.unsure_since > NONCE_LIFE:
            return await self._give_up(
                "It may not have arrived, and without Read Message History I cannot check."
            )
        if not is_wanted(post, setup):
            await self._posts.withdraw(post)
            return "withdrawn"
        if missing := self._lacking(TO_POST):
            # Looking again costs no request, and posts as soon as an admin has mended it.
            return await self._retry(f"I lack {missing} there.")
        return await self._send(setup)

    async def _send(self, setup: Setup) -> str:
        screen = await self._messages.screen(self._post, setup)
        # Real time, not the game's clock: it is compared with the ids of Discord's messages.
        since = self._post.unsure_since or discord.utils.utcnow()
        if (post := await self._posts.about_to_send(self._post, since)) is None:
            return "withdrawn"
        self._post = post
        roles = [discord.Object(setup.role_id)] if setup.role_id else []
        message = await self._channel.send(
            view=screen.view(),
            files=screen.files(),
            nonce=hashlib.sha256(f"{post.channel_id} {marker_of(post)}".encode()).hexdigest()[:25],
            allowed_mentions=discord.AllowedMentions(everyone=False, users=False, roles=roles),
        )
        return await self._sent(message.id, setup)

    async def _search(self, since: datetime) -> int | None:
        post, me = self._post, self._bot.user
        async for message in self._channel.history(limit=MAX_SEARCHED, after=since):
            if message.author == me and marker_of(post) in _ids(message):
                return message.id
        return None

    async def _sent(self, message_id: int, setup: Setup) -> str:
        problem = await self._open_thread(message_id) if setup.thread else None
        await self._posts.sent(self._post, message_id, problem)
        log.debug("Posted %s in server %s", self._post.day, self._post.server_id)
        return "sent"

    async def _open_thread(self, message_id: int) -> str | None:
        """What went wrong, if anything. The post stands either way."""
        if missing := self._lacking(FOR_THREADS):
            return f"No thread: I lack {missing} there."
        name = title_of_day(self._post.day)
        try:
            await self._bot.http.start_thread_with_message(
                self._post.channel_id, message_id, name=name, auto_archive_duration=1440
            )
        except UNDELIVERED as fault:
            if getattr(fault, "code", None) != _THREAD_EXISTS:
                return "No thread: Discord would not open one."
        return None

    async def _failed(self, fault: Exception) -> str:
        if not isinstance(fault, discord.HTTPException):
            return await self._retry("Discord did not answer.")
        if fault.status >= 500 or fault.status in _PASSING:
            return await self._retry(f"Discord answered {fault.status}.")
        if fault.code == _NO_SUCH_CHANNEL:
            self._post = replace(self._post, unsure_since=None)
            return await self._give_up("The channel has been deleted.", channel_gone=True)
        if fault.status == 403:
            return await self._give_up(f"Discord refused: check {', '.join(TO_POST.values())}.")
        return await self._give_up(f"Discord refused it (error {fault.code or fault.status}).")

    async def _retry(self, problem: str) -> str:
        if problem != self._post.problem:
            log.warning("The post in server %s is delayed: %s", self._post.server_id, problem)
        await self._posts.retry(self._post, problem)
        return "retried"

    async def _give_up(self, problem: str, *, channel_gone: bool = False) -> str:
        log.warning("The post in server %s failed: %s", self._post.server_id, problem)
        await self._posts.give_up(self._post, problem, channel_gone=channel_gone)
        return "failed"

    def _lacking(self, needs: dict[str, str]) -> str:
        return lacking(self._bot, self._post.server_id, self._post.channel_id, needs)


def _ids(message: discord.Message) -> list[str | None]:
    sections = (part for part in message.components if isinstance(part, discord.SectionComponent))
    return [getattr(section.accessory, "custom_id", None) for section in sections]
