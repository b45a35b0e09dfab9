"""Tables, and their changes."""

import sqlalchemy as sa
from alembic import op

revision = "cobblekey_1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("code", sa.String(8), primary_key=True),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("request", sa.String(64)),
        sa.Column("awake", sa.Boolean, nullable=False),
        sa.Column("setup", sa.JSON, nullable=False),
        sa.Column("start", sa.JSON, nullable=False),
    )
    op.create_index("ix_tables_request", "tables", ["request"], unique=True)
    op.create_index("ix_tables_awake", "tables", ["awake"])
    op.create_table(
        "changes",
        sa.Column("code", sa.String(8), sa.ForeignKey("tables.code"), primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("made_at", sa.Double, nullable=False),
        sa.Column("kind", sa.String(20), nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
    )
