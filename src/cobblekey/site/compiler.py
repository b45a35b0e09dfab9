"""Bytecode from the site's own Python, since each version of Python has its own."""

import base64
import hashlib
import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from filelock import FileLock

from cobblekey.site.errors import CannotBuild
from cobblekey.site.pyodide import node_program

_SCRIPT = Path(__file__).with_name("compiler.mjs")
_PYTHON_SCRIPT = Path(__file__).with_name("compile_module.py")


class Compiled(NamedTuple):
    bytecode: bytes
    imports: list[str]
    """Dotted names. Each starts with a module, and may end with something in it."""


class Compiler:
    """It caches each module by its source, and starts Node only if one is new."""

    def __init__(self, pyodide: Path, cache: Path, errors: IO[bytes]) -> None:
        self._pyodide = pyodide
        self._cache = cache
        self._errors = errors
        self._node: subprocess.Popen[bytes] | None = None
        self._scripts = _SCRIPT.read_bytes() + _PYTHON_SCRIPT.read_bytes()

    def compile(self, path: str, source: str) -> Compiled:
        line = json.dumps([path, source]).encode() + b"\n"
        cached = self._cache / hashlib.sha256(self._scripts + line).hexdigest()
        with suppress(FileNotFoundError, ValueError):
            return _read_answer(cached.read_bytes())
        answer = self._ask_node(line)
        cached.write_bytes(answer)
        return _read_answer(answer)

    def close(self) -> None:
        if self._node:
            self._node.kill()
            self._node.communicate()

    def _ask_node(self, line: bytes) -> bytes:
        if self._node is None:
            command = [node_program("node"), str(_SCRIPT), str(self._pyodide)]
            pipe = subprocess.PIPE
            self._node = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=self._errors)
        assert self._node.stdin and self._node.stdout
        with suppress(OSError):
            self._node.stdin.write(line)
            self._node.stdin.flush()
        if answer := self._node.stdout.readline():
            return answer
        self._errors.seek(0)
        output = self._errors.read()[-1000:].decode(errors="replace").strip()
        raise CannotBuild("site_compile_failed", cache=str(self._pyodide), output=output)


@contextmanager
def open_compiler(pyodide: Path) -> Iterator[Compiler]:
    cache = pyodide / "bytecode"
    cache.mkdir(exist_ok=True)
    # A second build waits, and then finds the work done.
    with FileLock(pyodide / "bytecode.lock"), TemporaryFile() as errors:
        compiler = Compiler(pyodide, cache, errors)
        try:
            yield compiler
        finally:
            compiler.close()


def _read_answer(answer: bytes) -> Compiled:
    bytecode, imports = json.loads(answer)
    return Compiled(base64.b64decode(bytecode), imports)
