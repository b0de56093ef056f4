"""Tables, migrations and queries: one set for SQLite and PostgreSQL. No rule of a game is here."""
