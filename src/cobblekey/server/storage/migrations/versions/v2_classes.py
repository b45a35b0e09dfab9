"""Classes, their events, and the class that a table belongs to."""

import sqlalchemy as sa
from alembic import op

revision = "cobblekey_2"
down_revision = "cobblekey_1"


def upgrade() -> None:
    op.add_column("tables", sa.Column("classroom", sa.String(8)))
    op.create_index("ix_tables_classroom", "tables", ["classroom"])
    op.create_table(
        "classes",
        sa.Column("code", sa.String(8), primary_key=True),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("request", sa.String(64)),
        sa.Column("setup", sa.JSON, nullable=False),
    )
    op.create_index("ix_classes_request", "classes", ["request"], unique=True)
    op.create_table(
        "class_events",
        sa.Column("code", sa.String(8), sa.ForeignKey("classes.code"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("made_at", sa.Double, nullable=False),
        sa.Column("kind", sa.String(20), nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
    )
