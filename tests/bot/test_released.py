"""What a release has stored or sent must work for ever. Add to these; never weaken them."""

import inspect
import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import aiohttp
import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config as AlembicConfig
from sqlalchemy.ext.asyncio import create_async_engine

from railtracks_bot.chat.routes import ROUTES
from railtracks_bot.config import Config
from railtracks_bot.play.games.railz import RAILZ
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.scoring.standings import Period
from railtracks_bot.web.server import serving
from tests.bot.fakes import act, finish, last_game
from tests.samples import cells

DATA = Path(__file__).parents[1] / "data"
ANN = Visitor(2**62, 10)
"""In the dumps she has solved puzzle 1, is playing 2 and the deal 3, and has pasted a 12×12, 4."""


async def load_dump(name, database_url):
    """The database as the release that wrote the dump would have left it."""
    script = (DATA / f"database-{name}.sql").read_text("utf-8")
    with closing(sqlite3.connect(":memory:" if "://" in database_url else database_url)) as dump:
        dump.executescript(script)
        if "://" in database_url:
            engine = create_async_engine(database_url.replace("://", "+asyncpg://"))
            async with engine.begin() as db:
                await db.run_sync(_copy, dump, name[:4])
            await engine.dispose()


def _copy(db, dump, revision):
    config = AlembicConfig(attributes={"connection": db})
    config.set_main_option("script_location", "railtracks_bot.store:migrations")
    command.upgrade(config, revision)
    source, tables = sa.create_engine("sqlite://", creator=lambda: dump), sa.MetaData()
    tables.reflect(source)
    with source.connect() as old:
        for table in tables.sorted_tables:
            rows = [dict(row) for row in old.execute(table.select()).mappings()]
            if rows and table.name != "alembic_version":
                db.execute(table.insert(), rows)
    for name in {"puzzles", "games", "races"} & tables.tables.keys():
        if "id" in tables.tables[name].c:
            db.execute(sa.text(f"SELECT setval('{name}_id_seq', (SELECT max(id) FROM {name}))"))


@pytest.fixture
async def socket_server_database(database_url):
    await load_dump("0001-more", database_url)
    return database_url


async def test_the_first_releases_database_opens_whole(database_url, clock):
    await load_dump("0001", database_url)
    async with Play.open(database_url, clock) as play:
        game = await last_game(play, ANN)
        assert sorted(map(str, game.state.board.joins)) == ["F4–F5", "F4–G4", "G4–G5"]
        assert (game.state.board.empty, game.state.hint_on_show().tier) == (set(cells("A1")), 3)
        assert (await act(play, ANN, "redo")).state.board.dots == {*cells("B2")}
        assert (await last_game(play, ANN, RAILZ)).state.moves == cells("A1 C1 D1")
        assert (await play.setups.of(10)).channels["expert"] == 11
        assert await play.players.server_of(Visitor(ANN.user_id)) == 10
        await finish(play, ANN)
        (row,) = (await play.standings.leaderboard(10, Period.ALL, clock().date())).rows
        assert (row.name, row.points) == ("Ann ✨", 100 + 255)
        assert (await play.streaks.of_player(ANN.user_id)).current == 1


async def test_the_second_releases_database_opens_whole(database_url, clock):
    await load_dump("0002", database_url)
    ann = Visitor(10, 10)
    async with Play.open(database_url, clock) as play:
        game = await act(play, ann, "redo")
        assert sorted(map(str, game.state.board.joins)) == ["F4–F5", "F4–G4", "G4–G5"]
        assert ([*map(str, game.state.board.walls)], game.row.hints) == (["A1–B1"], 1)
        railz = (await last_game(play, ann, RAILZ)).state
        assert (len(railz.moves), railz.rules) == (1, 2)
        ratings = await play.standings.leaderboard(10, Period.ALL, clock().date(), "races")
        assert [row.name for row in ratings.rows] == ["Ann", "Bo"]
        (shared,) = await play.shared.open_in(10)
        assert (await play.shared.join(Visitor(11, 10, "Bo"), shared.id)).player == 1
        assert await play.players.removed_in(10) == ({}, 1) and await play.reminders.of(10)


def test_every_public_route_of_the_second_release_takes_the_arguments_that_it_did():
    sent = {"race": 1, "rematch": 1, "sprint": 1, "join": 1, "saturday": 1, "post": 2, "day": 2}
    for name, count in sent.items():
        assert inspect.signature(ROUTES[name]).bind(None, *[""] * count)


async def test_why_old_posts_failed_is_still_known(socket_server):
    posts = await socket_server.play.setups.latest_posts(20)
    assert [post.problem for post in reversed(posts)] == [
        "lacking send_messages attach_files",
        "answered 503",
        "refused 50035",
        "no-thread-permission",
    ]


async def test_guests_saved_games_still_open(socket_server):
    old, config = (
        json.loads((DATA / "browser-0001.json").read_text()),
        Config(web_port=0),
    )
    async with (
        serving(socket_server.play, config, guests=True) as site,
        aiohttp.ClientSession(site.url) as http,
    ):

        async def guest(level, **more):
            ask = {"level": level, "day": "2026-12-25", "saved": old["guest"][level]} | more
            return await (await http.post("/api/guest/game", json=ask)).json()

        game = await guest("easy")
        assert {cell for join in game["joins"] for cell in join.split("-")} <= {*old["guest_line"]}
        assert game["joins"] and game["hints"] == game["hint"]["tier"] == 1
        assert (await guest("easy", saved=game["saved"], action={"do": "undo"}))["joins"] == []
        assert (await guest("railz"))["turn"] == 1


# The ids on public messages, and words that the answer to each must hold.
PUBLIC_CONTROLS = [
    ("railz-play", "Railz! #359"),
    ("railz-play:2026-12-24", "Railz! #358"),
    ("day:2026-12-25:", "Rail Tracks #359"),
    ("day:2026-12-25:easy", "Easy #359"),
    ("play:2026-12-25:medium", "Medium #359"),
    ("post:2026-12-25:medium", "Medium #359"),
    ("post:2026-12-25:railz", "Railz! #359"),
    ("today", "Rail Tracks #359"),
    ("sprint:2026-12-25", "closes"),
    ("wizard", "?"),
    ("reminder-stop", "No more reminders"),
]


async def test_every_public_control_ever_sent_still_does_what_it_did(socket_server):
    _, admin = await socket_server.server()
    ann = replace(admin, user=replace(admin.user, id=ANN.user_id))
    for custom_id, expected in PUBLIC_CONTROLS:
        assert expected in (await socket_server.press_id(ann, custom_id)).message.text, custom_id


@pytest.mark.parametrize("custom_id", ["pad:2:up", "goto-line:4:row:0:9", "nonsense"])
async def test_a_control_that_is_no_longer_known_offers_the_players_games(socket_server, custom_id):
    _, admin = await socket_server.server()
    ann = replace(admin, user=replace(admin.user, id=ANN.user_id))
    answer = (await socket_server.press_id(ann, custom_id)).message
    assert "Your unfinished games" in answer.text and "Hard #359" in answer.text
