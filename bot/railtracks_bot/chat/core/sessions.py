"""What is remembered of a player between taps. A restart loses it, and no game depends on it."""

import asyncio
from collections.abc import Container
from dataclasses import dataclass, field

import discord
from cachetools import TTLCache

from .display import Display

TOKEN_LIFE = 14 * 60
"""Seconds for which a private message can be edited or deleted, less a margin."""
MAX_SESSIONS = 10_000


@dataclass(slots=True)
class ShownBoard:
    interaction: discord.Interaction
    """The one whose answer it is, and whose token can edit or delete it."""
    message_id: int | None
    game_id: int
    version: int


@dataclass(slots=True)
class Session:
    arriving: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held while an interaction gets ready, so that none overtakes an earlier one."""
    display: Display = field(default_factory=Display)
    board: ShownBoard | None = None
    """The player's latest board, unless another screen has taken its place."""
    warning: discord.Interaction | None = None
    """The interaction whose answer is a refusal that the next board makes out of date."""
    draft: tuple[str, dict[str, str]] | None = None
    """A refused form's id and text, so that it need not be typed again."""
    language: str | None = None
    """Their language setting: empty to follow Discord's, and None until it has been read."""
    shared: frozenset[int] = frozenset()


def usable(interaction: discord.Interaction | None) -> discord.Interaction | None:
    """Gives None once its token has expired, since Discord bans an address for using such."""
    return None if interaction is None or interaction.is_expired() else interaction


class SessionCache:
    def __init__(self) -> None:
        self._sessions: TTLCache[int, Session] = TTLCache(MAX_SESSIONS, TOKEN_LIFE)

    def of(self, user_id: int) -> Session:
        session = self._sessions[user_id] = self._sessions.get(user_id) or Session()
        return session

    def showing(self, game_ids: Container[int]) -> list[tuple[int, ShownBoard]]:
        """Lists the players whose boards show one of those games, each with that board."""
        boards = ((user_id, session.board) for user_id, session in self._sessions.items())
        return [(user, board) for user, board in boards if board and board.game_id in game_ids]

    def forget(self, user_id: int) -> None:
        self._sessions.pop(user_id, None)
