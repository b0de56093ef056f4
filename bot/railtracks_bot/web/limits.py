"""How much one player, or else one address, may ask for."""

from contextlib import suppress

from aiohttp import web

from railtracks_bot.play.costs import Payer, TooFastError
from railtracks_bot.play.installation import Play
from railtracks_bot.play.queues import Queues

from .addresses import Proxies
from .sessions import SignInError, pass_in, read_pass

MAX_BODY = 32 * 1024
AT_ONCE = 3
"""Requests to the API that are served together, so that a slow one does not hold up the page."""
MOST_IN_HAND = 40
"""With those that wait their turn."""

ADDRESS_SHARE = 0.5
"""What an address pays of each cost. Guests share addresses, and their moves are never stored."""
FILE_COST = 0.1
SHARED_FILE_COST = 0.01
"""With the Activity on. A file is asked for without a pass, and a whole room has one address."""


class Allowances:
    def __init__(self, play: Play, proxies: Proxies) -> None:
        self._play, self._proxies = play, proxies
        self.queues = Queues(AT_ONCE, MOST_IN_HAND, TooFastError)

    def spend(self, request: web.Request, cost: float) -> None:
        if cost:  # Finding the payer checks a signature, which most moves can be spared.
            payer = self.payer(request)
            self._play.costs.charge(payer, cost * ADDRESS_SHARE if isinstance(payer, str) else cost)

    def payer(self, request: web.Request) -> Payer:
        """Many players may share an address, as all do in a Discord Activity."""
        if "Authorization" in request.headers:
            with suppress(SignInError):
                return read_pass(self._play, pass_in(request)).user_id
        return self._proxies.client_of(request)
