"""The link behind Open board, and trading it for a pass.

Every board in chat carries a new link, so making one only signs a few values and stores nothing.
The page sends the link here with a random key that its browser keeps. The first browser to do so
opens the session that the link names. That browser may use the link again, and no other can.
"""

import secrets
from dataclasses import astuple
from datetime import UTC, datetime, timedelta

from aiohttp import web
from pydantic import BaseModel, Field

from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.store import browser_sessions, choices, players
from railtracks_bot.store.database import Connection
from railtracks_engine.messages import joined, tr

from .sessions import (
    GET_A_LINK,
    SESSION_LIFE,
    BrowserSession,
    SignInError,
    expiry_after,
    pass_for,
    unsigned,
)

LINK_LIFE = timedelta(hours=6)

_NAME_LENGTH = 32
"""Discord's limit. It keeps a link well within the 512 characters that a button can hold."""


class _SignInRequest(BaseModel):
    link: str = Field(max_length=512)
    browser: str = Field(pattern=r"^[A-Za-z0-9]{16,64}$")


def link_to(
    play: Play, site: str, visitor: Visitor, game_id: int, language: str, channel_id: int
) -> str:
    """The secret comes after the #, so it is in no request line, proxy's log or referrer."""
    name = (visitor.name or "")[:_NAME_LENGTH]
    now = play.clock()
    session = BrowserSession(
        id=new_session_id(),
        user_id=visitor.user_id,
        server_id=visitor.server_id,
        name=name,
        language=language,
        game_id=game_id,
        expires=expiry_after(now, SESSION_LIFE),
        channel_id=channel_id,
    )
    return f"{site}/#link={play.keys.link_serializer().dumps([astuple(session), now.timestamp()])}"


def new_session_id() -> str:
    return secrets.token_urlsafe(12)


async def sign_in(play: Play, request: web.Request) -> web.Response:
    asked = _SignInRequest.model_validate_json(await request.read())
    fields, made = unsigned(play.keys.link_serializer(), asked.link)
    session, made_at = BrowserSession(*fields), datetime.fromtimestamp(made, UTC)
    if play.clock() >= made_at + LINK_LIFE:
        raise session.ended()
    # Hashed with the session's id, so that the table cannot show two players to share a browser.
    browser = play.keys.sign("browser", session.id, asked.browser)
    async with play.database.write() as db:
        await players.lock(db, session.user_id)
        # `forget` deletes the record of which links were used, so it ends the unused ones too.
        forgotten = await choices.find(db, play.keys.of_forget(session.user_id))
        if forgotten and forgotten.at >= made_at:
            raise session.ended()
        await store_session(db, session, browser)
        if await browser_sessions.browser_of(db, session.id) != browser:
            used = tr("This link has been opened in another browser, and works only there.")
            raise SignInError(joined(" ", used, GET_A_LINK))
    return web.json_response(signed_in(play, session) | {"game": session.game_id})


async def store_session(db: Connection, session: BrowserSession, browser: str = "") -> None:
    expires_at = datetime.fromtimestamp(session.expires, UTC)
    await browser_sessions.add(db, session.id, session.user_id, browser, expires_at)


def signed_in(play: Play, session: BrowserSession) -> dict[str, object]:
    """What the page keeps. `player` is no secret, and is the same for all their links."""
    player = play.keys.sign("player", session.user_id, session.server_id)[:12]
    return {"player": player, "name": session.name, "pass": pass_for(play, session)}
