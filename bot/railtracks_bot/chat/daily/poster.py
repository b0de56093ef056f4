"""Sends what the database says is owed. Each post has its own task, so none waits for another."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from railtracks_bot.chat.core.bot import BaseBot
from railtracks_bot.store.errors import StoreError
from railtracks_bot.store.posts import Key, Post

from .delivery import Delivery

MAX_AT_ONCE = 100

log = logging.getLogger(__name__)


class Poster:
    def __init__(self, bot: BaseBot) -> None:
        self._bot, self._posts = bot, bot.play.posts
        self._tasks: dict[Key, asyncio.Task[object]] = {}
        self.note: Callable[[str], None] = lambda outcome: None
        """Told when an attempt is due, and then what came of it."""

    async def tick(self) -> None:
        """Begins everything that is due: posts first, then new counts in those already sent."""
        shards = self._bot.own_shards
        while True:
            planned, due = await self._posts.plan_some(shards), await self._posts.due(shards)
            if not planned and not due:
                break
            for post in due:
                await self._room()
                if post.key in self._tasks:
                    await self._posts.extend(post)
                elif claimed := await self._posts.claim(post):
                    self._begin(claimed, self._attempt(claimed))
        for post in await self._posts.take_stale(shards):
            await self._room()
            if earlier := self._tasks.get(post.key):
                earlier.cancel()  # an edit with older counts
            self._begin(post, Delivery(self._bot, post).refresh())

    async def settle(self, seconds: float | None = None) -> None:
        """Waits for what has been begun. What takes longer is left to the next start."""
        if tasks := list(self._tasks.values()):
            for late in (await asyncio.wait(tasks, timeout=seconds))[1]:
                late.cancel()
            await asyncio.wait(tasks)

    async def _attempt(self, post: Post) -> None:
        self.note("due")
        self.note(await Delivery(self._bot, post).attempt())

    async def _room(self) -> None:
        await self._bot.admission.give_way()
        while len(self._tasks) >= MAX_AT_ONCE:
            await asyncio.wait(self._tasks.values(), return_when=asyncio.FIRST_COMPLETED)

    def _begin(self, post: Post, work: Coroutine[Any, Any, object]) -> None:
        def ended(task: asyncio.Task[object]) -> None:
            if self._tasks.get(post.key) is task:
                del self._tasks[post.key]
            if not task.cancelled() and (fault := task.exception()):
                trace = None if isinstance(fault, StoreError) else fault
                log.error("A post in server %s broke: %s", post.server_id, fault, exc_info=trace)

        self._tasks[post.key] = task = asyncio.create_task(work)
        task.add_done_callback(ended)
