"""The jobs that run beside the Discord client, in `run` and in `demo` alike."""

import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import partial

from railtracks_bot.chat.admin.welcome import say_hello
from railtracks_bot.chat.client import Bot
from railtracks_bot.chat.daily.poster import Poster
from railtracks_bot.chat.games.mirror import Mirror
from railtracks_bot.chat.outbox import Sender
from railtracks_bot.scheduler import RecurringJob, scheduled
from railtracks_bot.store.puzzles import Series

from .stocking import stocking

POST_TICK = 2
LAST_POSTS = 5
"""Seconds that a stop waits for posts on their way."""

log = logging.getLogger(__name__)


@asynccontextmanager
async def background(
    bot: Bot, poster: Poster, *more: RecurringJob, guests: bool = False
) -> AsyncIterator[None]:
    """`more` are jobs that only a real host needs."""
    play, mirror, sender = bot.play, Mirror(bot), Sender(bot, poster)
    bot.joined = partial(say_hello, bot)

    async def turn_races() -> None:
        await play.races.close_due()
        await play.race_events.open_due()

    async def tidy() -> None:
        await play.privacy.sweep()
        await play.public.sweep()
        if bot.is_connected:
            await play.setups.reconcile(bot.own_shards, {server.id for server in bot.guilds})
            if purged := await play.setups.sweep():
                log.info("Purged the data of %d servers that removed the bot", purged)

    jobs = [
        RecurringJob("Posting", poster.tick, POST_TICK, bot.posts_changed),
        RecurringJob("Closing and opening races", turn_races, POST_TICK),
        RecurringJob("Sending from the outbox", sender.tick, POST_TICK),
        RecurringJob(
            "Settling the league", partial(play.league.settle_due, bot.admission.give_way), 10
        ),
        RecurringJob("Queueing reminders", play.reminders.queue_due, 10),
        RecurringJob("Redrawing boards", mirror.redraw, 2),
        RecurringJob("Tidying", tidy, 600),
        *more,
    ]
    stock = stocking(play, Series.DAILY, *([Series.GUEST] if guests else []))
    async with AsyncExitStack() as stack:
        stack.enter_context(play.events.followed_by(mirror.note))
        stack.push_async_callback(sender.settle, 0)
        stack.push_async_callback(poster.settle, LAST_POSTS)
        await stack.enter_async_context(scheduled(stock, *(_once_ready(bot, j) for j in jobs)))
        yield


def _once_ready(bot: Bot, job: RecurringJob) -> RecurringJob:
    """Only when it is ready does the bot know its permissions, and the time by Discord's clock."""

    async def work() -> None:
        await bot.wait_until_ready()
        await job.work()

    return replace(job, work=work)
