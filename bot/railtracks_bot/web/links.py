"""Signed links. Each lets one player play one game, for a while."""

import hmac
from datetime import timedelta

from railtracks_bot.play import released
from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_engine.messages import joined, tr

LIFE = timedelta(hours=6)

_AGAIN = tr("Open the game in Discord and press Open board again.")


class BadLinkError(RefusedError):
    """Altered, expired, or made by another installation."""


def pass_for(play: Play, visitor: Visitor, game_id: int) -> str:
    expires = int((play.clock() + LIFE).timestamp())
    claim = f"{visitor.user_id}-{visitor.server_id}-{game_id}-{expires}"
    return f"{claim}-{play.keys.sign('game-link', claim)[:32]}"


async def holder_of(play: Play, text: str) -> tuple[Visitor, int]:
    """The player, and the id of the game."""
    claim, _, signature = text.rpartition("-")

    def signed_for(purpose: str) -> bool:
        return text.isascii() and hmac.compare_digest(
            signature, play.keys.sign(purpose, claim)[:32]
        )

    names_a_game = signed_for("game-link")
    if not (names_a_game or signed_for("link")):
        raise BadLinkError(joined(" ", tr("This link is not valid."), _AGAIN))
    user_id, server_id, target, expires = map(int, claim.split("-"))
    if play.clock().timestamp() >= expires:
        raise BadLinkError(joined(" ", tr("This link has expired; your game is saved."), _AGAIN))
    if not names_a_game:
        target = await released.game_of_puzzle(play.database, user_id, target)
    return Visitor(user_id, server_id), target
