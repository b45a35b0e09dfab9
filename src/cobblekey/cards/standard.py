"""The standard deck's file."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

STANDARD_ASTERISKS = 4


@cache
def standard_file() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("standard.toml").read_text(encoding="utf-8"))


@cache
def standard_codes() -> frozenset[str]:
    return frozenset(card["code"].rstrip() for card in standard_file()["actions"])
