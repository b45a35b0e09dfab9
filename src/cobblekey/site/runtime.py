"""Writes the site's ``python`` folder: Pyodide, and the bytecode that it runs."""

import shutil
from pathlib import Path

from cobblekey.site.pyodide import cache_folder, fetch_pyodide


def write_runtime(folder: Path) -> None:
    pyodide = fetch_pyodide(cache_folder())
    shutil.copytree(pyodide, folder / "python" / pyodide.name)
