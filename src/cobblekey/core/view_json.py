"""Reading a view back from its JSON."""

import random
from collections.abc import Mapping
from typing import Any

from cobblekey.core import validate
from cobblekey.core.errors import BadSetup
from cobblekey.core.log import Event
from cobblekey.core.rules import AnyRules
from cobblekey.core.start import Games
from cobblekey.core.state import STOPPED, Start, State, View


def read_view(games: Games, source: object) -> View:
    """Fields that it does not know are ignored, since a later server may send more."""
    data = validate.mapping(source, "view")
    rules = games[validate.choice(data.get("game"), "game", games)].set_up(
        validate.number(data.get("players"), "players"),
        validate.mapping(data.get("options"), "options"),
        validate.mapping(data.get("material"), "material"),
    )
    seat = _seat(data.get("seat"), rules)
    entries = data.get("log")
    # A list skips ``validate.items``, because a long game can exceed its length limit.
    entries = entries if type(entries) is list else validate.items(entries, "log")
    is_stopped = data.get("ending") == STOPPED
    try:
        log = tuple(_event(validate.mapping(entry, "log"), rules) for entry in entries)
        # Stopping leaves the position as it was.
        fields = {**data, "ending": None} if is_stopped else data
        observation = rules.read_observation(fields, seat, log)
        position = rules.determinize(observation, log, random.Random(0))
    except BadSetup:
        raise
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        # Each game's log has its own fields, which are checked by dealing cards to fit them.
        raise BadSetup("view_damaged") from error
    if rules.observe(position, seat) != observation:
        raise BadSetup("view_damaged")
    return State(Start(rules, position, 0, log), position, stopped=is_stopped).view(seat)


def _seat(value: object, rules: AnyRules) -> int | None:
    return None if value is None else validate.number(value, "seat", 0, rules.players - 1)


def _event(entry: Mapping[str, Any], rules: AnyRules) -> Event:
    fields = validate.plain_mapping(entry)
    seat = _seat(fields.pop("seat", None), rules)
    return rules.read_event(seat, validate.text(fields.pop("verb", None), "verb"), fields)
