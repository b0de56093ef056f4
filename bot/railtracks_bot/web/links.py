"""Who a player is: a signed pass, which a link carries and the page shows with each request."""

import hmac
from dataclasses import dataclass
from datetime import timedelta

from aiohttp import web

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_engine.messages import joined, tr

LIFE = timedelta(hours=6)

_AGAIN = tr("Open the game in Discord and press Open board again.")


class BadLinkError(RefusedError):
    """Altered, expired, made by another installation, or asked for more than it gives."""


@dataclass(frozen=True)
class Holder:
    visitor: Visitor
    game_id: int
    """The game that opens first."""
    language: str


def pass_for(play: Play, visitor: Visitor, game_id: int, language: str = "en") -> str:
    expires = int((play.clock() + LIFE).timestamp())
    claim = f"{visitor.user_id}-{visitor.server_id}-{game_id}-{expires}-{language}"
    return f"{claim}-{play.keys.sign('player-link', claim)[:32]}"


def read_pass(play: Play, text: str) -> Holder:
    claim, _, signature = text.rpartition("-")
    expected = play.keys.sign("player-link", claim)[:32]
    if not (text.isascii() and hmac.compare_digest(signature, expected)):
        raise BadLinkError(joined(" ", tr("This link is not valid."), _AGAIN))
    parts = claim.split("-", 4)
    user_id, server_id, target, expires = map(int, parts[:4])
    if play.clock().timestamp() >= expires:
        raise BadLinkError(joined(" ", tr("This link has expired; your game is saved."), _AGAIN))
    return Holder(Visitor(user_id, server_id), target, parts[4])


def holder_of(play: Play, request: web.Request) -> Holder:
    return read_pass(play, request.headers.get("Authorization", "").removeprefix("Bearer "))
