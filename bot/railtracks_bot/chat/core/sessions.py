"""What is remembered of a player between taps. Only comforts: a restart may lose all of it."""

from dataclasses import dataclass

import discord
from cachetools import TTLCache

TOKEN_LIFE = 14 * 60
"""Seconds for which a private message can be edited or deleted, less a margin."""
MAX_SESSIONS = 10_000


@dataclass(slots=True)
class Session:
    board: discord.Interaction | None = None
    """The interaction whose answer is the player's latest board."""
    game_id: int = 0
    version: int = 0
    """With `game_id`, what that board shows."""
    warning: discord.Interaction | None = None
    """The interaction whose answer is a refusal that the next board makes out of date."""
    draft: tuple[str, dict[str, str]] | None = None
    """A refused form's id and text, so that it need not be typed again."""
    language: str | None = None
    """Their language setting: empty to follow Discord's, and None until it has been read."""
    shared: frozenset[int] = frozenset()


def usable(interaction: discord.Interaction | None) -> discord.Interaction | None:
    """Discord bans an address for too many requests with tokens that have run out."""
    return None if interaction is None or interaction.is_expired() else interaction


class SessionCache:
    def __init__(self) -> None:
        self._sessions: TTLCache[int, Session] = TTLCache(MAX_SESSIONS, TOKEN_LIFE)

    def of(self, user_id: int) -> Session:
        session = self._sessions[user_id] = self._sessions.get(user_id) or Session()
        return session

    def behind(self, versions: dict[int, int]) -> list[int]:
        """The players whose boards are older than those versions of those games."""
        sessions = self._sessions.items() if versions else ()
        return [user for user, s in sessions if s.board and versions.get(s.game_id, 0) > s.version]

    def forget(self, user_id: int) -> None:
        self._sessions.pop(user_id, None)
