"""The web manifest and the icons, with which the site can be added to a home screen."""

import json
from pathlib import Path

from cobblekey import art
from cobblekey.core.messages import say
from cobblekey.site.errors import CannotBuild

BACKGROUND = "#f6eedf"
MANIFEST_SIZES = (192, 512)
APPLE_SIZE = 180

# Opaque, since an iPad would fill the gaps with black. The margin is for Android, which may crop
# an icon to a circle.
_ICON = f"""
#set page(width: 1in, height: 1in, margin: 0.17in, fill: rgb("{BACKGROUND}"))
#image(bytes(sys.inputs.logo), width: 100%, height: 100%, fit: "contain")
"""


def write_home_screen(folder: Path) -> None:
    (folder / "icons").mkdir()
    for size in (*MANIFEST_SIZES, APPLE_SIZE):
        (folder / "icons" / f"{size}.png").write_bytes(_icon(size))
    # With no `id`, the start address names the app, so two sites on one origin are two apps.
    manifest = {
        "name": say("site.name"),
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": BACKGROUND,
        "theme_color": BACKGROUND,
        "icons": [
            {"src": f"icons/{size}.png", "sizes": f"{size}x{size}", "purpose": purpose}
            for size in MANIFEST_SIZES
            for purpose in ("any", "maskable")
        ],
    }
    (folder / "manifest.webmanifest").write_text(json.dumps(manifest), encoding="utf-8")


def _icon(size: int) -> bytes:
    try:
        import typst
    except ImportError:
        raise CannotBuild("site_needs_typst") from None
    logo = {"logo": str(art.stored("logo"))}
    png = typst.compile(
        _ICON.encode(), format="png", ppi=size, sys_inputs=logo, ignore_system_fonts=True
    )
    assert isinstance(png, bytes)
    return png
