"""Signed links. Each lets one player play one puzzle, for a while."""

import hmac
from datetime import timedelta

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor

LIFE = timedelta(hours=6)

_AGAIN = "Open the game in Discord and press Open board again."


class BadLinkError(RefusedError):
    """Altered, expired, or made by another installation."""


def _signature(play: Play, claim: str) -> str:
    return play.keys.sign("link", claim)[:32]


def pass_for(play: Play, visitor: Visitor, puzzle_id: int) -> str:
    expires = int((play.clock() + LIFE).timestamp())
    claim = f"{visitor.user_id}-{visitor.server_id}-{puzzle_id}-{expires}"
    return f"{claim}-{_signature(play, claim)}"


def holder_of(play: Play, text: str) -> tuple[Visitor, int]:
    """The player, and the id of the puzzle."""
    claim, _, signature = text.rpartition("-")
    if not (text.isascii() and hmac.compare_digest(signature, _signature(play, claim))):
        raise BadLinkError(f"This link is not valid. {_AGAIN}")
    user_id, server_id, puzzle_id, expires = map(int, claim.split("-"))
    if play.clock().timestamp() >= expires:
        raise BadLinkError(f"This link has expired; your game is saved. {_AGAIN}")
    return Visitor(user_id, server_id), puzzle_id
