"""An event in a row: its tag goes in the column ``kind``, and its other keys in ``data``."""

from collections.abc import Mapping
from typing import Any


def to_columns(event: Mapping[str, object]) -> dict[str, object]:
    data = dict(event)
    return {"kind": data.pop("type"), "data": data}


def from_columns(kind: str, data: Mapping[str, object]) -> Any:
    """It is trusted to be the event that was written. A damaged one fails when it is replayed."""
    return {**data, "type": kind}
