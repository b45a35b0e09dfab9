"""The two typefaces, cut down to Latin WOFF2 when first asked for, and then kept on disk."""

import asyncio
import hashlib
import io
import os
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

from fastapi import APIRouter, Request, Response
from platformdirs import user_cache_path

from cobblekey.server.pages.assets import revalidated

FONTS = {
    "inter": ("fontpkg_inter", "Inter[opsz,wght].ttf"),
    "jetbrains-mono": ("fontpkg_jetbrains_mono", "JetBrainsMono[wght].ttf"),
}
_LETTERS = (*range(0x20, 0x180), *range(0x2010, 0x2027), *map(ord, "←↑→↓↳≠≤≥\u2212■▲●♥✓"))
# No ligatures: a beginner must see <= as the two characters that they would type.
_FEATURES = ("ccmp", "kern", "locl", "mark", "mkmk", "tnum")

# A thread of its own, so that a class that waits for a font holds up no page.
_cutter = ThreadPoolExecutor(max_workers=1, thread_name_prefix="fonts")

router = APIRouter()


@router.get("/fonts/{name}.woff2")
async def font(name: str, request: Request) -> Response:
    if name not in FONTS:
        return Response(status_code=404)
    # Shielded, because everyone waits on the same job and one of them may hang up.
    content = await asyncio.shield(asyncio.wrap_future(_job(name)))
    return revalidated(request.headers, content, "font/woff2")


@cache
def _job(name: str) -> Future[bytes]:
    return _cutter.submit(web_font, name, user_cache_path("cobblekey", appauthor=False) / "fonts")


def web_font(name: str, folder: Path) -> bytes:
    """A font's subset, read from ``folder``, or else cut and, if possible, saved there."""
    package, file = FONTS[name]
    whole = (files(package) / "files" / file).read_bytes()
    recipe = hashlib.sha256(whole + repr((_LETTERS, _FEATURES)).encode()).hexdigest()[:16]
    kept = folder / f"{name}-{recipe}.woff2"
    with suppress(OSError):
        saved = kept.read_bytes()
        # A WOFF2 header states the file's length, which tells a whole file from a torn one.
        if saved[:4] == b"wOF2" and int.from_bytes(saved[8:12]) == len(saved):
            return saved
    content = _cut(whole)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        draft = kept.with_suffix(f".{os.getpid()}")
        draft.write_bytes(content)
        draft.replace(kept)
    return content


def _cut(whole: bytes) -> bytes:
    # fontTools is slow to import, and most starts find the fonts on disk.
    from fontTools import subset, ttLib  # type: ignore[import-untyped]

    typeface = ttLib.TTFont(io.BytesIO(whole), recalcTimestamp=False)
    # Every name is kept, because the licence travels among them.
    subsetter = subset.Subsetter(subset.Options(layout_features=list(_FEATURES), name_IDs=["*"]))
    subsetter.populate(unicodes=_LETTERS)
    subsetter.subset(typeface)
    typeface.flavor = "woff2"
    packed = io.BytesIO()
    typeface.save(packed)
    return packed.getvalue()
