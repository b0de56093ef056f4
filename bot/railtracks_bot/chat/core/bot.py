"""The Discord client as features see it. `chat.client.Bot` adds their commands and routes to it."""

import asyncio
from collections.abc import Callable
from typing import Any

import discord

from railtracks_bot.locales import language_for
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.schedule.outbox import Outbox
from railtracks_bot.store.servers import Setup, Shards
from railtracks_engine.messages import Language

from . import requests
from .admission import Admission
from .pacing import OldEdits, Pace
from .sessions import SessionCache

BoardLink = Callable[[Visitor, int, str, int], str]
"""Gives the address at which that player can play that game in a browser, in that language.

The last number is the channel in which the page may have a message posted, or 0.
"""


class BaseBot(discord.AutoShardedClient):
    def __init__(self, play: Play, share: float = 1, **sharding: Any) -> None:
        """`share` is this process's part of the request rate that Discord allows."""
        self.trace = requests.correct(Pace(share).trace())
        """aiohttp's hooks around each request. More can be added until the login."""
        super().__init__(
            http_trace=self.trace,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **sharding,
        )
        self.play = play
        self.outbox = Outbox(play.database, play.clock)
        self.sessions = SessionCache()
        self.admission = Admission()
        self.old_edits = OldEdits()
        self.posts_changed = asyncio.Event()
        """A handler sets it to wake the poster, which runs beside the client."""
        self.board_link: BoardLink | None = None
        self.has_activity = False
        self.note_answer: Callable[[str, float], None] = lambda outcome, seconds: None
        """It is called with each interaction's outcome, and how long that took."""

    @property
    def own_shards(self) -> Shards:
        count = self.shard_count or 1
        return Shards(tuple(self.shard_ids or range(count)), count)

    @property
    def is_connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    def language_of(self, setup: Setup) -> Language:
        """Gives the language of the messages that the whole server sees."""
        server = self.get_guild(setup.server_id)
        return language_for(setup.language or (server.preferred_locale.value if server else None))
