"""Who a browser plays as.

A link or an Activity login opens a session, and the browser is given a signed pass that names it.
The page shows the pass with each request. A session is a row of the player's data, so `forget`
ends it with the rest. sign_in.py explains links.
"""

from dataclasses import astuple, dataclass
from datetime import datetime, timedelta
from typing import Any

from aiohttp import web
from itsdangerous import BadData, URLSafeSerializer

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.store import browser_sessions
from railtracks_engine.messages import joined, tr

SESSION_LIFE = timedelta(hours=24)
"""Long enough for moves made offline one evening to be sent the next morning."""

GET_A_LINK = tr("For a new link, type /railtracks today in Discord and press Open board.")


class SignInError(RefusedError):
    """The link or pass is altered, has ended, or was made by another installation."""


@dataclass(frozen=True)
class BrowserSession:
    id: str
    user_id: int
    server_id: int
    name: str
    language: str
    game_id: int
    """The game that the link was made for, or 0 in the Activity."""
    expires: int
    """Seconds since 1970."""
    channel_id: int = 0
    """Where the link was asked for or the Activity is open, if that is known."""
    instance_id: str = ""
    """Discord's id for one opening of the Activity, which everyone in it shares."""

    @property
    def visitor(self) -> Visitor:
        """Has no name, because only Discord can say that a player has visited a server."""
        return Visitor(self.user_id, self.server_id)

    def ended(self) -> SignInError:
        if self.instance_id:
            return SignInError(tr("Your login has ended. Open the Activity again."))
        return SignInError(joined(" ", tr("This link has expired."), GET_A_LINK))


def expiry_after(now: datetime, life: timedelta) -> int:
    return int((now + life).timestamp())


def pass_for(play: Play, session: BrowserSession) -> str:
    return play.keys.serializer("pass").dumps(astuple(session))


def pass_in(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def unsigned(serializer: URLSafeSerializer, text: str) -> Any:
    try:
        return serializer.loads(text.encode(errors="replace"))
    except BadData:
        raise SignInError(joined(" ", tr("This link is not valid."), GET_A_LINK)) from None


def read_pass(play: Play, text: str) -> BrowserSession:
    """Checks only the signature and the time. To act for the player, use `check_pass`."""
    session = BrowserSession(*unsigned(play.keys.serializer("pass"), text))
    if play.clock().timestamp() >= session.expires:
        raise session.ended()
    return session


async def check_pass(play: Play, text: str) -> BrowserSession:
    """The session that the pass names, unless it has expired or its player has been forgotten."""
    session = read_pass(play, text)
    async with play.database.read() as db:
        if await browser_sessions.browser_of(db, session.id) is None:
            raise session.ended()
    return session


async def session_of(play: Play, request: web.Request) -> BrowserSession:
    return await check_pass(play, pass_in(request))
