"""The templates of the exercises. Each file beside this one holds those of one unit.

    name     its brief is ``brief.NAME`` in ``locales/*/briefs.toml``, filled from the same slots
    kind     the kind of Action Card
    code     a right program. ``$colour`` and ``$other`` are two colours, and ``$sign`` is one of
             ``<``, ``<=``, ``>`` and ``>=``
    numbers  the other slots, each with its lowest and highest value. ``$n_up`` is ``$n`` plus one
    bugs     a misreading, some of the code, and what a pupil with that misreading puts there.
             To them the result does what the brief asks, or just what the right program does
    spares   sets of wrong lines to order. Without any, a bug in one line gives the spare line

``$edge`` is ``$sign`` with its ``=`` added or taken away, ``$back`` points the other way, and
``$back_edge`` does both. Code with a ``$sign`` has the first two as bugs without listing them.
"""

import random
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from string import Template
from typing import NamedTuple

from cobblekey.cards.numbers import COLOURS

Slots = Mapping[str, str | int]

_EDGE = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
_BACK = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


class Bug(NamedTuple):
    misreading: str
    right: str
    wrong: str


class ExerciseTemplate(NamedTuple):
    name: str
    kind: str
    code: str
    numbers: Mapping[str, list[int]]
    bugs: tuple[Bug, ...]
    spares: list[list[str]]

    def draw_slots(self, rng: random.Random) -> Slots:
        colour, other = rng.sample(COLOURS, 2)
        sign = rng.choice(list(_EDGE))
        slots: dict[str, str | int] = {"colour": colour, "other": other, "sign": sign}
        slots |= {"edge": _EDGE[sign], "back": _BACK[sign], "back_edge": _BACK[_EDGE[sign]]}
        for name, (low, high) in self.numbers.items():
            number = rng.randint(low, high)
            slots |= {name: number, f"{name}_up": number + 1}
        return slots

    def sign_bugs(self, slots: Slots) -> list[Bug]:
        if "$sign" not in self.code:
            return []
        edge = "strict-includes-equal" if "=" in str(slots["sign"]) else "or-equal-left-out"
        return [Bug(edge, "$sign", "$edge"), Bug("comparison-reversed", "$sign", "$back")]

    def program(self, slots: Slots, bug: Bug | None = None) -> str:
        return fill(self.code.replace(bug.right, bug.wrong, 1) if bug else self.code, slots)


def fill(text: str, slots: Slots) -> str:
    return Template(text).substitute(slots)


@cache
def templates(unit: str) -> tuple[ExerciseTemplate, ...]:
    file = Path(__file__).with_name(f"{unit}.toml")
    return tuple(
        ExerciseTemplate(
            name=entry["name"],
            kind=entry["kind"],
            code=entry["code"].rstrip(),
            numbers=entry.get("numbers", {}),
            bugs=tuple(Bug(*bug) for bug in entry.get("bugs", ())),
            spares=entry.get("spares", []),
        )
        for entry in tomllib.loads(file.read_text(encoding="utf-8"))["templates"]
    )
