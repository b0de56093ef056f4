"""Sends the daily posts that the database says are owed."""

from collections.abc import Callable
from functools import partial

from railtracks_bot.chat.core.bot import BaseBot
from railtracks_bot.store.posts import Post

from .delivery import Delivery
from .tasks import Tasks

MAX_AT_ONCE = 100


class Poster:
    def __init__(self, bot: BaseBot) -> None:
        self._bot, self._posts = bot, bot.play.posts
        self.tasks = Tasks()
        self.note: Callable[[str], None] = lambda outcome: None
        """It is called with "due" as an attempt begins, and then with its outcome."""

    async def tick(self) -> None:
        """Begins everything that is due."""
        shards = self._bot.own_shards
        while True:
            planned, due = await self._posts.plan_some(shards), await self._posts.due(shards)
            if not planned and not due:
                break
            for post in due:
                await self._bot.admission.give_way()
                await self.tasks.fewer_than(MAX_AT_ONCE)
                if post.key in self.tasks:
                    await self._posts.extend(post)
                elif claimed := await self._posts.claim(post):
                    self.tasks.begin(post.key, partial(self._attempt, claimed))

    async def settle(self, seconds: float | None = None) -> None:
        await self.tasks.settle(seconds)

    async def _attempt(self, post: Post) -> None:
        self.note("due")
        self.note(await Delivery(self._bot, post).attempt())
