"""Writes the site's ``python`` folder: Pyodide, and the bytecode that it runs.

``client/js/local/python.js`` loads it.
"""

import gzip
import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path

from cobblekey.server.settings import Settings
from cobblekey.site.bundle import make_bundle
from cobblekey.site.compiler import open_compiler
from cobblekey.site.layout import ASSETS
from cobblekey.site.licences import write_licences
from cobblekey.site.pyodide import cache_folder, fetch_pyodide


def write_runtime(folder: Path) -> None:
    pyodide = fetch_pyodide(cache_folder())
    with open_compiler(pyodide) as compiler:
        bundle = make_bundle(pyodide / "python_stdlib.zip", compiler)
    files = {
        # Some hosts do not know that .mjs is JavaScript.
        "pyodide.js": (pyodide / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (pyodide / "pyodide.asm.js").read_bytes(),
        "pyodide.asm.wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "python_stdlib.zip": _zip(bundle.standard_library),
        "packages.bin": _pack(bundle.packages),
    }
    lock_file = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    runtime = {
        "sizes": {name: len(content) for name, content in files.items()},
        "lockFile": {"info": lock_file["info"], "packages": {}},
        "botPause": Settings.read("", None, None).bot_pause,
    }
    files["runtime.json"] = json.dumps(runtime).encode()
    python = folder / ASSETS / "python"
    python.mkdir(parents=True)
    for name, content in files.items():
        (python / name).write_bytes(content)
    write_licences(folder / "licences.txt")


def _zip(files: Mapping[str, bytes]) -> bytes:
    """With no dates, so that the same files always give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _pack(files: Mapping[str, bytes]) -> bytes:
    """A line of JSON with each file's path and size, then their contents, all gzipped.

    The browser unpacks this itself while Pyodide starts, where Python would be slow to unzip it.
    """
    index = json.dumps([[path, len(content)] for path, content in files.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), 6, mtime=0)
