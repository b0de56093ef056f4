"""The browsers that are signed in as a player."""

from collections.abc import Collection
from datetime import datetime

import sqlalchemy as sa

from .database import Connection
from .members import is_listed
from .rows import add_if_missing
from .tables.members import browser_sessions

_BROWSER_OF = sa.select(browser_sessions.c.browser).where(
    browser_sessions.c.id == sa.bindparam("session")
)


async def add(
    db: Connection, session_id: str, user_id: int, browser: str, expires_at: datetime
) -> None:
    """Does nothing if the session is open already."""
    row = {"user_id": user_id, "browser": browser, "expires_at": expires_at}
    await add_if_missing(db, browser_sessions, id=session_id, **row)


async def browser_of(db: Connection, session_id: str) -> str | None:
    """The hash of the browser that opened the session, or None if it is not open."""
    browser: str | None = await db.scalar(_BROWSER_OF, {"session": session_id})
    return browser


async def listed_among(db: Connection, server_id: int, session_ids: Collection[str]) -> set[str]:
    """Those of the sessions that are open, and whose players may be named in that server."""
    query = sa.select(browser_sessions.c.id).where(
        browser_sessions.c.id.in_(session_ids), is_listed(server_id, browser_sessions.c.user_id)
    )
    return set(await db.scalars(query))


async def drop_expired(db: Connection, now: datetime) -> None:
    await db.execute(browser_sessions.delete().where(browser_sessions.c.expires_at <= now))
