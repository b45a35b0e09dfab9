"""Chooses the Python that the site needs, by following every import from its entry points."""

import zipfile
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from importlib.util import find_spec
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from cobblekey.site.compiler import Compiler

PACKAGES = ("cobblekey", "annotated_types", "pygments", "typing_extensions")
"""Taken from this installation, so each must be pure Python."""

ENTRY_PACKAGES = ("cobblekey.local", "cobblekey.service", "pyodide", "_pyodide")

IMPORTED_BY_PYTHON = (
    "_pylong",
    "_strptime",
    "_sysconfigdata__emscripten_wasm32-emscripten",
    "encodings.ascii",
    "encodings.cp437",
    "encodings.latin_1",
    "encodings.raw_unicode_escape",
    "encodings.unicode_escape",
    "encodings.utf_8",
    "encodings.utf_8_sig",
    "site",
    "traceback",
    "warnings",
)
"""The interpreter loads these itself, with no import statement."""

LEFT_OUT = (
    # These need NumPy or Numba.
    "cobblekey.adapters",
    "cobblekey.bots.cards.compiled",
    "cobblekey.bots.cobble.compiled",
    "cobblekey.bots.codinca.compiled",
    "cobblekey.bots.league.compiled",
    # Only a library's caller can name a deck file.
    "cobblekey.decks.games",
    "cobblekey.decks.reader",
    # The standard library imports these only for a console, a network or another process.
    "_pyrepl",
    "argparse",
    "doctest",
    "ftplib",
    "http",
    "multiprocessing",
    "pdb",
    "pydoc",
    "pyodide.console",
    "unittest",
    "urllib.request",
    "xml",
)

Sources = Mapping[str, Callable[[], bytes]]
"""What reads each file, by its path in the bundle."""


class Bundle(NamedTuple):
    """Files by path."""

    standard_library: dict[str, bytes]
    packages: dict[str, bytes]


def make_bundle(standard_library: Path, compiler: Compiler) -> Bundle:
    installed = dict(_installed_files())
    with zipfile.ZipFile(standard_library) as archive:
        standard = {name: partial(archive.read, name) for name in archive.namelist()}
        compiled = _compile_needed({**standard, **installed}, compiler)
    bundle = Bundle({}, {})
    for path, bytecode in sorted(compiled.items()):
        (bundle.packages if path in installed else bundle.standard_library)[path + "c"] = bytecode
    bundle.packages.update({path: installed[path]() for path in _data_files(installed, compiled)})
    return bundle


def _installed_files() -> Iterator[tuple[str, Callable[[], bytes]]]:
    for package in PACKAGES:
        spec = find_spec(package)
        assert spec and spec.origin
        origin = Path(spec.origin)
        if not spec.submodule_search_locations:
            yield origin.name, origin.read_bytes
            continue
        for file in origin.parent.rglob("*.*"):
            yield file.relative_to(origin.parent.parent).as_posix(), file.read_bytes


def _compile_needed(sources: Sources, compiler: Compiler) -> dict[str, bytes]:
    paths = {_module_at(path): path for path in sources if path.endswith(".py")}
    waiting = [*IMPORTED_BY_PYTHON, *(name for name in paths if _is_in(name, ENTRY_PACKAGES))]
    compiled: dict[str, bytes] = {}
    while waiting:
        name = waiting.pop()
        if not name or _is_in(name, LEFT_OUT):
            continue
        waiting.append(name.rpartition(".")[0])
        if (path := paths.get(name)) and path not in compiled:
            compiled[path], imports = compiler.compile(path, sources[path]().decode())
            waiting += imports
    return compiled


def _data_files(installed: Sources, compiled: Mapping[str, bytes]) -> list[str]:
    """Our tables of cards, units and words that are beside or below a module of the bundle."""
    layers = {"locales", *(path.split("/")[1] for path in compiled if "cobblekey/" in path)}
    return [
        path
        for path in sorted(installed)
        if PurePosixPath(path).suffix in (".svg", ".toml", ".txt")
        and _is_in(path.replace("/", "."), tuple(f"cobblekey.{layer}" for layer in layers))
    ]


def _module_at(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _is_in(module: str, packages: tuple[str, ...]) -> bool:
    return any(f"{module}.".startswith(f"{package}.") for package in packages)
