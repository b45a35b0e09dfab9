"""The host's choice to let other devices in, kept on disk so that it survives a restart."""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from platformdirs import user_state_path

from cobblekey.tables.tokens import digest

LIFETIME_SECONDS = 24 * 3600
"""It expires, and names its addresses, so that a laptop does not open itself to another network."""


class NetworkChoice:
    """A file of addresses. If it cannot be written or read, the host just chooses again."""

    def __init__(self, file: Path) -> None:
        self._file = file

    @classmethod
    def for_database(cls, name: str) -> Self:
        folder = user_state_path("cobblekey", appauthor=False)
        return cls(folder / f"network-{digest(name)[:16]}.txt")

    def save(self, hosts: Iterable[str]) -> None:
        with suppress(OSError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._file.write_text("\n".join(sorted(hosts)), encoding="utf-8")

    def load(self) -> list[str]:
        with suppress(OSError, ValueError):
            if time.time() - self._file.stat().st_mtime < LIFETIME_SECONDS:
                return self._file.read_text(encoding="utf-8").split()
        return []
