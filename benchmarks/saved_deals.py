"""The strength benchmark's finished deals, on disk under a hash of the bots' code."""

import ast
import hashlib
import inspect
import json
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import TypedDict

import cobblekey
import cobblekey.bots

FOLDER = Path(__file__).parent / "results"
BOTS = Path(cobblekey.bots.__file__).parent


class GameResult(TypedDict):
    """One game, for the side being measured: its share of the win, and its thinking time."""

    share: float
    ending: str | None
    decisions: int
    cpu: float


def fingerprint(game: str) -> str:
    """Covers the game's cards and rulings, its bots, and all that they import from ``bots``."""
    record = cobblekey.new_game(game, seed=0).record()
    # An option that is off changes no game, so a new one keeps the saved deals.
    options = {name: value for name, value in record["options"].items() if value}
    parts = {"": json.dumps([record["rules"], record["material"], options])}
    waiting = [path for path in (BOTS / game).rglob("*.*") if "__pycache__" not in path.parts]
    while waiting:
        path = waiting.pop()
        if (name := path.relative_to(BOTS).as_posix()) in parts:
            continue
        if path.suffix == ".py":
            tree = ast.parse(path.read_bytes())
            parts[name] = _code_of(tree)
            waiting += _imports_of(tree)
        else:
            parts[name] = path.read_bytes().hex()
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:12]


@cache
def module_fingerprint(module: ModuleType) -> str:
    """Of a module's own code, as it was when this process first asked."""
    code = _code_of(ast.parse(inspect.getsource(module)))
    return hashlib.sha256(code.encode()).hexdigest()[:6]


def _code_of(tree: ast.Module) -> str:
    """Without comments, docstrings or layout, which change no move."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return ast.unparse(tree)


def _imports_of(tree: ast.Module) -> list[Path]:
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            names += [str(node.module), *(f"{node.module}.{alias.name}" for alias in node.names)]
        elif isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
    inside = [name.split(".")[2:] for name in names if name.startswith("cobblekey.bots.")]
    stems = [BOTS.joinpath(*parts) for parts in inside]
    paths = [path for stem in stems for path in (stem.with_suffix(".py"), stem / "__init__.py")]
    return [path for path in paths if path.is_file()]


def read(path: Path) -> dict[int, list[GameResult]]:
    """Each deal's games, by its seed."""
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    # A run that was killed may have left half a line.
    return dict(json.loads(line) for line in lines if line.endswith("}]]"))


def add(path: Path, seed: int, games: list[GameResult]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", encoding="utf-8") as file:
        file.write("\n" + json.dumps([seed, games]))
