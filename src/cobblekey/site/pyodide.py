"""The pinned Pyodide: fetched once with npm, checked, and kept in the user's cache folder."""

import hashlib
import shutil
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from platformdirs import user_cache_path

from cobblekey.site.errors import CannotBuild

VERSION = "0.29.5"
SHA256 = "6749b10ee515a1458ecea36d860c8ce2a48366e85b3f92d749ad1840e4aff181"
FILES = (
    "pyodide.mjs",
    "pyodide.asm.js",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
FETCH_SECONDS = 600


def cache_folder() -> Path:
    return user_cache_path("cobblekey", appauthor=False) / "site"


def node_program(name: str) -> str:
    """The path of ``node`` or ``npm``."""
    if found := shutil.which(name):
        return found
    raise CannotBuild("site_needs_node", program=name)


def fetch_pyodide(cache: Path) -> Path:
    """The folder that holds ``FILES``. The network is needed only if one of them is missing."""
    folder = cache / f"pyodide-{VERSION}"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "fetch.lock"):
        if not all((folder / name).is_file() for name in FILES):
            with TemporaryDirectory(dir=cache) as scratch:
                _unpack(_download(Path(scratch)), folder)
    return folder


def _download(scratch: Path) -> Path:
    command = [node_program("npm"), "pack", f"pyodide@{VERSION}", "--loglevel=error"]
    try:
        npm = subprocess.run(
            command,
            cwd=scratch,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=FETCH_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise CannotBuild("site_fetch_slow", version=VERSION, seconds=FETCH_SECONDS) from None
    package = scratch / f"pyodide-{VERSION}.tgz"
    if npm.returncode or not package.is_file():
        raise CannotBuild("site_fetch_failed", version=VERSION, output=npm.stderr.strip())
    if hashlib.sha256(package.read_bytes()).hexdigest() != SHA256:
        raise CannotBuild("site_fetch_changed", version=VERSION)
    return package


def _unpack(package: Path, folder: Path) -> None:
    with tarfile.open(package) as archive:
        for name in FILES:
            member = archive.extractfile(f"package/{name}")
            assert member
            # Moved into place, so that no file is ever half there.
            package.with_name(name).write_bytes(member.read())
            package.with_name(name).replace(folder / name)
