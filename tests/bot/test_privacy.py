"""Export and forget, on both databases."""

import asyncio
import json
import sqlite3

import pytest
import sqlalchemy as sa

from railtracks_bot.play import privacy
from railtracks_bot.play.errors import BusyError
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.scoring.standings import Period
from railtracks_bot.store import outbox
from railtracks_bot.store.servers import Shards
from railtracks_bot.store.tables import metadata
from tests.bot.fakes import SeededMaker, act, solve_daily, use_every_table
from tests.samples import BLANK

ANN, BO = Visitor(2**62 + 1, 10, "Someone Rare"), Visitor(2, 10, "Bo")


async def dump(play):
    async with play.database.read() as db:
        tables = metadata.tables.items()
        return {
            name: (await db.execute(sa.select(table).order_by(*table.primary_key))).all()
            for name, table in tables
        }


async def test_forget_leaves_only_a_hash_until_the_date_closes(play, clock):
    await solve_daily(play, ANN)
    await play.opener.daily(ANN, "railz")
    await play.opener.practice(ANN, "easy")
    await play.privacy.forget(ANN.user_id)
    left = await dump(play)
    assert len(left["spent_tries"]) == 2 and left["games"] == []
    assert str(ANN.user_id) not in str(left) and "Rare" not in str(left)
    assert not (await solve_daily(play, ANN)).row.ranked
    assert (await play.standings.leaderboard(10, Period.ALL, clock().date())).rows == ()
    clock.set("2026-12-27T13:59Z")
    await play.privacy.sweep()
    assert len((await dump(play))["spent_tries"]) == 2
    clock.advance(minutes=1)
    await play.privacy.sweep()
    assert (await dump(play))["spent_tries"] == []


async def test_a_pasted_puzzle_goes_with_the_last_who_played_it(play):
    for visitor in (ANN, BO):
        await play.opener.custom(visitor, BLANK)
    for visitor, left in ((ANN, 1), (BO, 0)):
        await play.privacy.forget(visitor.user_id)
        assert len((await dump(play))["puzzles"]) == left


async def test_forget_touches_nobody_else(play):
    await solve_daily(play, BO)
    before = await play.privacy.export(BO.user_id)
    await solve_daily(play, ANN)
    await play.privacy.forget(ANN.user_id)
    assert await play.privacy.export(BO.user_id) == before


async def test_an_export_is_whole_and_holds_no_answer_to_an_open_game(play):
    await solve_daily(play, ANN)
    await solve_daily(play, BO)
    await play.opener.daily(ANN, "hard")
    for _ in range(2):
        await act(play, ANN, "hint")
    await play.opener.daily(ANN, "railz")
    data = await play.privacy.export(ANN.user_id)
    summary = data.pop("summary")
    personal = {name for name, table in metadata.tables.items() if "user_id" in table.c}
    assert set(data) == personal - {"game_players"} | {"games", "races_opened", "role_holders"}
    assert {row["user_id"] for rows in data.values() for row in rows} == {ANN.user_id}
    easy, hard, railz = data["games"]
    assert "solution" in easy["puzzle"] and "solution" not in hard["puzzle"]
    assert not {"coaching", "asked"} & hard["state"].keys() and "tiles" not in railz["puzzle"]
    assert json.loads(json.dumps(summary)) == {
        "user": "4611686018427387905",
        "games_opened": 3,
        "games_finished": 1,
        "finished_by_level": {"easy": 1},
        "ranked_points": {"tracks": 100},
        "hints": 2,
        "streak": 1,
        "best_streak": 1,
        "servers": 1,
    }


async def test_an_export_keeps_its_released_keys_and_gives_ids_as_text_too(play):
    game = await solve_daily(play, ANN)
    await play.opener.daily(BO, "hard")
    data = await play.privacy.export(ANN.user_id)
    released = {
        "players": "user_id theme text_board wasd hidden last_tracks last_railz",
        "members": "server_id user_id name removed",
        "games": "user_id puzzle_id version state tickets started_at finished_at outcome points "
        "hints second_try ranked series level day puzzle",
        "scores": "server_id period level user_id points solved hints seconds finished_at",
    }
    for table, keys in released.items():
        assert set(keys.split()) <= data[table][0].keys()
        assert data[table][0]["user_id_text"] == "4611686018427387905"
    assert data["players"][0]["last_tracks"] == game.puzzle.id
    assert data["members"][0]["server_id_text"] == "10"


async def test_races_boards_and_removals_are_exported_and_forgotten(play, clock):
    await use_every_table(play, 10)
    ann, bo = Visitor(10, 10, "Ann"), Visitor(11, 10, "Bo")
    await play.races.open(bo, "hard")
    await play.races.start(ann, (await play.races.open(ann, "medium")).id)
    await act(play, ann, "give-up")
    data = await play.privacy.export(ann.user_id)
    assert all(data[name] for name in ("players", "members", "scores", "reminders", "ratings"))
    assert [race["level"] for race in data["races_opened"]] == ["easy", "medium"]
    shown = [(game["mode"], "solution" in game["puzzle"]) for game in data["games"]]
    assert shown == [("solo", True), ("race", True), ("shared", False), ("race", False)]
    before = await dump(play)
    await play.privacy.forget(ann.user_id)
    left = await dump(play)
    assert not any(
        rows for name, rows in (await play.privacy.export(ann.user_id)).items() if name != "summary"
    )
    assert [race.opener_id for race in left["races"]] == [None, bo.user_id, None]
    assert [(g.mode, g.owner_id) for g in left["games"] if g.owner_id != bo.user_id] == [
        ("shared", None)
    ]
    assert left["puzzles"] == before["puzzles"] and await play.players.removed_in(10) == ({}, 1)
    assert len(left["spent_tries"]) == len(before["spent_tries"]) + 2  # the daily and the open race


async def test_forget_has_posts_that_name_the_player_edited(play, clock):
    await play.setups.set_up(10, 11)
    await play.players.visit(ANN)
    await play.privacy.forget(ANN.user_id)
    async with play.database.read() as db:
        assert [each.item.kind for each in await outbox.due(db, Shards(), clock(), 9)] == ["post"]


async def test_the_summary_counts_only_ranked_points(play, clock):
    await solve_daily(play, ANN, day=clock().date().replace(day=1))
    summary = (await play.privacy.export(ANN.user_id))["summary"]
    assert (summary["games_finished"], summary["ranked_points"]) == (1, {"tracks": 0})


async def test_an_export_is_read_in_pages_and_its_player_plays_meanwhile(play, monkeypatch):
    ids = [(await play.opener.daily(ANN, name)).id for name in ("railz", "easy", "medium", "hard")]
    pages, under_way, go_on = [], asyncio.Event(), asyncio.Event()
    run = play.jobs.run

    async def held_up(function, *args):
        if function is privacy._exported_games:
            pages.append(len(args[0]))
            under_way.set()
            await go_on.wait()
        return await run(function, *args)

    monkeypatch.setattr(privacy, "_GAMES_AT_ONCE", 3)
    monkeypatch.setattr(play.jobs, "run", held_up)
    export = asyncio.create_task(play.privacy.export(ANN.user_id))
    async with asyncio.timeout(60):
        await under_way.wait()
        await act(play, ANN, "hint")
        with pytest.raises(BusyError):
            await play.privacy.export(ANN.user_id)
    go_on.set()
    assert [game["game_id"] for game in (await export)["games"]] == ids and pages == [3, 1]


async def test_a_forgotten_name_is_in_none_of_sqlites_files(tmp_path, clock, migrated, monkeypatch):
    connect = sqlite3.connect

    def as_most_builds_do(*args, **named):
        """Some builds of SQLite overwrite what is deleted even when they are not asked to."""
        (connection := connect(*args, **named)).execute("PRAGMA secure_delete=OFF")
        return connection

    def on_disk():
        return b"".join(file.read_bytes() for file in tmp_path.glob("railtracks.db*"))

    monkeypatch.setattr(sqlite3, "connect", as_most_builds_do)
    migrated(database_url := str(tmp_path / "railtracks.db"))
    async with Play.open(database_url, clock, SeededMaker()) as play:
        for visitor in (ANN, BO):
            await solve_daily(play, visitor)
        assert b"Someone Rare" in on_disk()
        await play.privacy.forget(ANN.user_id)
        assert b"Someone Rare" not in on_disk() and ANN.user_id.to_bytes(8) not in on_disk()
