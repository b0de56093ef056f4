"""Signing in by a link, as the page does."""

import secrets

import aiohttp

from railtracks_bot.web.sessions import SESSION_LIFE, BrowserSession, expiry_after, pass_for
from railtracks_bot.web.sign_in import new_session_id, store_session


async def sign_in(link, browser=None, http=aiohttp):
    """The status and body of the answer. Without `browser`, it is one that is new."""
    site, _, secret = link.partition("#link=")
    asked = {"link": secret, "browser": browser or secrets.token_hex(16)}
    async with http.request("POST", f"{site}api/sign-in", json=asked) as answer:
        return answer.status, await answer.json()


async def pass_from(link, http=aiohttp):
    status, answer = await sign_in(link, "thetestsownbrowser", http)
    assert status == 200, answer
    return answer["pass"]


async def bearing(link):
    """The headers of a request by the link's player."""
    return {"Authorization": f"Bearer {await pass_from(link)}"}


async def stored_pass(play, visitor, game_id):
    """Opens a session without a web server."""
    expires = expiry_after(play.clock(), SESSION_LIFE)
    who = (visitor.user_id, visitor.server_id, visitor.name)
    session = BrowserSession(new_session_id(), *who, "en", game_id, expires)
    async with play.database.write_once() as db:
        await store_session(db, session)
    return pass_for(play, session)
