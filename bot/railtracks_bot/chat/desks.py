"""What is remembered of a player between taps. Only comforts: a restart may lose all of it."""

import time
from collections import OrderedDict
from dataclasses import dataclass, field

import discord

TOKEN_LIFE = 14 * 60
"""Seconds for which a private message can be deleted, less a margin."""
MAX_DESKS = 10_000


@dataclass(slots=True)
class Desk:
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


class Desks:
    def __init__(self) -> None:
        self._desks: OrderedDict[int, Desk] = OrderedDict()

    def of(self, user_id: int) -> Desk:
        now, desks = time.monotonic(), self._desks
        while desks and (
            len(desks) >= MAX_DESKS or now - next(iter(desks.values())).used_at > TOKEN_LIFE
        ):
            desks.popitem(last=False)
        desk = desks.setdefault(user_id, Desk())
        desk.used_at = now
        desks.move_to_end(user_id)
        return desk

    def forget(self, user_id: int) -> None:
        self._desks.pop(user_id, None)
