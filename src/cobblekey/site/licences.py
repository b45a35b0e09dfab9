"""The notices that go with the third-party code and fonts in a built site."""

from importlib.metadata import distribution
from pathlib import Path

from cobblekey.server.pages.fonts import FONTS
from cobblekey.site.bundle import PACKAGES
from cobblekey.site.pyodide import VERSION

# Pyodide's npm package has no licence file.
_PYODIDE = f"""Pyodide {VERSION}

Under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source, with the licences of all that is built into it, is at
https://github.com/pyodide/pyodide/tree/{VERSION}

It holds Python, copyright (c) 2001 Python Software Foundation, all rights reserved, under the
PSF License: https://docs.python.org/3/license.html
The text of that licence is below, under typing_extensions. The one change made here is that part
of the standard library is left out, and the rest is compiled to bytecode.

It is built with Emscripten, under the MIT licence:
https://github.com/emscripten-core/emscripten/blob/main/LICENSE
"""


def write_licences(file: Path) -> None:
    fonts = (package for package, _ in FONTS.values())
    notices = [_PYODIDE, *map(_notice, (*PACKAGES, *fonts))]
    file.write_text(f"\n{'=' * 79}\n\n".join(notices), encoding="utf-8")


def _notice(name: str) -> str:
    package = distribution(name)
    files = [file for file in package.files or () if file.name.startswith("LICENSE")]
    texts = dict.fromkeys(file.read_text(encoding="utf-8") for file in files)
    return "\n\n".join([f"{package.name} {package.version}", *texts])
