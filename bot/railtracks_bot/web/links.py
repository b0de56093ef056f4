"""Who a player is: a signed pass, which a link carries and the page shows with each request."""

import hmac
from dataclasses import dataclass
from datetime import timedelta

from aiohttp import web

from railtracks_bot.play import released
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
    target: int
    """The id of the game that opens first or, with `one_game`, of its puzzle."""
    language: str | None = None
    one_game: bool = False
    """The first release promised that a link opens one game, so its links still do."""

    async def game_id(self, play: Play, wanted: int | None = None) -> int:
        if wanted is not None:
            self.check_may_choose()
            return wanted
        if self.one_game:
            return await released.game_of_puzzle(play.database, self.visitor.user_id, self.target)
        return self.target

    def check_may_choose(self) -> None:
        if self.one_game:
            raise BadLinkError(joined(" ", tr("This link opens only its own game."), _AGAIN))


def pass_for(play: Play, visitor: Visitor, game_id: int, language: str = "en") -> str:
    expires = int((play.clock() + LIFE).timestamp())
    claim = f"{visitor.user_id}-{visitor.server_id}-{game_id}-{expires}-{language}"
    return f"{claim}-{play.keys.sign('player-link', claim)[:32]}"


def read_pass(play: Play, text: str) -> Holder:
    claim, _, signature = text.rpartition("-")

    def signed_for(purpose: str) -> bool:
        return text.isascii() and hmac.compare_digest(
            signature, play.keys.sign(purpose, claim)[:32]
        )

    one_game = not signed_for("player-link")
    if one_game and not signed_for("link"):
        raise BadLinkError(joined(" ", tr("This link is not valid."), _AGAIN))
    parts = claim.split("-", 4)
    user_id, server_id, target, expires = map(int, parts[:4])
    if play.clock().timestamp() >= expires:
        raise BadLinkError(joined(" ", tr("This link has expired; your game is saved."), _AGAIN))
    return Holder(Visitor(user_id, server_id), target, None if one_game else parts[4], one_game)


def holder_of(play: Play, request: web.Request) -> Holder:
    return read_pass(play, request.headers.get("Authorization", "").removeprefix("Bearer "))
