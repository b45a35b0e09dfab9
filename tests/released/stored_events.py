"""Which types of event a database holds no sample of."""

from typing import Literal, get_args, get_origin, get_type_hints

from cobblekey.server.classes.state import ClassEvent
from cobblekey.tables.events import TableEvent

EVENTS = {"changes": TableEvent, "class_events": ClassEvent}
"""By the table that stores them."""


def unsampled(select):
    """``select`` runs a query on SQLite. A type that has several shapes needs a sample of each."""
    missing = set()
    for table, union in EVENTS.items():
        stored = set(map(tuple, select(f"SELECT kind, json_extract(data, '$.kind') FROM {table}")))
        stored |= {(name, None) for name, _ in stored}
        for event in get_args(union):
            hints = get_type_hints(event)
            kinds = get_args(hints["kind"]) if get_origin(hints.get("kind")) is Literal else [None]
            wanted = {(name, kind) for name in get_args(hints["type"]) for kind in kinds}
            missing |= {" ".join(filter(None, [table, *one])) for one in wanted - stored}
    return sorted(missing)
