"""Runs a Typst template over JSON data. No text is ever put into a template's source."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path

from cobblekey.core.direction import JOINERS
from cobblekey.core.errors import BadSetup
from cobblekey.printing.style import Style

_TEMPLATES = Path(__file__).with_name("templates")
_FONT_FOLDERS = [
    Path(str(files(package))) / "files" for package in ("fontpkg_inter", "fontpkg_jetbrains_mono")
]


def typeset(template: str, style: Style, content: Mapping[str, object]) -> bytes:
    """A ``Drawing`` anywhere in ``content`` reaches the template as its SVG text."""
    # The compiler is large, and the server's own process never needs it.
    try:
        import typst
    except ModuleNotFoundError:
        raise BadSetup("print_needs_typst") from None

    facts = {"page": style.page._asdict(), "low-ink": style.low_ink, "language": style.language}
    data = json.dumps({**facts, **content}, default=str, ensure_ascii=False)
    # Searching the computer's fonts is slow, and helps only with letters that ours lack.
    use_system_fonts = not set(map(ord, data)) <= _bundled_letters()
    fonts = typst.Fonts(use_system_fonts, use_system_fonts, _FONT_FOLDERS)
    return typst.compile(
        _TEMPLATES / f"{template}.typ", font_paths=fonts, sys_inputs={"data": data}
    )


def one_line(typed: str) -> str:
    """A user's title or name, without the line breaks and control characters that it may hold."""
    return " ".join("".join(c if c.isprintable() or c in JOINERS else " " for c in typed).split())


@cache
def _bundled_letters() -> set[int]:
    from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

    letters: set[int] = set()
    for folder in _FONT_FOLDERS:
        for file in folder.glob("*.ttf"):
            if "Italic" not in file.name:
                with TTFont(file, lazy=True) as font:
                    letters.update(font.getBestCmap())
    return letters
