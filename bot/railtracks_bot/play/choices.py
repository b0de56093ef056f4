"""What `forget`, Hide me and `remove` do to the database, when chosen and after a restore.

Each function works inside its caller's transaction. Whoever records a choice must copy it to the
journal once that has committed.
"""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, datetime

from railtracks_bot.store import choices, members, personal, players, public_messages, ratings
from railtracks_bot.store.choices import Choice
from railtracks_bot.store.database import Connection
from railtracks_engine.messages import tr

from .dailies import SCHEDULED
from .errors import RefusedError
from .keys import Keys
from .schedule.days import DAY, closes_at
from .schedule.public import refresh_names


async def record_forget(db: Connection, keys: Keys, user_id: int, now: datetime) -> list[Choice]:
    """Hide me is a setting, so it goes with the rest. An admin's removal stays in force."""
    await _erase(db, keys, user_id, now)
    made = [await choices.record(db, keys.of_forget(user_id), now, in_force=True)]
    if await choices.is_in_force(db, hiding := keys.of_hiding(user_id)):
        made.append(await choices.record(db, hiding, now, in_force=False))
    return made


async def record_hiding(
    db: Connection, keys: Keys, user_id: int, now: datetime, *, hidden: bool
) -> Choice:
    await _set_hidden(db, user_id, now, hidden=hidden)
    return await choices.record(db, keys.of_hiding(user_id), now, in_force=hidden)


async def record_removal(
    db: Connection, keys: Keys, server_id: int, user_id: int, now: datetime, *, removed: bool
) -> Choice | None:
    """None if it was so already. It works for a removed member who has since been forgotten."""
    digest = keys.of_removal(server_id, user_id)
    if await choices.is_in_force(db, digest) == removed:
        return None
    if await members.member(db, server_id, user_id):
        await _set_removed(db, server_id, user_id, now, removed=removed)
    elif removed:
        raise RefusedError(tr("That member has not played in this server."))
    return await choices.record(db, digest, now, in_force=removed, server_id=server_id)


async def apply_to_newcomer(
    db: Connection, keys: Keys, server_id: int, user_id: int, now: datetime
) -> None:
    """A new member may be one whose rows were lost to `forget` or to a restore."""
    if await choices.is_in_force(db, keys.of_hiding(user_id)):
        await _set_hidden(db, user_id, now, hidden=True)
    if await choices.is_in_force(db, keys.of_removal(server_id, user_id)):
        await _set_removed(db, server_id, user_id, now, removed=True)


async def catch_up(db: Connection, keys: Keys, journalled: Iterable[Choice], now: datetime) -> int:
    """Applies the journal's choices that are newer than the database, and gives their number.

    A hash cannot be turned back into an id, so each stored player is hashed and looked up.
    """
    before = set(await choices.every(db))
    await choices.put(db, journalled)
    missed = {each.digest: each.in_force for each in await choices.every(db) if each not in before}
    if not missed:
        return 0
    for user_id in await personal.everyone(db):
        if keys.of_forget(user_id) in missed:
            await _erase(db, keys, user_id, now)
        elif (hidden := missed.get(keys.of_hiding(user_id))) is not None:
            await _set_hidden(db, user_id, now, hidden=hidden)
    for server_id, user_id in await members.everyone(db):
        if (removed := missed.get(keys.of_removal(server_id, user_id))) is not None:
            await _set_removed(db, server_id, user_id, now, removed=removed)
    return len(missed)


async def _erase(db: Connection, keys: Keys, user_id: int, now: datetime) -> None:
    """Leaves a keyed hash of each try that could still score, so that there is no second."""
    spent = {
        keys.of_try(user_id, game.puzzle_id): until
        for game in await personal.first_tries(db, user_id)
        if (until := _closing_of(game.level, game.day) if game.day else game.closes_at)
        and until > now
    }
    await refresh_names(db, list(await members.memberships(db, user_id)), now)
    await public_messages.withdraw_cards(db, user_id, now)
    await personal.erase(db, user_id, spent)


def _closing_of(name: str, day: date) -> datetime:
    return closes_at(day + (SCHEDULED[name].cadence - 1) * DAY)


async def _set_hidden(db: Connection, user_id: int, now: datetime, *, hidden: bool) -> None:
    chosen = replace(await players.settings(db, user_id), hidden=hidden)
    await players.save_settings(db, user_id, chosen)
    await refresh_names(db, list(await members.memberships(db, user_id)), now)


async def _set_removed(
    db: Connection, server_id: int, user_id: int, now: datetime, *, removed: bool
) -> None:
    await members.set_removed(db, server_id, user_id, removed)
    await ratings.unrate_since_first_race(db, server_id, user_id)
    await refresh_names(db, [server_id], now)
