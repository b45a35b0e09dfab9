"""Compiles one module and lists its imports. It runs in Pyodide, so it uses nothing of ours."""

import ast
import base64
import json
import marshal
from collections.abc import Iterable, Iterator
from importlib.util import MAGIC_NUMBER, resolve_name

_NEVER_RUN = ("TYPE_CHECKING", "__name__ == '__main__'")


def answer(line: str) -> str:
    path, source = json.loads(line)
    tree = ast.parse(source, path)
    code = compile(tree, path, "exec", dont_inherit=True, optimize=2)
    # With no source beside it, the rest of a .pyc's header is never checked.
    bytecode = MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
    package = path.rpartition("/")[0].replace("/", ".")
    imports = sorted(set(_imports(tree.body, package)))
    return json.dumps([base64.b64encode(bytecode).decode(), imports])


def _imports(statements: Iterable[ast.AST], package: str) -> Iterator[str]:
    """Those inside functions too. ``from a import b`` gives ``a.b``, which may be a module."""
    for node in statements:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.If) and ast.unparse(node.test).endswith(_NEVER_RUN):
            negated = isinstance(node.test, ast.UnaryOp)
            yield from _imports(node.body if negated else node.orelse, package)
        else:
            for block in ("body", "orelse", "handlers", "finalbody", "cases"):
                yield from _imports(getattr(node, block, ()), package)
