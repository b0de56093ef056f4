"""Works through the outbox, with a handler for each kind of item. It gives way to daily posts.

A handler does the work and returns. If it raises a passing fault, such as a 503 or `NotNowError`,
it is called again later. It may also be called again after a crash, so it must be safe to repeat:
`core.sending.send_once` makes a new message so.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import date
from functools import partial

from railtracks_bot.play.installation import Play
from railtracks_bot.play.reminders import REMINDER
from railtracks_bot.store.outbox import Attempt, Item
from railtracks_bot.store.posts import POST
from railtracks_bot.store.public_messages import MessageKind
from railtracks_bot.store.role_holders import CHAMPION
from railtracks_engine.messages import Language

from .account.reminders import send_reminder
from .admin.champion import move_role
from .core.bot import BaseBot
from .core.faults import ATTEMPT_TIMEOUT, FAULTS, is_passing
from .core.public import delete_withdrawn, showing
from .core.screens import Screen
from .daily.delivery import refresh_posts
from .daily.poster import Poster
from .daily.tasks import Tasks
from .scores.card import card_screen
from .together.boards import board_screen
from .together.races import race_screen

AT_ONCE = 8
"""These are few, because a daily post that falls due queues behind those already begun."""

log = logging.getLogger(__name__)


async def _race(play: Play, item: Item, language: Language) -> Screen:
    return await race_screen(play, await play.races.get(item.subject, item.server_id), language)


async def _board(play: Play, item: Item, language: Language) -> Screen:
    return await board_screen(play, item.subject, language)


async def _card(play: Play, item: Item, language: Language) -> Screen:
    name = await play.players.name_in(item.server_id, item.user_id)
    return await card_screen(play, item.user_id, name, date.fromordinal(item.subject), language)


HANDLERS: dict[str, Callable[[BaseBot, Attempt], Awaitable[None]]] = {
    POST: refresh_posts,
    MessageKind.RACE: showing(_race),
    MessageKind.BOARD: showing(_board),
    MessageKind.CARD: showing(_card),
    MessageKind.WITHDRAWN: delete_withdrawn,
    REMINDER: send_reminder,
    CHAMPION: move_role,
}


class Sender:
    def __init__(self, bot: BaseBot, poster: Poster) -> None:
        self._bot, self._outbox, self._poster = bot, bot.outbox, poster
        self._tasks = Tasks()

    async def tick(self) -> None:
        """Begins everything that is due."""
        while attempts := await self._outbox.take(self._bot.own_shards, self._tasks):
            for attempt in attempts:
                await self._bot.admission.give_way()
                await self._tasks.fewer_than(AT_ONCE)
                await self._poster.tasks.fewer_than(AT_ONCE)
                self._tasks.begin(attempt.item, partial(self._attempt, attempt))

    async def settle(self, seconds: float | None = None) -> None:
        await self._tasks.settle(seconds)

    async def _attempt(self, attempt: Attempt) -> None:
        item = attempt.item
        try:
            async with asyncio.timeout(ATTEMPT_TIMEOUT):
                await HANDLERS[item.kind](self._bot, attempt)
        except FAULTS as fault:
            log.info("A %s in server %s was not sent: %r", item.kind, item.server_id, fault)
            if is_passing(fault):
                return
        await self._outbox.finish(attempt)
