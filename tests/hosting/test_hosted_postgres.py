"""PostgreSQL as providers offer it: behind PgBouncer, over TLS, and with options in its URL."""

import asyncio
import os
import ssl
import subprocess
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import sqlalchemy as sa

from railtracks_bot.config import Config, HostError
from railtracks_bot.play.installation import Play
from railtracks_bot.play.schedule.days import system_clock
from railtracks_bot.service.backups import copying, restoring
from railtracks_bot.service.sole_run import sole_run
from railtracks_bot.store import notes
from railtracks_bot.store.backend.engines import database_url, driver_arguments
from railtracks_bot.store.database import Database
from railtracks_bot.store.errors import StoreError
from tests.hosting.programs import program, server
from tests.hosting.waiting import free_port, until
from tests.postgres import fresh_database
from tests.standin import BotProcess


def write_certificate(folder, name):
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    files = f"-addext subjectAltName=IP:127.0.0.1 -keyout {name}.key -out {name}.crt"
    command = [program("openssl"), *request.split(), *files.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


def write_settings(folder, url, port):
    parts = urlsplit(url)
    for name in ("ours", "another"):
        write_certificate(folder, name)
    (folder / "users").write_text(f'"{parts.username}" "{parts.password or ""}"\n')
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host={parts.hostname} port={parts.port}\n[pgbouncer]\n"
        f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = trust\nauth_file = users\n"
        "pool_mode = transaction\ndefault_pool_size = 4\nserver_round_robin = 1\n"
        "client_tls_sslmode = allow\n"
        "client_tls_key_file = ours.key\nclient_tls_cert_file = ours.crt\n"
    )
    for path in (folder, *folder.iterdir()):
        path.chmod(0o755)


@asynccontextmanager
async def pgbouncer():
    """Gives the URL of an empty database behind it, and the folder of its certificate."""
    command, port = program("pgbouncer"), free_port()
    user = {"user": "nobody"} if os.getuid() == 0 else {}  # it refuses to run as root
    with tempfile.TemporaryDirectory() as name:
        async with fresh_database() as url:
            write_settings(Path(name), url, port)
            async with server(command, "pgbouncer.ini", port=port, cwd=name, **user):
                parts = urlsplit(url)
                yield f"postgres://{parts.username}@127.0.0.1:{port}{parts.path}", Path(name)


async def test_queries_backups_and_the_lock_work_in_transaction_mode(tmp_path):
    async def work(number):
        for turn in range(5):
            async with database.write() if turn % 2 else database.write_once() as db:
                await notes.put(db, str(number), str(turn))
            async with database.read() as db:
                assert await notes.get(db, str(number)) == str(turn)

    async with pgbouncer() as (url, _):
        config = Config(database=url)
        async with sole_run(config), Database.open(url) as database:
            await asyncio.gather(*map(work, range(10)))
            await copying.back_up(database, tmp_path / "copy.db")
            await restoring.restore(
                tmp_path / "copy.db",
                Config(database=url, backup_folder=str(tmp_path)),
                system_clock(),
            )
            async with database.read() as db:
                assert await notes.get(db, "9") == "4"
            with pytest.raises(HostError, match="already running"):
                async with sole_run(config):
                    pass
        async with sole_run(config):
            pass


@pytest.mark.slow
async def test_the_bot_plays_through_pgbouncer(discord):
    async with pgbouncer() as (url, _), BotProcess(discord, url) as bot:
        players = [discord.player() for _ in range(6)]
        for command, options in [("railtracks today", {"level": "easy"}), ("hint", {})]:
            answers = await asyncio.gather(*(each.command(command, **options) for each in players))
            assert all(answer.message.uploads for answer in answers)
        assert await bot.stop() == 0 and "ERROR" not in bot.log


async def test_a_direct_connection_keeps_its_prepared_statements():
    async with fresh_database() as url, Database.open(url) as database, database.read() as db:
        assert await db.scalar(sa.text("SELECT count(*) FROM pg_prepared_statements")) > 0


async def test_tls_options_are_honoured():
    async with pgbouncer() as (url, folder):
        for options in (
            f"sslmode=verify-full&sslrootcert={folder}/ours.crt",
            "sslmode=require&channel_binding=require",
            "ssl=true&pgbouncer=true&connect_timeout=10&application_name=rail&schema=public",
        ):
            async with Database.open(f"{url}?{options}") as database:
                assert "?" not in str(database)
        for options, cause in [
            (f"sslmode=verify-full&sslrootcert={folder}/another.crt", "certificate verify failed"),
            ("sslrootcert=system", "certificate verify failed"),
            ("sslmode=verify-ca&sslrootcert=/nowhere.crt", "/nowhere.crt, which is not there"),
            ("sslmode=maybe", "must be one of"),
        ]:
            with pytest.raises(StoreError, match=cause):
                async with Database.open(f"{url}?{options}"):
                    pass


def test_channel_binding_to_another_machine_becomes_a_checked_certificate():
    url = database_url("postgresql://db.example.org/x?sslmode=require&channel_binding=require")
    trust = driver_arguments(url)["ssl"]
    assert trust.check_hostname and trust.verify_mode == ssl.CERT_REQUIRED


async def test_every_event_reaches_another_process_through_pgbouncer():
    heard = []
    async with pgbouncer() as (url, _), Play.open(url) as one, Play.open(url) as other:
        with other.events.followed_by(lambda *event: heard.append(event)):
            for game_id in range(40):
                one.events.publish(game_id, 1)
                await asyncio.sleep(0.02)
            await until(lambda: len(heard) == 40, 10)
    assert heard == [(game_id, 1) for game_id in range(40)]
