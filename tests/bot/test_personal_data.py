"""Hide me, `remove`, `export` and `forget` reach every table and everything that names a member.

A new table that holds a player's id fails these tests until `a_busy_member` gives it a row.
"""

import pytest
import sqlalchemy as sa

from railtracks_bot.play.players import Visitor
from railtracks_bot.store import players
from railtracks_bot.store.tables import metadata
from tests.bot.fakes import finish, last_game, seeded_puzzle, typed
from tests.bot.leagues import credit, start_league
from tests.bot.test_privacy import dump
from tests.bot.test_reminders import ask as ask_for_a_reminder
from tests.passes import stored_pass

NAME = "Zenobia"
NOT_A_PLAYERS_ID = {
    *("server_id", "home_id", "opened_in", "channel_id", "message_id", "role_id"),
    *("champion_role_id", "games.played_ms", "outbox.subject", "game_events.id"),
}
EXPORTED_AS = {"game_players": "games", "races": "races_opened"}


def player_columns():
    """Whatever is wide enough for a Discord id is taken for a player's, unless it is listed."""
    return [
        column
        for table in metadata.tables.values()
        for column in table.c
        if isinstance(column.type, sa.BigInteger)
        and NOT_A_PLAYERS_ID.isdisjoint({column.name, str(column)})
    ]


@pytest.fixture
def socket_server_database(database_url):
    return database_url


async def a_busy_member(server):
    """She has used every feature. Gives her, the admin, and another member."""
    play = server.play
    server.clock.set("2026-12-27T12:00Z")  # a Sunday
    guild, admin = await server.server(time="0")
    her, bo = (server.discord.player(guild.channel, name) for name in (NAME, "Bo"))
    visitors = [Visitor(each.id, guild.id, each.user.name) for each in (her, bo)]
    guild.allow(manage_roles=True)
    await play.setups.set_up(guild.id, guild.channel.id, champion_role_id=guild.add_role("Top").id)
    everyone = await start_league(play, guild.id, 16, her, bo)
    await credit(play, guild.id, server.clock().date(), dict.fromkeys(everyone, 1))
    await server.solve(her, "hard")
    await finish(play, visitors[0], (await play.opener.daily(visitors[0], "express")).id)
    await server.tick(days=1)

    await her.press(await server.solve(her), "Share")
    await her.command("railtracks race", level="easy")
    await play.race_events.schedule(guild.id, guild.channel.id, "Cup", "easy", 2)
    await server.tick()
    await play.races.sprint(guild.id, await play.days.today(guild.id))
    for race in await play.races.open_in(guild.id):
        for seconds, visitor in enumerate(visitors, 1):
            game = await play.races.start(visitor, race.id)
            server.clock.advance(seconds=seconds)
            await finish(play, visitor, game.id)
    pasted = await play.opener.custom(visitors[0], seeded_puzzle("easy", 900)[0])
    await play.challenges.open(visitors[0], pasted.id, guild.channel.id)
    await her.command("railtracks together", size=6)
    await her.command("move", steps=typed((await last_game(play, her)).state.solution[:4]))
    await ask_for_a_reminder(her)
    await stored_pass(play, visitors[0], 0)
    await server.tick(minutes=15)
    await server.tick(minutes=1)
    return her, admin, bo


async def all_that_others_see(her, admin, bo):
    """As text, by where it is. A picture is represented by its description."""
    seen = {f"message {message.id}": message for message in her.channel.messages}
    for level in ("league", "races", "easy"):
        seen[level] = (await bo.command("leaderboard", level=level)).message
    for period in ("today", "week", "month", "all time"):
        seen[period] = (await bo.command("leaderboard", period=period)).message
    seen["report"] = (await admin.command("railtracks-admin report")).message
    seen["member"] = (await admin.command("railtracks-admin member", member=her)).message

    def written(message):
        files = (each.data.decode() for each in message.uploads if each.name.endswith(".csv"))
        return "\n".join((message.text, *message.alt_texts, *files))

    return {where: written(message) for where, message in seen.items()}


@pytest.mark.parametrize("how", ["hide", "remove", "forget"])
async def test_the_name_goes_from_all_that_others_see(socket_server, how):
    her, admin, bo = await a_busy_member(socket_server)
    before, roles = await all_that_others_see(her, admin, bo), her.channel.guild.member_roles
    assert [text for text in before.values() if NAME not in text] == [] and roles[her.id]
    (ticket,) = (
        where
        for where, text in before.items()
        if "Rail Tracks #" in text[:40] and NAME in text[:20]
    )
    match how:
        case "hide":
            await socket_server.play.players.choose(her.id, hidden=True)
        case "remove":
            await admin.command("railtracks-admin remove", member=her)
        case "forget":
            await her.press(await her.command("railtracks forget"), "Delete everything")
    await socket_server.heard()
    await socket_server.tick(seconds=3)
    after = await all_that_others_see(her, admin, bo)
    left = {where for where, text in after.items() if NAME in text or str(her.id) in text}
    assert left == {"hide": {ticket}, "remove": {ticket, "member"}, "forget": set()}[how]
    assert not roles[her.id]


async def test_every_table_with_a_players_id_is_exported_and_forgotten(socket_server):
    play, (her, _, _) = socket_server.play, await a_busy_member(socket_server)
    await socket_server.solve(her, "medium")  # The outbox now owes an edit of her ticket.
    async with play.database.write() as db:
        await players.excuse(db, her.channel.guild.id, [play.clock().date()], her.id)
        unused = [
            str(column)
            for column in player_columns()
            if not await db.scalar(sa.select(sa.exists().where(column == her.id)))
        ]
    assert unused == []

    export = await play.privacy.export(her.id)
    names = {EXPORTED_AS.get(column.table.name, column.table.name) for column in player_columns()}
    assert [name for name in names if not export.get(name)] == []

    await play.privacy.forget(her.id)
    await socket_server.heard()
    await socket_server.tick(seconds=3)
    left = {name: str(rows) for name, rows in (await dump(play)).items()}
    assert [name for name, rows in left.items() if str(her.id) in rows or NAME in rows] == []
