"""Nightly backups, the one before a migration, and what a copy carries."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta

import psutil
import pytest
import sqlalchemy as sa

from railtracks_bot.config import Config, HostError
from railtracks_bot.play.keys import Keys
from railtracks_bot.service.backups import copying, restoring
from railtracks_bot.service.backups.folder import BackupFolder
from railtracks_bot.service.backups.starting import prepare_database
from railtracks_bot.store import notes
from railtracks_bot.store.backend import schema
from railtracks_bot.store.database import Database
from railtracks_bot.store.errors import DamagedError
from railtracks_bot.store.tables import metadata
from tests.bot.command import CLEAN, COMMAND, aimed_at, railtracks
from tests.hosting.damage import damage
from tests.hosting.waiting import until
from tests.postgres import fresh_database
from tests.standin import BotProcess

NOON = datetime(2026, 12, 1, 12, tzinfo=UTC)


def names(folder):
    return sorted(file.name.removeprefix("railtracks-")[:-3] for file in folder.iterdir())


def ask(file, query):
    with closing(sqlite3.connect(file)) as db:
        return db.execute(query).fetchall()


@pytest.fixture
async def database(tmp_path):
    async with Database.open(str(tmp_path / "railtracks.db")) as database:
        await Keys.load(database)
        yield database


async def test_a_week_is_kept_and_the_hosts_own_files_are_left(database, tmp_path):
    folder = BackupFolder.of(database, Config())
    await folder.before_upgrade(NOON)
    (folder.path / "railtracks-2020-01-01-120000.db").touch()
    (abandoned := folder.path / ".railtracks-draft-killed").mkdir()
    os.utime(abandoned, (0, 0))
    for days in range(8):
        assert "before-upgrade-2026-12-01" in names(folder.path)
        await folder.keep_up(NOON + timedelta(days))
    await folder.keep_up(NOON + timedelta(7, hours=14))  # 02:00 is still the night before
    week = [f"nightly-2026-12-0{day}" for day in range(2, 9)]
    assert names(tmp_path / "backups") == ["2020-01-01-120000", *week]
    assert {file.stat().st_mode & 0o777 for file in folder.nightly().values()} == {0o600}


async def test_a_wrong_clock_costs_one_backup(database, tmp_path):
    folder = BackupFolder(database, tmp_path / "backups", kept=3)
    for days in (0, 1, 2, 365, 3):
        await folder.keep_up(NOON + timedelta(days))
    assert names(folder.path) == [f"nightly-2026-12-0{day}" for day in (2, 3, 4)]


async def test_a_damaged_database_never_pushes_out_a_good_backup(tmp_path):
    database_url, path = tmp_path / "railtracks.db", tmp_path / "backups"
    async with Database.open(str(database_url)) as database:
        await BackupFolder(database, path, kept=1).keep_up(NOON)
    damage(database_url, "games")
    async with Database.existing(str(database_url)) as database:
        with pytest.raises(DamagedError, match="Restore a backup"):
            await BackupFolder(database, path, kept=1).keep_up(NOON + timedelta(1))
    assert names(path) == ["nightly-2026-12-01"]


async def test_a_draft_that_fails_its_check_never_becomes_a_backup(database, tmp_path, monkeypatch):
    write_draft, folder = copying._write_draft, BackupFolder(database, tmp_path / "backups", kept=1)

    async def on_a_failing_disk(database, file):
        await write_draft(database, file)
        damage(file, "games")

    await folder.keep_up(NOON)
    monkeypatch.setattr(copying, "_write_draft", on_a_failing_disk)
    with pytest.raises(DamagedError):
        await folder.keep_up(NOON + timedelta(1))
    assert names(folder.path) == ["nightly-2026-12-01"]


async def test_another_installations_backups_are_never_replaced_or_rotated(database, tmp_path):
    theirs = BackupFolder(database, tmp_path / "backups", kept=2)
    await theirs.before_upgrade(NOON)
    for days in range(2):
        await theirs.keep_up(NOON + timedelta(days))
    (theirs.path / "railtracks-nightly-2026-11-01.db").write_text("unreadable " * 20)
    before = {file: file.read_bytes() for file in theirs.path.iterdir()}
    async with Database.open(str(tmp_path / "other" / "railtracks.db")) as other:
        await Keys.load(other)
        ours = BackupFolder(other, theirs.path, kept=2)
        await ours.before_upgrade(NOON)
        for _ in range(2):
            await ours.keep_up(NOON + timedelta(1))
        assert "nightly-2026-12-02-2" in names(ours.path) and len(names(ours.path)) == 6
        for days in range(2, 5):
            await ours.keep_up(NOON + timedelta(days))
    assert {file: file.read_bytes() for file in before} == before
    added = sorted(file.name for file in set(ours.path.iterdir()) - set(before))
    assert added == [f"railtracks-nightly-2026-12-0{day}.db" for day in (4, 5)]


@pytest.mark.parametrize("left", ["nothing", "an empty file", "empty tables"])
async def test_the_bot_does_not_begin_afresh_beside_backups(tmp_path, left):
    file = tmp_path / "railtracks.db"
    config = Config(database=str(file))
    await prepare_database(config)
    async with Database.open(config.database) as database:
        await BackupFolder.of(database, config).keep_up(NOON)
    file.unlink()
    if left == "an empty file":
        file.touch()
    elif left == "empty tables":
        async with Database.open(config.database):
            pass
    for _ in range(2):
        with pytest.raises(HostError, match=r"restore \S+nightly-2026-12-01\.db.*start-afresh"):
            await prepare_database(config)
    assert file.exists() == (left != "nothing")


@pytest.mark.slow
async def test_start_afresh_lets_the_bot_begin_and_touches_no_database(discord, tmp_path):
    (tmp_path / "backups").mkdir()
    (backup := tmp_path / "backups/railtracks-2026-12-01-120000.db.gz").touch()
    assert (await railtracks("run", cwd=tmp_path, **aimed_at(discord))).refused("start-afresh")
    assert (await railtracks("start-afresh", cwd=tmp_path)).status == 0
    await prepare_database(Config(database=str(tmp_path / "railtracks.db")))
    assert (await railtracks("start-afresh", cwd=tmp_path)).refused("a database already")
    assert backup.exists()


def add_a_migration(tmp_path, monkeypatch):
    copy = shutil.copytree(schema._MIGRATIONS, tmp_path / "migrations")
    last = max(file.name[:4] for file in copy.glob("versions/*.py"))
    (copy / "versions/9999_later.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9999', '{last}'\n"
        "def upgrade():\n    op.execute(\"UPDATE notes SET value = 'new' WHERE name = 'age'\")\n"
    )
    monkeypatch.setattr(schema, "_MIGRATIONS", copy)
    return last


async def test_a_backup_comes_before_a_migration_and_restores_after_it(
    database_url, tmp_path, monkeypatch
):
    async with Database.open(database_url) as database, database.write() as db:
        await notes.put(db, "age", "old")
    last = add_a_migration(tmp_path, monkeypatch)
    (tmp_path / "blocked").touch()
    settings = Config(database=database_url, backup_folder=str(tmp_path / "blocked"))
    with pytest.raises(HostError, match="has not been upgraded"):
        await prepare_database(settings)
    await prepare_database(Config(database=database_url, backup_folder=str(tmp_path / "kept")))
    (file,) = (tmp_path / "kept").glob("*-before-upgrade-*.db")
    await restoring.restore(file, Config(database=str(tmp_path / "new.db")), NOON)
    query = "SELECT version_num, value FROM alembic_version, notes WHERE name = 'age'"
    assert ask(file, query) == [(last, "old")]
    assert ask(tmp_path / "new.db", query) == [("9999", "new")]


async def test_every_id_sequence_goes_to_postgresql_and_back(database, tmp_path):
    counted = [t.name for t in metadata.sorted_tables if t.kwargs.get("sqlite_autoincrement")]
    wanted = sorted((name, 100 + number) for number, name in enumerate(counted))
    last = max(number for _, number in wanted) + restoring.ID_GAP
    async with database.write() as db:
        await db.exec_driver_sql("DELETE FROM sqlite_sequence")
        await db.exec_driver_sql("INSERT INTO sqlite_sequence VALUES (?, ?)", wanted)
    async with fresh_database() as url:
        await restoring.restore(
            tmp_path / "railtracks.db", Config(database=url, backup_folder=str(tmp_path)), NOON
        )
        async with Database.existing(url) as moved:
            await copying.back_up(moved, tmp_path / "back.db")
            async with moved.read() as db:
                assert await db.scalar(sa.text("SELECT nextval('puzzles_id_seq')")) == last + 1
    assert dict(ask(tmp_path / "back.db", "SELECT * FROM sqlite_sequence")) == dict.fromkeys(
        counted, last
    )


async def test_a_killed_restore_leaves_no_copy(database, tmp_path):
    async with database.write() as db:
        await notes.put(db, "large", "x" * 5_000_000)  # more than SQLite holds in memory
    (scratch := tmp_path / "scratch").mkdir()
    target = tmp_path / "new.db"
    async with Database.open(str(target)) as other, other.write():  # holds the restore midway
        env = CLEAN | {"RAILTRACKS_DATABASE": str(target), "TMPDIR": str(scratch)}
        process = await asyncio.create_subprocess_exec(
            *COMMAND, "restore", "railtracks.db", cwd=tmp_path, env=env
        )

        def has_reached_the_target():
            with suppress(psutil.Error):
                return str(target) in (f.path for f in psutil.Process(process.pid).open_files())

        await until(has_reached_the_target)
        process.kill()
        await process.wait()
    assert list(scratch.iterdir()) == []
    assert {file.name.partition(".")[0] for file in tmp_path.glob("*.*")} == {"new", "railtracks"}


@pytest.mark.slow
async def test_backup_takes_a_folder_and_names_the_database_it_looked_for(database, tmp_path):
    (elsewhere := tmp_path / "mine").mkdir()
    for folder in ("mine", "new/"):
        assert (await railtracks("backup", folder, cwd=tmp_path)).status == 0
        assert len(list((tmp_path / folder).glob("railtracks-20??-??-??-??????.db"))) == 1
    for command in (["backup", "."], ["health"]):
        ran = await railtracks(*command, cwd=elsewhere)
        assert ran.status and f"no database at {elsewhere / 'railtracks.db'}" in ran.err


@pytest.mark.slow
async def test_the_bot_makes_a_nightly_backup_that_restores(discord, tmp_path):
    async with BotProcess(discord, env={"RAILTRACKS_BACKUP_FOLDER": str(tmp_path)}) as bot:
        await bot.logged("Backed up to")
        secret = ask(bot.database, "SELECT value FROM notes WHERE name = 'secret'")
    (file,) = tmp_path.glob("*.db")
    assert (await railtracks("restore", file, cwd=tmp_path)).status == 0
    assert (
        ask(tmp_path / "railtracks.db", "SELECT value FROM notes WHERE name = 'secret'") == secret
    )
