"""Runs a Typst template over JSON data. No text is ever put into a template's source."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from cobblekey.printing.style import Style

_TEMPLATES = Path(__file__).with_name("templates")
_FONT_FOLDERS = [
    Path(str(files(package))) / "files" for package in ("fontpkg_inter", "fontpkg_jetbrains_mono")
]


def typeset(template: str, style: Style, content: Mapping[str, Any]) -> bytes:
    """A ``Drawing`` anywhere in ``content`` reaches the template as its SVG text."""
    # The compiler is large, and the server's own process never needs it.
    import typst

    facts = {"page": style.page._asdict(), "low-ink": style.low_ink, "language": style.language}
    data = json.dumps({**facts, **content}, default=str, ensure_ascii=False)
    # Searching the computer's fonts is slow, and helps only with letters that ours lack.
    borrow = not set(map(ord, data)) <= _own_letters()
    fonts = typst.Fonts(borrow, borrow, _FONT_FOLDERS)
    return typst.compile(
        _TEMPLATES / f"{template}.typ", font_paths=fonts, sys_inputs={"data": data}
    )


def one_line(typed: str) -> str:
    """A user's title or name, less the line breaks and control characters that it may hold."""
    return " ".join("".join(c if c.isprintable() else " " for c in typed).split())


@cache
def _own_letters() -> set[int]:
    from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

    letters: set[int] = set()
    for folder in _FONT_FOLDERS:
        for file in folder.glob("*.ttf"):
            if "Italic" not in file.name:
                with TTFont(file, lazy=True) as font:
                    letters.update(font.getBestCmap())
    return letters
