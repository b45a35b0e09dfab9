"""``cobblekey site``."""

from pathlib import Path
from typing import Annotated

import typer

from cobblekey.core.messages import say


def site(output: Annotated[Path, typer.Option(metavar="DIR", help=say("cli.site.output"))]) -> None:
    from cobblekey.site.build import build_site

    typer.echo(say("cli.site.done", {"count": build_site(output), "folder": output}))
