"""Who is in each instance, how far along they are, and what they have started together.

It is kept in memory. Each page reports every few seconds, so a room fills again after a restart.
"""

import asyncio
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from cachetools import TTLCache

from railtracks_bot.play.games.interface import AnyGame
from railtracks_bot.play.games.tracks import TRACKS
from railtracks_bot.store.games import Outcome
from railtracks_bot.store.public_messages import MessageKind
from railtracks_bot.web.sessions import BrowserSession
from railtracks_engine.messages import Text

GONE_AFTER = timedelta(seconds=20)
_MOST_ROOMS = 5000
_EMPTY_FOR = 600
"""Seconds after its last report at which a room is dropped."""


@dataclass(frozen=True)
class Presence:
    session: BrowserSession
    seen_at: datetime
    title: Text = ""
    percent: int = 0
    outcome: str | None = None


@dataclass(frozen=True)
class Invitation:
    kind: MessageKind
    subject: int
    """The id of the race, or of the shared game."""
    made_at: datetime
    closes_at: datetime
    joined: set[int] = field(default_factory=set)


@dataclass
class Room:
    people: dict[int, Presence] = field(default_factory=dict)
    invitation: Invitation | None = None
    starting: asyncio.Lock = field(default_factory=asyncio.Lock)

    def present(self, now: datetime) -> list[Presence]:
        self.people = {id: p for id, p in self.people.items() if now - p.seen_at < GONE_AFTER}
        return list(self.people.values())

    def invitation_for(self, user_id: int, now: datetime) -> Invitation | None:
        latest = self.invitation
        return (
            latest if latest and now < latest.closes_at and user_id not in latest.joined else None
        )

    def note_playing(self, user_id: int, game: AnyGame) -> None:
        """They may have come to the room's game by its message in the channel."""
        latest = self.invitation
        if latest and latest.subject == (
            game.row.race_id if latest.kind is MessageKind.RACE else game.id
        ):
            latest.joined.add(user_id)
            if game.over and latest.kind is MessageKind.BOARD:
                self.invitation = None


class Rooms:
    def __init__(self) -> None:
        self._rooms: TTLCache[tuple[int, str], Room] = TTLCache(_MOST_ROOMS, _EMPTY_FOR)

    def of(self, session: BrowserSession) -> Room:
        key = (session.server_id, session.instance_id)
        room = self._rooms[key] = self._rooms.get(key) or Room()  # Storing it again renews it.
        return room


def percent_done(game: AnyGame) -> int:
    """From what the player has laid, right or wrong, so that it says nothing of the solution."""
    if game.row.outcome == Outcome.FINISHED:
        return 100
    if game.kind is TRACKS:
        board = game.state.board
        done, whole = len(board.joins), sum(board.puzzle.rows) - 1
    else:
        done, whole = len(game.state.moves), len(game.state.deal.tiles)
    return min(100 * done // max(whole, 1), 95)
