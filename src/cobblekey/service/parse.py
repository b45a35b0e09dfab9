"""Reading a request by its annotations, where there is no pydantic to do it."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, fields
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from annotated_types import Ge, Le, MaxLen

from cobblekey.core.errors import excerpt, wrong_type
from cobblekey.service.schemas import RequestBody
from cobblekey.tables.errors import Refusal

B = TypeVar("B", bound=RequestBody)
Place = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""

_TYPE_CODES = {str: "not_text", list: "not_list", bool: "not_flag", dict: "not_mapping"}
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def parse_body(kind: type[B], text: str) -> B:
    """Raises a ``Refusal`` that names the first field at fault."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise Refusal("body_not_json") from None
    if not isinstance(data, dict):
        raise Refusal("body_not_json")
    return _body(kind, data, ())


def parse_parameter(kind: Any, text: str, name: str) -> object:
    """A part of a path or a value of a query: text, a whole number or a flag."""
    try:
        value = text if _without_none(kind) is str else json.loads(text)
    except (ValueError, RecursionError):
        raise _bad_field((name,)) from None
    return _value(_without_none(kind), value, (name,))


def _body(kind: type[B], data: Mapping[str, object], place: Place) -> B:
    values = {}
    for field in fields(kind):  # type: ignore[arg-type]
        if field.name in data:
            values[field.name] = _value(field.type, data[field.name], (*place, field.name))
        elif field.default is MISSING and field.default_factory is MISSING:
            raise Refusal("missing_field", field=_name((*place, field.name)))
    for key in data:
        if key not in values:
            raise Refusal("body_extra_field", field=_name((*place, key)))
    return kind(**values)


def _value(kind: Any, value: Any, place: Place) -> Any:
    origin, inner = get_origin(kind) or kind, get_args(kind)
    if origin in (Union, UnionType):
        return None if value is None else _value(_without_none(kind), value, place)
    if origin is Annotated:
        # The limits come before a list's items, so that a long one is refused unread.
        _check_limits(_value(get_origin(inner[0]) or inner[0], value, place), inner[1:], place)
        return _value(inner[0], value, place)
    if not isinstance(origin, type):
        # It is a Literal.
        if value not in inner:
            raise _bad_field(place)
        return value
    if issubclass(origin, RequestBody):
        return _body(origin, _value(dict, value, place), place)
    if origin is float and type(value) is int:
        # As text, a number too large for a float is infinity and no error.
        return float(str(value))
    if not _is_exactly(origin, value):
        if origin not in _TYPE_CODES:
            raise _bad_field(place)
        raise Refusal(_TYPE_CODES[origin], field=_name(place), **wrong_type(value))
    if origin is list and inner:
        return [_value(inner[0], item, (*place, index)) for index, item in enumerate(value)]
    return value


def _is_exactly(kind: type, value: object) -> bool:
    """A flag is no number, and half of a surrogate pair is no text."""
    return type(value) is kind and not (isinstance(value, str) and _LONE_SURROGATE.search(value))


def _check_limits(value: Any, limits: Sequence[object], place: Place) -> None:
    for limit in limits:
        match limit:
            case MaxLen(longest) if len(value) > longest:
                raise Refusal("too_long", field=_name(place), limit=longest)
            case Ge(low) if not value >= low:
                raise _bad_field(place)
            case Le(high) if not value <= high:
                raise _bad_field(place)


def _without_none(kind: Any) -> Any:
    """The only unions that a request may have are of one type with None."""
    if get_origin(kind) not in (Union, UnionType):
        return kind
    [member] = (each for each in get_args(kind) if each is not NoneType)
    return member


def _bad_field(place: Place) -> Refusal:
    return Refusal("body_bad_value", field=_name(place))


def _name(place: Place) -> str:
    return excerpt(".".join(map(str, place)))
