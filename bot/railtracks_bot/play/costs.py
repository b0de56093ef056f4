"""How much one person may ask for, in chat and in the browser together.

Each request has a cost, counted in ordinary moves. A person can spend `BURST` at once, and earns
`PER_SECOND` back. That is twice as fast as quick fingers tap, and holds a script to about a tenth
of what the process can serve.
"""

import time

from cachetools import LRUCache

from railtracks_engine.messages import tr

from .errors import BusyError

PER_SECOND = 10
BURST = 200

SUGGESTING_COST = 2
HINT_COST = 5
LISTING_COST = 10
SOLVING_COST = 20
WALKTHROUGH_COST = 60
MAKING_COST = 100

HINTING = frozenset({"hint", "hint-step", "loose-end", "go-back"})
"""The actions that work out a hint."""
CELLS_PER_MOVE = 10
CHARACTERS_PER_MOVE = 20

_REMEMBERED = 20_000

Payer = int | str
"""A player's id, or a guest's address."""


def extra_cost(action: str, *, cells: int = 0, characters: int = 0) -> int:
    """What an action costs beyond the one move that every request is charged."""
    hinting = HINT_COST - 1 if action in HINTING else 0
    length = cells // CELLS_PER_MOVE + characters // CHARACTERS_PER_MOVE
    # The cap keeps an overlong move affordable, so that its refusal can name the length limit.
    return hinting + min(length, MAKING_COST)


class TooFastError(BusyError):
    def __init__(self) -> None:
        super().__init__(tr("That is too many requests at once. Wait a moment."))


class Throttle:
    """A token bucket for each payer."""

    def __init__(self, per_second: float = PER_SECOND, burst: float = BURST) -> None:
        self._per_second, self._burst = per_second, burst
        self._paid_until: LRUCache[Payer, float] = LRUCache(_REMEMBERED)

    def charge(self, payer: Payer, cost: float) -> None:
        now = time.monotonic()
        owed = max(self._paid_until.get(payer, now) - now, 0) * self._per_second
        if owed + cost > self._burst:
            raise TooFastError
        self.owe(payer, cost)

    def owe(self, payer: Payer, cost: float) -> None:
        """Charges for work that has been done already, and so cannot be refused."""
        now = time.monotonic()
        since = max(self._paid_until.get(payer, now), now)
        self._paid_until[payer] = since + cost / self._per_second
