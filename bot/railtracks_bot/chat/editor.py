"""Keeps public messages up to date, and sends reminders. All of it gives way to the daily post."""

from collections.abc import Awaitable, Callable, Hashable
from datetime import date
from functools import partial

from railtracks_bot.play.errors import NoGameError
from railtracks_bot.store.public_messages import MessageKind, PublicMessage
from railtracks_engine.messages import Language

from .account.reminders import send_reminder
from .core.bot import BaseBot
from .core.permissions import lacking_to_post
from .core.public import update
from .core.screens import Screen
from .daily.delivery import Delivery
from .daily.poster import Poster
from .daily.tasks import Tasks
from .scores.card import card_screen
from .together.boards import board_screen
from .together.races import race_screen

AT_ONCE = 8
"""Few, because a daily post that falls due queues behind those already begun."""

_Work = tuple[Hashable, Callable[[], Awaitable[object]]]


class Editor:
    def __init__(self, bot: BaseBot, poster: Poster) -> None:
        self._bot, self._play, self._poster = bot, bot.play, poster
        self.tasks = Tasks()

    async def tick(self) -> None:
        """Begins everything that is due."""
        while owed := await self._take_owed():
            for key, work in owed:
                await self._bot.admission.give_way()
                await self.tasks.fewer_than(AT_ONCE)
                await self._poster.tasks.fewer_than(AT_ONCE)
                self.tasks.begin(key, work)

    async def _take_owed(self) -> list[_Work]:
        bot, play, shards = self._bot, self._play, self._bot.own_shards
        owed: list[_Work] = [
            ((message.server_id, message.message_id), partial(self._edit, message))
            for message in await play.public.take_stale(shards)
        ]
        owed += [(p.key, Delivery(bot, p).refresh) for p in await play.posts.take_stale(shards)]
        if 0 in shards.ids:  # only one process sends reminders
            for reminder, day in await play.reminders.take_due():
                owed.append((object(), partial(send_reminder, bot, reminder, day)))
        return owed

    async def _edit(self, message: PublicMessage) -> None:
        bot, public = self._bot, self._play.public
        if lacking_to_post(bot, message.server_id, message.channel_id):
            return  # it stays owed, at no cost in requests
        language = bot.language_of(await self._play.setups.of(message.server_id))
        try:
            await update(bot, message, await self._screen(message, language), language)
        except NoGameError:
            await public.lost(message)

    async def _screen(self, message: PublicMessage, language: Language) -> Screen:
        play = self._play
        match MessageKind(message.kind):
            case MessageKind.RACE:
                race = await play.races.get(message.subject, message.server_id)
                return await race_screen(play, race, language)
            case MessageKind.BOARD:
                return await board_screen(play, message.subject, language)
            case MessageKind.CARD:
                name = await play.players.name_in(message.server_id, message.user_id)
                return await card_screen(
                    play, message.user_id, name, date.fromordinal(message.subject)
                )
