"""What belongs to the installation as a whole."""

import sqlalchemy as sa

from .base import Moment, metadata

# Single values of the installation, such as its secret key.
notes = sa.Table(
    "notes",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

outages = sa.Table(
    "outages",
    metadata,
    sa.Column("began_at", Moment, primary_key=True, autoincrement=False),
    sa.Column("ended_at", Moment, nullable=False),
)
