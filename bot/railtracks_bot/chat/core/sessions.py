"""What is remembered of a player between taps. Only comforts: a restart may lose all of it."""

import time
from collections import OrderedDict
from dataclasses import dataclass, field

import discord

TOKEN_LIFE = 14 * 60
"""Seconds for which a private message can be deleted, less a margin."""
MAX_SESSIONS = 10_000


@dataclass(slots=True)
class Session:
    used_at: float = 0
    board: discord.Interaction | None = None
    """The interaction whose answer is the player's latest board."""
    puzzle_id: int = 0
    """Which game that board shows."""
    draft: dict[str, str] = field(default_factory=dict)
    """A form that was refused, so that it need not be typed again."""
    shared: set[int] = field(default_factory=set)

    @property
    def live_board(self) -> discord.Interaction | None:
        """Discord bans an address for too many requests with tokens that have run out."""
        return None if self.board is None or self.board.is_expired() else self.board


class SessionCache:
    def __init__(self) -> None:
        self._sessions: OrderedDict[int, Session] = OrderedDict()

    def of(self, user_id: int) -> Session:
        now, sessions = time.monotonic(), self._sessions
        while sessions and (
            len(sessions) >= MAX_SESSIONS
            or now - next(iter(sessions.values())).used_at > TOKEN_LIFE
        ):
            sessions.popitem(last=False)
        session = sessions.setdefault(user_id, Session())
        session.used_at = now
        sessions.move_to_end(user_id)
        return session

    def forget(self, user_id: int) -> None:
        self._sessions.pop(user_id, None)
