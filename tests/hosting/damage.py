import sqlite3
from contextlib import closing


def damage(file, table):
    """Overwrites the first pages of a SQLite table and its indexes, as a failing disk might."""
    with closing(sqlite3.connect(file)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (size,) = db.execute("PRAGMA page_size").fetchone()
        query = "SELECT rootpage FROM sqlite_master WHERE tbl_name = ?"
        pages = db.execute(query, [table]).fetchall()
    with file.open("rb+") as data:
        for (page,) in pages:
            data.seek((page - 1) * size)
            data.write(b"\xff" * size)
