"""Whatever the site's Python can import is in its bundle, however late the import comes."""

import ast
import gzip
import json
import zipfile
from pathlib import Path

import pytest

import cobblekey

SOURCE = Path(cobblekey.__file__).parent.parent
BUILT_IN = {"gc", "itertools", "js", "math", "sys", "time", "unicodedata"}
# Each of these imports is never reached in a browser, or its failure is caught.
NOT_NEEDED = {
    "cobblekey": ("cobblekey.adapters",),
    "cobblekey.bots.cobble": ("cobblekey.bots.cobble.compiled",),
    "cobblekey.bots.codinca": ("cobblekey.bots.codinca.compiled",),
    "cobblekey.bots.league": ("cobblekey.bots.league.compiled",),
    "cobblekey.core.messages": ("babel",),
    "cobblekey.decks.loader": ("cobblekey.decks",),
    "cobblekey.service.json_text": ("orjson",),
}


@pytest.fixture
def bundled(site_folder):
    """Paths, with ``.py`` for bytecode."""
    [python] = site_folder.glob("*/python")
    with gzip.open(python / "packages.bin") as packages:
        paths = [path for path, _ in json.loads(packages.readline())]
    with zipfile.ZipFile(python / "python_stdlib.zip") as standard:
        return {path.replace(".pyc", ".py") for path in paths + standard.namelist()}


def module_of(path):
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def imports_in(path):
    """It shares no code with the bundler, and also sees modules that are named in a call."""
    for node in ast.walk(ast.parse((SOURCE / path).read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module
            if node.module.startswith("cobblekey"):
                folder = SOURCE.joinpath(*node.module.split("."))
                inside = {file.stem for file in folder.glob("*")} if folder.is_dir() else ()
                yield from (f"{node.module}.{one.name}" for one in node.names if one.name in inside)
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith("import_module"):
            yield ast.literal_eval(node.args[0])


def missing_from(bundled):
    modules = {module_of(path): path for path in bundled if path.endswith(".py")}
    present = {*modules, *BUILT_IN, "collections.abc"}
    return {
        name
        for module, path in modules.items()
        if module.startswith("cobblekey")
        for name in imports_in(path)
        if name not in present and not name.startswith(NOT_NEEDED.get(module, ()))
    }


def test_no_module_of_the_bundle_imports_one_that_is_missing(bundled):
    assert missing_from(bundled) == set()
    # The registry imports this only inside a function, when a Codinca bot is wanted.
    some = {"cobblekey/bots/registry.py"}
    assert "cobblekey.bots.codinca" in missing_from(some)


def test_the_bundle_has_every_data_file_beside_its_modules_and_no_server(bundled):
    layers = {path.split("/")[1] for path in bundled if path.startswith("cobblekey/")}
    data = {
        file.relative_to(SOURCE).as_posix()
        for layer in layers
        for file in (SOURCE / "cobblekey" / layer).rglob("*.*")
        if file.suffix not in (".py", ".pyc", ".nbi", ".nbc")
    }
    assert "cobblekey/locales/es/core.toml" in data
    assert data <= bundled
    assert layers.isdisjoint({"server", "cli", "site", "lab", "printing", "adapters", "client"})
