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

from railtracks_bot.chat.catalogue import ROUTES
from railtracks_bot.config import Config
from railtracks_bot.play.games.railz import RAILZ
from railtracks_bot.play.games.tracks import hint_on_show
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.scoring.standings import Period
from railtracks_bot.web.server import serving
from tests.bot.fakes import act, finish, last_game
from tests.samples import cells

DATA = Path(__file__).parents[1] / "data"
ANN = Visitor(2**62, 10)
"""In the dumps she has solved puzzle 1, is playing 2 and the deal 3, and has pasted a 12×12, 4."""


async def load_dump(name, place):
    """The database as the release that wrote the dump would have left it."""
    script = (DATA / f"database-{name}.sql").read_text("utf-8")
    with closing(sqlite3.connect(":memory:" if "://" in place else place)) as dump:
        dump.executescript(script)
        if "://" in place:
            engine = create_async_engine(place.replace("://", "+asyncpg://"))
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
async def socket_server_place(place):
    await load_dump("0001-more", place)
    return place


async def test_the_first_releases_database_opens_whole(place, clock):
    await load_dump("0001", place)
    async with Play.open(place, clock) as play:
        game = await last_game(play, ANN)
        assert sorted(map(str, game.state.board.joins)) == ["F4–F5", "F4–G4", "G4–G5"]
        assert (game.state.board.empty, (await hint_on_show(game)).tier) == (set(cells("A1")), 3)
        assert (await act(play, ANN, "redo")).state.board.dots == {*cells("B2")}
        assert (await last_game(play, ANN, RAILZ)).state.moves == cells("A1 C1 D1")
        assert (await play.setups.of(10)).channels["expert"] == 11
        assert await play.players.place_of(Visitor(ANN.user_id)) == 10
        await finish(play, ANN)
        (row,) = (await play.standings.leaderboard(10, Period.ALL, clock().date())).rows
        assert (row.name, row.points) == ("Ann ✨", 100 + 255)
        assert (await play.streaks.of_player(ANN.user_id)).current == 1


async def test_the_second_releases_database_opens_whole(place, clock):
    await load_dump("0002", place)
    ann = Visitor(10, 10)
    async with Play.open(place, clock) as play:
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


def test_every_route_of_the_second_release_takes_the_arguments_that_it_did():
    for name, count in json.loads((DATA / "routes-0002.json").read_text()).items():
        assert inspect.signature(ROUTES[name]).bind(None, *[""] * count)


async def test_why_old_posts_failed_is_still_known(socket_server):
    posts = await socket_server.play.setups.latest_posts(20)
    assert [post.problem for post in reversed(posts)] == [
        "lacking send_messages attach_files",
        "answered 503",
        "refused 50035",
        "no-thread-permission",
    ]


async def test_an_old_link_and_guests_saved_games_still_open(socket_server):
    old, config = (
        json.loads((DATA / "browser-0001.json").read_text()),
        Config(web_port=0),
    )
    async with (
        serving(socket_server.play, config, guests=True) as site,
        aiohttp.ClientSession(site.url) as http,
    ):
        ask = {"deed": {"do": "redo"}, "tab": "a", "number": 0}
        answer = await http.post(
            "/api/game", json=ask, headers={"Authorization": f"Bearer {old['pass']}"}
        )
        game = await answer.json()
        assert (game["title"], game["dots"], game["hints"]) == ("Hard #359", ["B2"], 3)

        async def guest(level, **more):
            ask = {"level": level, "day": "2026-12-25", "saved": old["guest"][level]} | more
            return await (await http.post("/api/guest", json=ask)).json()

        game = await guest("easy")
        assert {cell for join in game["joins"] for cell in join.split("-")} <= {*old["guest_line"]}
        assert game["joins"] and game["hints"] == game["hint"]["tier"] == 1
        assert (await guest("easy", saved=game["saved"], deed={"do": "undo"}))["joins"] == []
        assert (await guest("railz"))["turn"] == 1


# In the order pressed: an id, what is picked or typed in it, and words that its answer must hold.
CONTROLS = [
    ("board:2", None, "Hard #359** · at F5"),
    ("pad:2:redo", None, "Redone."),
    ("pad:2:undo", None, "Undone."),
    ("pad:2:pen", None, "Pen up"),
    ("pad:2:up", None, "at F4"),
    ("pad:2:left", None, "at E4"),
    ("pad:2:down", None, "at E5"),
    ("pad:2:right", None, "at F5"),
    ("switch:text_board:1:2", None, "Text board: on"),
    ("go:2:0:0", "A3", "at A3"),
    ("pad:2:cross", None, "A3 x"),
    ("pad:2:dot", None, "A3 o"),
    ("pad:2:clear", None, "A3 blank"),
    ("pad:2:hint", None, "💡"),
    ("more:2:0", "give-up", "Give up Hard #359?"),
    ("type:2", None, "Type moves"),
    ("typed:2", "x G7", "at G7"),
    ("pad:2:restart", None, "Cleared."),
    ("pad:2:give-up", None, "Hard #359: the solution"),
    ("go-line:4:row:0", "11", "12"),
    ("go-line:4:column:1", "11", "at L12"),
    ("steps:1:1", None, "Step 1 of"),
    ("steps:1:2:next", None, "Step 2 of"),
    ("share:tracks:1", None, "Shared."),
    ("theme:2", "dark", "Back to the board"),
    ("theme:", "light", "Settings"),
    ("switch:wasd:1:", None, "WASD: on"),
    ("railz-board:3", None, "tile 4 of 72"),
    ("railz-place:3:3:0", "A2", "tile 5 of 72"),
    ("railz-rules:3", None, "Back to the board"),
    ("railz-play", None, "Railz! #359"),
    ("railz-play:2026-12-24", None, "Railz! #358"),
    ("railz-practice", None, "Railz! practice"),
    ("day:2026-12-25:", None, "Rail Tracks #359"),
    ("day:2026-12-25:easy", None, "Solved! Easy #359"),
    ("play:2026-12-25:medium", None, "Medium #359"),
    ("post:2026-12-25:medium", None, "Medium #359"),
    ("post:2026-12-25:railz", None, "Railz! #359"),
    ("practice:easy", None, "Easy practice"),
    ("today", None, "Rail Tracks #359"),
    ("lessons", None, "Lessons"),
    ("lesson:rules", None, "Lesson: The rules"),
    ("ranks:week:easy:2", None, "Easy · This week"),
    ("ranks-level:week", "hard", "Hard · This week"),
    ("ranks-period:easy", "month", "Easy · This month"),
    ("admin-no-ping", None, "No more pings"),
    ("keep", None, "Nothing was deleted"),
    ("forget", None, "has been deleted"),
    ("board:2", None, "That game is gone"),
]


async def test_every_control_ever_sent_still_does_what_it_did(socket_server):
    _, admin = await socket_server.server()
    ann = replace(admin, user=replace(admin.user, id=ANN.user_id))
    for custom_id, value, expected in CONTROLS:
        answer = await use_control(socket_server, ann, custom_id, value)
        if answer.modal:
            assert expected == answer.modal["title"]
            continue
        said = " ".join([answer.message.text, *answer.message.labels])
        if expected.startswith("A3 "):
            board = (await last_game(socket_server.play, ANN)).state.board
            (cell,) = cells("A3")
            said = f"A3 {'x' if cell in board.empty else 'o' if cell in board.dots else 'blank'}"
        assert expected in said, custom_id


async def use_control(socket_server, player, custom_id, value):
    if not custom_id.startswith("typed"):
        return await socket_server.press_id(player, custom_id, value)
    opened = await socket_server.press_id(player, custom_id.replace("typed", "type"))
    opened.modal["custom_id"] = custom_id
    return await player.submit(opened, value, "")
