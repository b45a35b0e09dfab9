"""A game's options, described so that they can be checked and offered without knowing the game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt


@dataclass(frozen=True)
class Option:
    """``seat`` is a seat's number, and ``picks`` a different choice per seat. Both may be None."""

    name: str
    kind: Literal["flag", "number", "choice", "seat", "picks"]
    default: Any
    choices: tuple[str, ...] = ()
    highest: int = 0

    def check(self, value: object, players: int) -> Any:
        match self.kind:
            case "flag":
                return validate.flag(value, self.name)
            case "number":
                return validate.number(value, self.name, 0, self.highest)
            case "choice":
                return validate.choice(value, self.name, self.choices)
            case _ if value is None:
                return None
            case "seat":
                return validate.number(value, self.name, 0, players - 1)
            case "picks":
                listed = validate.items(value, self.name, length=players)
                picks = tuple(validate.choice(pick, self.name, self.choices) for pick in listed)
                if len(set(picks)) < players:
                    raise BadSetup("picked_twice", field=self.name)
                return picks


def settle(known: Sequence[Option], given: Mapping[str, Any], players: int) -> dict[str, Any]:
    """Every option with its value, given or default."""
    names = [option.name for option in known]
    for name in given:
        if name not in names:
            raise BadSetup("unknown_option", option=excerpt(name), known=names)
    return {
        option.name: option.check(given.get(option.name, option.default), players)
        for option in known
    }
