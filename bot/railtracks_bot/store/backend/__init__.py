"""What `Database` stands on: connections to each kind of database, and the schema's version."""
