"""The decks that a class keeps."""

import sqlalchemy as sa
from alembic import op

revision = "cobblekey_3"
down_revision = "cobblekey_2"


def upgrade() -> None:
    op.create_table(
        "class_decks",
        sa.Column("code", sa.String(8), sa.ForeignKey("classes.code"), primary_key=True),
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("summary", sa.JSON, nullable=False),
        sa.Column("material", sa.JSON, nullable=False),
    )
