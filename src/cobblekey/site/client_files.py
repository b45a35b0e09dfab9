"""Writes what the pages load: scripts, styles, messages, pictures and fonts."""

import json
import re
from os.path import normpath
from pathlib import Path

from cobblekey import art
from cobblekey.core.messages import languages
from cobblekey.server.pages import fonts
from cobblekey.server.pages.assets import STATIC, catalogue_json
from cobblekey.site.layout import ASSETS

_IMPORT = re.compile(r'(?:^import |^\} from |await import\().*?"(\.[^"]+)"', re.MULTILINE)


def write_client_files(folder: Path) -> None:
    assets = {
        f"static/{file.relative_to(STATIC).as_posix()}": file.read_bytes() for file in _used()
    }
    assets |= {name: script.encode() for name, script in _generated_scripts().items()}
    for name in fonts.FONTS:
        assets[f"fonts/{name}.woff2"] = fonts.web_font(name, fonts.cache_folder())
    for name, content in assets.items():
        file = folder / ASSETS / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    (folder / "favicon.svg").write_bytes(str(art.stored("logo")).encode())


def _used() -> set[Path]:
    """The client's files, less those that only the pages of a class load."""
    files = [*STATIC.rglob("*.js"), *STATIC.rglob("*.css")]
    waiting = [file for file in files if "classes" not in file.relative_to(STATIC).parts]
    used = set(waiting)
    while waiting:
        file = waiting.pop()
        names = _IMPORT.findall(file.read_text(encoding="utf-8"))
        imported = {Path(normpath(file.parent / name)) for name in names}.intersection(files)
        waiting += imported - used
        used |= imported
    return used


def _generated_scripts() -> dict[str, str]:
    """Every module imports the one ``words.js``, so each page first loads its own language."""
    scripts = {
        f"static/words/{language}.js": f"globalThis.cobblekeyWords = {catalogue_json(language)};"
        for language in languages()
    }
    scripts["words.js"] = "export default globalThis.cobblekeyWords;"
    scripts["static/sprite.js"] = f"document.currentScript.outerHTML = {json.dumps(art.sprite())};"
    return scripts
