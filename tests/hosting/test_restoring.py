"""A restore neither undoes a privacy choice nor repeats what happened after the backup."""

import gzip
import shutil
import sqlite3
from contextlib import AsyncExitStack, closing
from datetime import timedelta
from itertools import count
from random import Random

import pytest
import sqlalchemy as sa

from railtracks_bot import alerts
from railtracks_bot.config import Config
from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.scoring.standings import Period
from railtracks_bot.service.backups.copying import back_up
from railtracks_bot.service.backups.restoring import restore
from railtracks_bot.service.backups.starting import prepare_database
from railtracks_bot.store.errors import StoreError
from railtracks_bot.store.tables.games import puzzles
from tests.bot.fakes import SeededMaker, finish
from tests.bot.test_released import load_dump

ANN, BO = Visitor(1, 10, "Ann"), Visitor(2, 10, "Bo")


class Host:
    """Runs an installation, and now and then loses its database."""

    def __init__(self, folder, clock):
        self.folder, self.clock, self.file = folder, clock, folder / "railtracks.db"
        self.config = Config(database=str(self.file))
        self._stack, self._maker, self._numbers = AsyncExitStack(), SeededMaker(), count()

    async def start(self):
        await prepare_database(self.config)
        opening = Play.open(self.config.database, self.clock, self._maker)
        self.play = await self._stack.enter_async_context(opening)

    async def stop(self):
        await self._stack.aclose()

    async def back_up(self):
        file = self.folder / "elsewhere" / f"{next(self._numbers)}.db"
        await back_up(self.play.database, file, make_folder=True)
        return file

    async def restore(self, backup, by_hand=False):
        await self.stop()
        for file in self.folder.glob("railtracks.db*"):
            file.unlink()
        if by_hand:
            applied = shutil.copy(backup, self.file)
        else:
            applied = await restore(backup, self.config, self.clock())
        await self.start()
        return applied

    async def solve(self, visitor):
        game = await self.play.opener.daily(visitor, "easy")
        if not game.over:
            await finish(self.play, visitor, game.id)

    async def listed(self, server_id):
        table = await self.play.standings.leaderboard(server_id, Period.ALL, self.clock().date())
        return {row.user_id for row in table.rows}

    def on_disk(self):
        files = (*self.folder.glob("railtracks.db*"), *self.folder.glob("backups/*.journal*"))
        return b"".join(file.read_bytes() for file in files)


@pytest.fixture
async def host(tmp_path, clock, migrated):
    host = Host(tmp_path, clock)
    migrated(host.config.database)
    await host.start()
    yield host
    await host.stop()


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
async def test_no_forgotten_hidden_or_removed_name_returns_in_any_order(host, clock, seed):
    random, users, servers = Random(seed), (1, 2, 3), (10, 20)
    lives, hidden, removed, backups = dict.fromkeys(users, 0), set(), set(), [await host.back_up()]

    def name(user, life):
        """A player who comes back after `forget` has a new name, so the old one can be sought."""
        return f"Rare name {user}.{life}!"

    steps = ["play"] * 6 + ["hide", "remove", "backup", "restore"] * 2 + ["forget"]
    for _ in range(70):
        step, user, server = random.choice(steps), random.choice(users), random.choice(servers)
        clock.advance(seconds=random.choice((0, 0, -1, 5)))  # A host's clock can be set back.
        on, players = random.random() < 0.6, host.play.players
        if step in ("play", "hide"):
            await players.visit(visitor := Visitor(user, server, name(user, lives[user])))
        if step == "play":
            await host.solve(visitor)
        elif step == "hide":
            await players.choose(user, hidden=on)
            hidden = hidden | {user} if on else hidden - {user}
        elif step == "remove":
            try:
                await players.set_removed(server, user, on)
            except RefusedError:
                assert not await players.name_in(server, user)
                continue
            removed = removed | {(server, user)} if on else removed - {(server, user)}
        elif step == "forget":
            await host.play.privacy.forget(user)
            lives[user] += 1
            hidden.discard(user)
        elif step == "backup":
            backups.append(await host.back_up())
        else:
            await host.restore(random.choice(backups), by_hand=random.random() < 0.3)
            await host.play.privacy.sweep()

        stored, players = host.on_disk(), host.play.players
        for user in users:
            assert not any(name(user, life).encode() in stored for life in range(lives[user]))
        for server in servers:
            unlisted = {user for user in users if user in hidden or (server, user) in removed}
            assert not unlisted & await host.listed(server)
            for user in users:
                if await players.name_in(server, user):
                    why = await players.why_unlisted(Visitor(user, server))
                    assert (why is not None) == (user in unlisted)


async def test_the_journal_is_found_from_another_folder_and_holds_no_name_or_id(host, tmp_path):
    rare = Visitor(2**60 + 12345, 10, "Someone Rare")
    await host.solve(rare)
    backup = await host.back_up()
    await host.play.privacy.forget(rare.user_id)
    (journal,) = tmp_path.glob("backups/*")
    signs = (b"Rare", str(rare.user_id).encode(), rare.user_id.to_bytes(8))
    assert not any(sign in journal.read_bytes() for sign in signs)
    moved = tmp_path / "moved" / "railtracks.db"
    assert await restore(backup, Config(database=str(moved)), host.clock()) == 1
    assert b"Rare" not in moved.read_bytes()

    journal.unlink()
    assert await restore(backup, Config(database=str(tmp_path / "b/b.db")), host.clock()) is None
    await host.play.privacy.sweep()
    assert await restore(backup, Config(database=str(tmp_path / "c/c.db")), host.clock()) == 1


async def test_a_journal_that_cannot_be_written_is_reported_and_made_good(host, tmp_path):
    await host.solve(ANN)
    backup = await host.back_up()
    shutil.rmtree(tmp_path / "backups")
    (tmp_path / "backups").touch()
    await host.play.players.choose(ANN.user_id, hidden=True)
    assert "could undo" in alerts.current()["privacy journal"] and not await host.listed(10)
    (tmp_path / "backups").unlink()
    await host.play.privacy.sweep()
    assert "privacy journal" not in alerts.current()
    assert await host.restore(backup) == 1 and not await host.listed(10)


@pytest.mark.parametrize("by_hand", [False, True])
async def test_a_puzzle_seen_after_the_backup_never_becomes_a_daily(host, clock, by_hand):
    await host.play.pool.stock_up("easy")
    backup = await host.back_up()
    seen = await host.play.opener.practice(ANN, "easy")
    await host.restore(backup, by_hand)
    async with host.play.database.read() as db:
        assert await db.scalar(sa.select(sa.func.count()).select_from(puzzles)) == 0
    daily = await host.play.pool.dated(clock().date() + timedelta(1), "easy")
    assert daily.body != seen.puzzle.body


async def test_no_id_is_used_again_even_if_one_backup_is_restored_twice(host):
    backup, ids = await host.back_up(), []
    for by_hand in (False, True, False):
        race = await host.play.races.open(ANN, "easy")
        game = await host.play.races.start(BO, race.id)
        ids.append((race.id, game.id, game.puzzle.id))
        await host.restore(backup, by_hand)
    assert all(len(set(column)) == 3 for column in zip(*ids, strict=True))


async def test_a_gzipped_backup_restores_and_one_cut_short_is_named(host, tmp_path):
    await host.solve(ANN)
    packed = gzip.compress((await host.back_up()).read_bytes())
    (file := tmp_path / "backup.db.gz").write_bytes(packed[:-200])
    with pytest.raises(StoreError, match=r"backup\.db\.gz is damaged or cut short"):
        await host.restore(file)
    file.write_bytes(packed)
    await host.restore(file)
    assert await host.listed(10) == {ANN.user_id} and file.read_bytes() == packed


async def test_choices_made_before_an_upgrade_outlast_an_older_backup(tmp_path, clock):
    host, backup = Host(tmp_path, clock), tmp_path / "older.db"
    for file in (host.file, backup):
        await load_dump("0002", str(file))
    with closing(sqlite3.connect(host.file)) as old, old:
        old.execute("UPDATE players SET hidden = 1 WHERE user_id = 10")
        old.execute("UPDATE members SET removed = 1 WHERE user_id = 11")
    await host.start()
    try:
        assert await host.restore(backup) == 2
        assert (await host.play.players.settings(10)).hidden
        assert await host.play.players.removed_in(10) == ({11: "Bo"}, 1)
    finally:
        await host.stop()
