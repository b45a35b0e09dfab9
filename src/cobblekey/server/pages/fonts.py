"""The two typefaces, subset to Latin WOFF2 on the first request, and then cached on disk."""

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

from cobblekey.server.pages.assets import etag_response

FONTS = {
    "inter": ("fontpkg_inter", "Inter[opsz,wght].ttf"),
    "jetbrains-mono": ("fontpkg_jetbrains_mono", "JetBrainsMono[wght].ttf"),
}
_CODE_POINTS = (*range(0x20, 0x180), *range(0x2010, 0x2027), *map(ord, "←↑→↓↳≠≤≥\u2212■▲●♥✓"))
# No ligatures: a beginner must see <= as the two characters that they would type.
_FEATURES = ("ccmp", "kern", "locl", "mark", "mkmk", "tnum")

# A thread of its own, so that many requests waiting for a font do not fill the shared pool.
_executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix="fonts")

router = APIRouter()


@router.get("/fonts/{name}.woff2")
async def font(name: str, request: Request) -> Response:
    if name not in FONTS:
        return Response(status_code=404)
    # Shielded: all requests share one job, and a client that disconnects must not cancel it.
    content = await asyncio.shield(asyncio.wrap_future(_job(name)))
    return etag_response(request, content, "font/woff2")


@cache
def _job(name: str) -> Future[bytes]:
    return _executor.submit(web_font, name, cache_folder())


def cache_folder() -> Path:
    return user_cache_path("cobblekey", appauthor=False) / "fonts"


def web_font(name: str, folder: Path) -> bytes:
    """A font's subset, read from ``folder``, or else made and, if possible, cached there."""
    package, file = FONTS[name]
    original = (files(package) / "files" / file).read_bytes()
    digest = hashlib.sha256(original + repr((_CODE_POINTS, _FEATURES)).encode()).hexdigest()[:16]
    cache_file = folder / f"{name}-{digest}.woff2"
    with suppress(OSError):
        cached = cache_file.read_bytes()
        # A WOFF2 header states the file's length, which shows whether it was truncated.
        if cached[:4] == b"wOF2" and int.from_bytes(cached[8:12]) == len(cached):
            return cached
    content = _subset(original)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        temporary = cache_file.with_suffix(f".{os.getpid()}")
        temporary.write_bytes(content)
        temporary.replace(cache_file)
    return content


def _subset(original: bytes) -> bytes:
    # fontTools is slow to import, and most starts find the fonts on disk.
    from fontTools import subset, ttLib  # type: ignore[import-untyped]

    typeface = ttLib.TTFont(io.BytesIO(original), recalcTimestamp=False)
    # The whole name table is kept, because it holds the licence.
    subsetter = subset.Subsetter(subset.Options(layout_features=list(_FEATURES), name_IDs=["*"]))
    subsetter.populate(unicodes=_CODE_POINTS)
    subsetter.subset(typeface)
    typeface.flavor = "woff2"
    packed = io.BytesIO()
    typeface.save(packed)
    return packed.getvalue()
