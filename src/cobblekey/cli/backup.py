"""``cobblekey backup`` and ``cobblekey restore``."""

from pathlib import Path
from typing import Annotated

import typer

from cobblekey.cli.serve import Database
from cobblekey.core.messages import say

File = Annotated[Path, typer.Argument(help=say("cli.backup.file"))]


def backup(file: File, database: Database = None) -> None:
    from cobblekey.server.storage.backup import back_up

    typer.echo(say("cli.backup.done", {"count": back_up(database, file), "file": file}))


def restore(
    file: File,
    database: Database = None,
    replace: Annotated[bool, typer.Option("--replace", help=say("cli.restore.replace"))] = False,
) -> None:
    from cobblekey.server.storage.backup import restore

    typer.echo(say("cli.restore.done", {"count": restore(file, database, replace)}))
