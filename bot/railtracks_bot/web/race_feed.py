"""A race's standings, worked out once for all the result pages that are open on it.

A recurring job asks the database whether anyone has started or ended. So a change made in another
process shows too, and the racer who caused it never waits for the pages.
"""

import asyncio
import time
from contextlib import suppress
from weakref import WeakSet, WeakValueDictionary

from railtracks_bot.play.errors import NoGameError
from railtracks_bot.play.games.interface import AnyGame
from railtracks_bot.play.together.field import Field
from railtracks_bot.play.together.races import Races
from railtracks_bot.store.errors import StoreError
from railtracks_bot.store.races import Progress

CHECK_EVERY = 1.0
REREAD_EVERY = 15.0
"""Seconds. Hiding or renaming a member changes the standings but not the race's progress."""
FEW_PAGES = 20
"""With more pages than this, news of a mere start waits for each page's next heartbeat."""
_BETWEEN_PAGES = 0.002
"""Seconds, so that telling a thousand pages leaves room for moves."""


class RaceFeed:
    def __init__(self, races: Races, race_id: int, server_id: int) -> None:
        self._races, self._race_id, self._server_id = races, race_id, server_id
        self.pages: WeakSet[asyncio.Event] = WeakSet()
        """Each is set when its page should be sent the standings again."""
        self._field: Field | None = None
        self._told: Field | None = None
        self._read_at = 0.0
        self._reading = asyncio.Lock()

    async def field_for(self, game: AnyGame) -> Field:
        """The shared standings, read again only if they are behind this ended game."""
        async with self._reading:
            if (field := self._field) and not _is_behind(field, game):
                return field
            return await self._read()

    async def refresh(self, progress: Progress) -> None:
        """Wakes the pages if the standings have changed since they were last woken."""
        async with self._reading:
            field, is_old = self._field, time.monotonic() - self._read_at > REREAD_EVERY
            if field is None or is_old or field.progress != progress:
                field = await self._read()
        told, self._told = self._told or field, field
        is_small = len(self.pages) <= FEW_PAGES
        if told.arrived != field.arrived or (is_small and told.order != field.order):
            for page in list(self.pages):
                page.set()
                await asyncio.sleep(_BETWEEN_PAGES)

    async def _read(self) -> Field:
        race = await self._races.get(self._race_id, self._server_id)
        self._field, self._read_at = await self._races.field(race), time.monotonic()
        self._told = self._told or self._field
        return self._field


class RaceFeeds:
    def __init__(self, races: Races) -> None:
        self._races = races
        self.reading_games = asyncio.Semaphore(2)
        """A race's close changes all its games at once. Their pages take turns at the database."""
        self._feeds: WeakValueDictionary[int, RaceFeed] = WeakValueDictionary()

    def follow(self, game: AnyGame, page: asyncio.Event) -> RaceFeed:
        """The feed of that game's race, which lasts for as long as any page holds it."""
        race_id = game.row.race_id or 0
        feed = self._feeds.setdefault(race_id, RaceFeed(self._races, race_id, game.row.opened_in))
        feed.pages.add(page)
        return feed

    async def refresh(self) -> None:
        # The pages themselves report a database that is down, or a race that has gone.
        with suppress(StoreError):
            if feeds := dict(self._feeds):
                for race_id, progress in (await self._races.progress(feeds.keys())).items():
                    with suppress(NoGameError):
                        await feeds[race_id].refresh(progress)


def _is_behind(field: Field, game: AnyGame) -> bool:
    own, ended_at = field.of(game.row.owner_id), game.row.finished_at
    if not game.sealed:
        return field.race.closed_at is None
    if own:
        return own.entrant.outcome is None
    # The player is unlisted, or else started since the standings were read.
    last_end = field.progress.last_end
    return last_end is None or (ended_at is not None and last_end < ended_at)
