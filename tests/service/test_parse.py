"""A browser reads every request body as the server's pydantic does."""

import inspect
import json
from dataclasses import asdict, fields
from typing import Annotated, Literal, get_args, get_origin

import pytest
from fastapi.exceptions import RequestValidationError
from pydantic import TypeAdapter, ValidationError

from cobblekey.core.errors import CobblekeyError
from cobblekey.server.api.responses import first_fault
from cobblekey.service.parse import parse_body
from cobblekey.service.routes import all_routes
from cobblekey.service.schemas import RequestBody

BODIES = {
    body.annotation: None
    for route in all_routes()
    if (body := inspect.signature(route.handler).parameters.get("body"))
}
SCALARS = [None, True, -1, 0, 3, 10**7, 2.5, float("nan"), "", "1", " a  b", "x" * 20_000]
ODD_VALUES = [*SCALARS, [], [1], ["a"] * 1001, [[True] * 13], {}, {"a": 1}, [{}]]


def sample(kind):
    """A value that fits an annotation."""
    origin, inner = get_origin(kind) or kind, get_args(kind)
    if origin is list:
        return [sample(inner[0])]
    if origin is Literal:
        return inner[0]
    if origin is Annotated or type(None) in inner:
        return sample(inner[0])
    if issubclass(origin, RequestBody):
        return {field.name: sample(field.type) for field in fields(origin)}
    return {str: "a", int: 2, float: 2, bool: True, dict: {}}[origin]


def variants(good):
    """The body with one field added, dropped or changed, at any depth."""
    yield good | {"unknown": 1}
    for name, value in good.items():
        yield {key: good[key] for key in good if key != name}
        yield from (good | {name: odd} for odd in ODD_VALUES)
        if isinstance(value, list) and isinstance(value[0], dict):
            yield from (good | {name: [item]} for item in variants(value[0]))


def in_browser(kind, data):
    try:
        return asdict(parse_body(kind, json.dumps(data)))
    except CobblekeyError as refusal:
        return refusal.code, refusal.facts


def on_server(adapter, data):
    try:
        return asdict(adapter.validate_python(data))
    except ValidationError as error:
        faults = [fault | {"loc": ("body", *fault["loc"])} for fault in error.errors()]
        refusal = first_fault(RequestValidationError(faults))
    if refusal.code == "body_bad_field":
        # Its reason is pydantic's own sentence.
        return "body_bad_value", {"field": refusal.facts["field"]}
    return refusal.code, refusal.facts


@pytest.mark.parametrize("kind", BODIES, ids=lambda kind: kind.__name__)
def test_a_body_is_taken_or_refused_alike(kind):
    good, adapter = sample(kind), TypeAdapter(kind)
    assert in_browser(kind, good) == on_server(adapter, good) == good
    for data in variants(good):
        assert in_browser(kind, data) == on_server(adapter, data), data


@pytest.mark.parametrize("text", ["", "{", "[]", "null", "[" * 100_000])
def test_a_body_that_is_no_json_object_is_refused(text):
    with pytest.raises(CobblekeyError) as refused:
        parse_body(next(iter(BODIES)), text)
    assert refused.value.code == "body_not_json"
