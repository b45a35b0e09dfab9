"""Validators for positions, records and decks. Each returns its value, or names the bad field."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from cobblekey.core.errors import BadSetup, excerpt, wrong_type

MAX_LIST = 10_000
MAX_NUMBER = 1_000_000_000


def mapping(value: object, field: str, *, only: Collection[str] | None = None) -> Mapping[str, Any]:
    """A mapping with text keys. With ``only``, any other key is refused, since it may be a typo."""
    if not isinstance(value, Mapping) or not all(isinstance(key, str) for key in value):
        raise _error("not_mapping", field, value)
    if only is not None:
        for key in value:
            if key not in only:
                raise BadSetup("unknown_field", field=field, key=excerpt(key), known=list(only))
    return value


def items(value: object, field: str, *, length: int | None = None) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise _error("not_list", field, value)
    if length is not None and len(value) != length:
        raise BadSetup("wrong_length", field=field, wanted=length, found=len(value))
    if len(value) > MAX_LIST:
        raise BadSetup("too_long", field=field, limit=MAX_LIST)
    return value


def number(value: object, field: str, low: int = 0, high: int = MAX_NUMBER) -> int:
    if isinstance(value, bool) or not isinstance(value, int):
        raise _error("not_number", field, value, low=low, high=high)
    if not low <= value <= high:
        raise BadSetup("not_number", field=field, found=excerpt(value), low=low, high=high)
    return value


def text(value: object, field: str, limit: int = 200) -> str:
    if not isinstance(value, str):
        raise _error("not_text", field, value)
    if len(value) > limit:
        raise BadSetup("too_long", field=field, limit=limit)
    return value


def flag(value: object, field: str) -> bool:
    if not isinstance(value, bool):
        raise _error("not_flag", field, value)
    return value


def choice(value: object, field: str, choices: Collection[str]) -> str:
    if not isinstance(value, str):
        raise _error("not_choice", field, value, choices=list(choices))
    if value not in choices:
        facts = {"found": excerpt(value), "found_type": "word", "choices": list(choices)}
        raise BadSetup("not_choice", field=field, **facts)
    return value


def _error(code: str, field: str, value: object, **facts: object) -> BadSetup:
    if value is None:
        return BadSetup("missing_field", field=field)
    return BadSetup(code, field=field, **wrong_type(value), **facts)


_SCALARS = (str, int)


def plain(value: Any) -> Any:
    """A fresh copy as JSON data, so that no caller can reach into a state through it."""
    if value is None or isinstance(value, _SCALARS):
        return value
    # Most values are tuples, and the test for a Mapping is slow.
    if type(value) is not tuple and isinstance(value, Mapping):
        return plain_mapping(value)
    return [plain(item) for item in value]


def plain_mapping(value: Mapping[str, Any]) -> dict[str, Any]:
    return {key: plain(item) for key, item in value.items()}
