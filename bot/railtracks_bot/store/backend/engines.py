"""From the host's `database` setting to an engine: the URL, its options, and connection poolers."""

import json
import re
import ssl
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from railtracks_bot.extras import needs_extra
from railtracks_bot.store.errors import StoreError

DATABASE_TIMEOUT = 5
"""Seconds to wait for another program's lock, or for the server, before telling the player."""
QUEUE_TIMEOUT = 60
"""Seconds to wait behind this process's own work on SQLite. A long queue that moves is no fault."""

PRAGMAS = (
    "PRAGMA synchronous=FULL",  # A commit is on the disk before it returns.
    "PRAGMA fullfsync=ON",  # Without this, macOS leaves it in the drive's cache.
    "PRAGMA secure_delete=ON",  # Forgotten data is overwritten.
)

to_json = partial(json.dumps, separators=(",", ":"))

_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_READ_BY_ASYNCPG = re.compile(
    "ssl(mode|rootcert|cert|key|crl|password|negotiation|_m(in|ax)_protocol_version)"
    "|target_session_attrs|application_name|options|user|password|dbname|passfile"
)
_IGNORED = re.compile(
    "connect_timeout|keepalives.*|tcp_user_timeout|gssencmode|sslsni|sslcompression"
    "|client_encoding|fallback_application_name|pgbouncer|supa|connection_limit|pool_timeout"
)
"""Options that tune other drivers, and that hosting providers put in their URLs."""
_SSL_MODES = {"true": "require", "1": "require", "no-verify": "require", "false": "disable"}
_THIS_MACHINE = re.compile(r"localhost|127\.[\d.]+|::1|/.*|")

_UNPREPARED = {
    "statement_cache_size": 0,
    "prepared_statement_cache_size": 0,
    "prepared_statement_name_func": lambda: "",
}
"""A pooler lends another server connection for each transaction, so no statement can be kept."""


def database_url(url_or_path: str) -> sa.URL:
    """`url_or_path` is a SQLite file's path, or a SQLite or PostgreSQL URL."""
    if url_or_path.endswith(":memory:"):
        raise StoreError("The database must be a file: one in memory would lose every game.")
    if "://" not in url_or_path:
        return sa.URL.create(
            "sqlite+aiosqlite", database=str(Path(url_or_path).expanduser().absolute())
        )
    try:
        url = sa.make_url(url_or_path)
    except (sa.exc.ArgumentError, ValueError):
        raise StoreError("The database URL cannot be read.") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+asyncpg")
    if url.get_backend_name() == "sqlite" and url.database:
        return url.set(drivername="sqlite+aiosqlite", database=str(Path(url.database).absolute()))
    raise StoreError("The database must be a file's path, or a sqlite:/// or postgresql:// URL.")


def sqlite_engine(url: sa.URL, connections: int) -> AsyncEngine:
    engine = _engine(url, connections, QUEUE_TIMEOUT, connect_args={"timeout": DATABASE_TIMEOUT})

    @sa.event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        cursor = connection.cursor()
        for pragma in PRAGMAS:
            cursor.execute(pragma)
        cursor.close()

    return engine


def postgres_engine(url: sa.URL, statement_timeout: float | None) -> AsyncEngine:
    # A lost network says nothing, so only a limit on each statement notices it.
    arguments = {
        "timeout": DATABASE_TIMEOUT,
        "command_timeout": statement_timeout,
    } | driver_arguments(url)
    address = url.difference_update_query(url.query.keys() - {"host", "port"})
    try:
        engine = _engine(address, 10, DATABASE_TIMEOUT, pool_pre_ping=True, connect_args=arguments)
    except ImportError:
        raise StoreError(needs_extra("PostgreSQL", "postgres")) from None
    pooled: bool | None = None

    @sa.event.listens_for(engine.sync_engine, "do_connect")
    def connect(dialect: Any, _record: object, given: list[Any], named: dict[str, Any]) -> Any:
        nonlocal pooled
        if pooled is None:
            probe = dialect.connect(*given, **named, **_UNPREPARED)
            try:
                pooled = probe.run_async(_is_pooled)
            finally:
                probe.terminate()
        return dialect.connect(*given, **named, **(_UNPREPARED if pooled else {}))

    return engine


def driver_arguments(url: sa.URL) -> dict[str, Any]:
    """What asyncpg needs to honour the URL's options, which providers write as libpq has them."""
    options = {name: values[-1] for name, values in url.normalized_query.items()}
    host = options.pop("host", url.host or "")
    options.pop("port", None)
    if options.get("schema") == "public":
        del options["schema"]
    if mode := options.pop("ssl", None) or options.get("sslmode"):
        options["sslmode"] = _SSL_MODES.get(mode, mode)
    # asyncpg cannot bind channels. A checked certificate keeps out the same man in the middle.
    if options.pop("channel_binding", "") == "require" and not _THIS_MACHINE.fullmatch(host):
        options["sslmode"] = "verify-ca" if mode == "verify-ca" else "verify-full"
        options.setdefault("sslrootcert", "system")
    options = {name: value for name, value in options.items() if not _IGNORED.fullmatch(name)}
    for name, value in options.items():
        if not _READ_BY_ASYNCPG.fullmatch(name):
            raise StoreError(f"The database URL has an unknown option, {name[:30]!r}. Remove it.")
        if name in _FILES and value != "system":
            options[name] = str(file := Path(value).expanduser().absolute())
            if not file.is_file():
                raise StoreError(f"The database URL's {name} is {file}, which is not there.")
    arguments: dict[str, Any] = {"dsn": f"postgresql://?{urlencode(options)}"}
    if options.get("sslrootcert") == "system":
        arguments["ssl"] = trust = ssl.create_default_context()
        if "sslcert" in options:
            trust.load_cert_chain(*map(options.get, ("sslcert", "sslkey", "sslpassword")))  # type: ignore[arg-type]
    return arguments


async def _is_pooled(connection: Any) -> bool:
    """A pooler greets its client with a made-up process id."""
    return bool(await connection.fetchval("SELECT pg_backend_pid()") != connection.get_server_pid())


def _engine(url: sa.URL, connections: int, timeout: float, **options: Any) -> AsyncEngine:
    return create_async_engine(
        url,
        isolation_level="AUTOCOMMIT",  # `Database.write` begins its own transactions
        skip_autocommit_rollback=True,
        hide_parameters=True,
        json_serializer=to_json,
        pool_size=connections,
        max_overflow=0,
        pool_timeout=timeout,
        pool_use_lifo=True,
        **options,
    )
