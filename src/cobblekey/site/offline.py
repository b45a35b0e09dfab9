"""Makes the built site work offline: its hash, its service worker, and what a home screen needs."""

import hashlib
import json
from pathlib import Path
from typing import TypedDict

from cobblekey.site.home_screen import write_home_screen
from cobblekey.site.layout import ASSETS

SERVICE_WORKER = "service-worker.js"


class Build(TypedDict):
    """What the service worker is told. ``build.d.ts`` declares the same."""

    assets: str
    """The name of the folder of assets."""
    files: dict[str, str]
    """The SHA-256 of each file, by its path in the site."""


def write_offline(folder: Path) -> None:
    """Call it last, since it lists every file."""
    write_home_screen(folder)
    source = Path(__file__).with_name(SERVICE_WORKER).read_text(encoding="utf-8")
    contents = json.dumps([_digests(folder), source]).encode()
    assets = f"assets-{hashlib.sha256(contents).hexdigest()[:12]}"
    (folder / ASSETS).rename(folder / assets)
    for page in folder.rglob("*.html"):
        page.write_bytes(page.read_bytes().replace(ASSETS.encode(), assets.encode()))
    build = Build(assets=assets, files=_digests(folder))
    script = f"const BUILD = {json.dumps(build)};\n\n{source}"
    (folder / SERVICE_WORKER).write_bytes(script.encode())


def _digests(folder: Path) -> dict[str, str]:
    """Hidden files are left out, since many hosts do not serve them."""
    return {
        file.relative_to(folder).as_posix(): hashlib.sha256(file.read_bytes()).hexdigest()
        for file in sorted(folder.rglob("[!.]*"))
        if file.is_file()
    }
