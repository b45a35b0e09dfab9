"""The schema as the newest migration leaves it."""

import sqlalchemy as sa

ERASED = 0
"""The ``created_at`` of a table that has been erased."""

metadata = sa.MetaData()

tables = sa.Table(
    "tables",
    metadata,
    sa.Column("code", sa.String(8), primary_key=True),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("request", sa.String(64), index=True, unique=True),
    # Whether a bot or a timer is due, so that a restart loads only those tables.
    sa.Column("awake", sa.Boolean, nullable=False, index=True),
    sa.Column("classroom", sa.String(8), index=True),
    # Both are empty once a table is erased. Its row stays, so that its code is never used again.
    sa.Column("setup", sa.JSON, nullable=False),
    sa.Column("start", sa.JSON, nullable=False),
)

changes = sa.Table(
    "changes",
    metadata,
    sa.Column("code", sa.String(8), sa.ForeignKey("tables.code"), primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("made_at", sa.Double, nullable=False),
    sa.Column("kind", sa.String(20), nullable=False),
    sa.Column("data", sa.JSON, nullable=False),
)

classes = sa.Table(
    "classes",
    metadata,
    sa.Column("code", sa.String(8), primary_key=True),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("request", sa.String(64), index=True, unique=True),
    sa.Column("setup", sa.JSON, nullable=False),
)

class_events = sa.Table(
    "class_events",
    metadata,
    sa.Column("code", sa.String(8), sa.ForeignKey("classes.code"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("made_at", sa.Double, nullable=False),
    sa.Column("kind", sa.String(20), nullable=False),
    sa.Column("data", sa.JSON, nullable=False),
)

class_decks = sa.Table(
    "class_decks",
    metadata,
    sa.Column("code", sa.String(8), sa.ForeignKey("classes.code"), primary_key=True),
    sa.Column("id", sa.String(16), primary_key=True),
    sa.Column("created_at", sa.Double, nullable=False),
    # Apart from the cards, so that listing a class's decks reads none of them.
    sa.Column("summary", sa.JSON, nullable=False),
    sa.Column("material", sa.JSON, nullable=False),
)
