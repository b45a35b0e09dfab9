"""The schema as the newest migration leaves it."""

import sqlalchemy as sa

metadata = sa.MetaData()

tables = sa.Table(
    "tables",
    metadata,
    sa.Column("code", sa.String(8), primary_key=True),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("request", sa.String(64), index=True, unique=True),
    # Whether the server owes the table a move, so that a restart need read no other table.
    sa.Column("awake", sa.Boolean, nullable=False, index=True),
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
