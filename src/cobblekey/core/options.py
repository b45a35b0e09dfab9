"""A game's options, described so that they can be checked and offered without knowing the game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from typing_extensions import TypedDict

from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt

OptionKind = Literal["flag", "number", "choice", "seat", "picks"]


class OptionJson(TypedDict):
    """An option, for a form to offer. ``highest`` is the upper limit of a ``number``."""

    name: str
    kind: OptionKind
    default: bool | int | str | None
    choices: list[str]
    highest: int


@dataclass(frozen=True)
class Option:
    """``seat`` is a seat's number, and ``picks`` a different choice per seat. Both may be None."""

    name: str
    kind: OptionKind
    default: bool | int | str | None
    choices: tuple[str, ...] = ()
    highest: int = 0

    def to_json(self) -> OptionJson:
        return {
            "name": self.name,
            "kind": self.kind,
            "default": self.default,
            "choices": list(self.choices),
            "highest": self.highest,
        }

    def check(self, value: object, players: int) -> bool | int | str | tuple[str, ...] | None:
        """The value, if it is valid for this option. Raises ``BadSetup``."""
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


def read_options(
    known: Sequence[Option], given: Mapping[str, object], players: int
) -> dict[str, Any]:
    """Every option with its value, given or default. Raises ``BadSetup``."""
    names = [option.name for option in known]
    for name in given:
        if name not in names:
            raise BadSetup("unknown_option", option=excerpt(name), known=names)
    return {
        option.name: option.check(given.get(option.name, option.default), players)
        for option in known
    }
