"""Completes the OpenAPI schema with what no route declares: the games' JSON and the socket's."""

from typing import Any, get_args

from pydantic import TypeAdapter

from cobblekey.games import GAMES
from cobblekey.tables.messages import ServerMessage

_REF = "#/components/schemas/{model}"


def complete(document: dict[str, Any]) -> None:
    """The document is changed in place."""
    schemas = document["components"]["schemas"]
    games = GAMES.values()
    unions = {
        "GameView": [game.view_type for game in games],
        "GameGuide": [game.guide_type for game in games],
        "ServerMessage": list(get_args(ServerMessage)),
    }
    members = [member for union in unions.values() for member in union]
    refs, found = TypeAdapter.json_schemas(
        [(member, "serialization", TypeAdapter(member)) for member in members], ref_template=_REF
    )
    for name, definition in found["$defs"].items():
        schemas.setdefault(name, definition)
    for name, union in unions.items():
        schemas[name] = {"anyOf": [refs[member, "serialization"] for member in union]}
    version = {"type": "object", "properties": {"version": {"type": "integer"}}}
    schemas["TableGuide"] = {
        "allOf": [{"$ref": _REF.format(model="GameGuide")}, version | {"required": ["version"]}]
    }
