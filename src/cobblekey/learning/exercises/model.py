"""Making an exercise from its name."""

import random
import re
from collections.abc import Sequence
from functools import lru_cache
from textwrap import indent
from typing import NamedTuple

from cobblekey.cards.decision_tree import decision_tree_for
from cobblekey.cards.deck import ONE_CARD_KINDS
from cobblekey.cards.hands import Cards
from cobblekey.cards.language import BadCode
from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.learning.counterexample import Limits, compare
from cobblekey.learning.course.units import find_unit
from cobblekey.learning.exercises.examples import examples
from cobblekey.learning.exercises.templates import Bug, ExerciseTemplate, Slots, fill, templates

KINDS = ("order", "fix", "write")
MAX_SEED = 10**6
INDENT = "    "

_NAME = re.compile(r"([^/]+)/([^/]+)/(-?[0-9]{1,20})")
_SHORT_RUNS = Limits(long_steps=0, compile_work=0)
_SIGN_BUG_SHARE = 0.2
"""Where a template has bugs of its own, which are about its unit's idea."""


class Exercise(NamedTuple):
    """``reference`` is a right body. ``accepts`` solves it, and ``rejects`` does not.

    To order, there are ``lines``, of which ``spares`` are wrong. To fix, there is ``buggy``, which
    a pupil with ``misreading`` might have written.
    """

    kind: str
    unit: str
    seed: int
    template: str
    slots: Slots
    card_kind: str
    reference: str
    accepts: Cards
    rejects: Cards
    lines: tuple[str, ...] = ()
    spares: tuple[str, ...] = ()
    buggy: str = ""
    misreading: str | None = None

    @property
    def name(self) -> str:
        return exercise_name(self.kind, self.unit, self.seed)

    @property
    def takes_one(self) -> bool:
        return self.card_kind in ONE_CARD_KINDS

    @property
    def header(self) -> str:
        return f"def solves({'card' if self.takes_one else 'cards'}):"

    @property
    def orders_header(self) -> bool:
        """One line has no order or indent, so the ``def`` line is then one of those to place."""
        return self.kind == "order" and "\n" not in self.reference

    @property
    def answer(self) -> str:
        if self.orders_header:
            return f"{self.header}\n{indent(self.reference, INDENT)}"
        return self.reference


def exercise_name(kind: str, unit: str, seed: int) -> str:
    return f"{kind}/{unit}/{seed}"


def exercise(name: str) -> Exercise:
    """The exercise named ``KIND/UNIT/SEED``. Raises ``BadSetup`` if there is none."""
    parts = _NAME.fullmatch(validate.text(name, "exercise"))
    if not parts:
        raise BadSetup("exercise_name", found=excerpt(name))
    kind = validate.choice(parts[1], "kind", KINDS)
    return _make(kind, find_unit(parts[2]).id, validate.number(int(parts[3]), "seed", 0, MAX_SEED))


@lru_cache(maxsize=512)
def _make(kind: str, unit: str, seed: int) -> Exercise:
    # Seeds in a row take the templates in turn, and each kind starts at another.
    choices = templates(unit)
    template = choices[(seed + KINDS.index(kind)) % len(choices)]
    rng = random.Random(exercise_name(kind, unit, seed))
    while True:
        slots = template.draw_slots(rng)
        reference = template.program(slots)
        tree = decision_tree_for(reference, template.kind in ONE_CARD_KINDS)
        if not (runs := examples(tree.program, rng)):
            continue
        plain = Exercise(kind, unit, seed, template.name, slots, template.kind, reference, *runs)
        if made := _COMPLETE[kind](plain, template, rng):
            return made


def _with_bug(plain: Exercise, template: ExerciseTemplate, rng: random.Random) -> Exercise | None:
    bug = _choose_bug(template.bugs, template.sign_bugs(plain.slots), rng)
    buggy = template.program(plain.slots, bug)
    if not _is_wrong(buggy, plain):
        return None
    return plain._replace(buggy=buggy, misreading=bug.misreading)


def _with_lines(plain: Exercise, template: ExerciseTemplate, rng: random.Random) -> Exercise | None:
    body = [line for line in plain.reference.split("\n") if line]
    if template.spares:
        spares = [fill(line, plain.slots) for line in rng.choice(template.spares)]
    else:
        in_one_line = [bug for bug in template.bugs if _changes_one_line(bug)]
        bug = _choose_bug(in_one_line, template.sign_bugs(plain.slots), rng)
        buggy = template.program(plain.slots, bug)
        spares = [line for line in buggy.split("\n") if line and line not in body]
        if len(spares) != 1 or not _is_wrong(buggy, plain):
            return None
    lines = rng.sample([*body, *spares], len(body) + len(spares))
    if plain.orders_header:
        # Anywhere else, it would say that the right line is above it or be in its place already.
        lines.append(plain.header)
    elif _is_in_order(lines, body, plain):
        return None
    return plain._replace(lines=tuple(map(str.strip, lines)), spares=tuple(map(str.strip, spares)))


def _is_in_order(lines: list[str], body: list[str], plain: Exercise) -> bool:
    """Whether the shuffled lines are right as they stand, with the spares or without them."""
    without_spares = "\n".join(line for line in lines if line in body)
    as_shown = "\n".join(line.strip() for line in lines)
    return not (_is_wrong(without_spares, plain) and _is_wrong(as_shown, plain))


def _as_it_is(plain: Exercise, template: ExerciseTemplate, rng: random.Random) -> Exercise:
    return plain


_COMPLETE = {"order": _with_lines, "fix": _with_bug, "write": _as_it_is}


def _choose_bug(own: Sequence[Bug], of_sign: Sequence[Bug], rng: random.Random) -> Bug:
    takes_sign = not own or (of_sign and rng.random() < _SIGN_BUG_SHARE)
    return rng.choice(of_sign if takes_sign else own)


def _changes_one_line(bug: Bug) -> bool:
    return "\n" not in bug.right + bug.wrong and bug.right.strip() != bug.wrong.strip()


def _is_wrong(code: str, plain: Exercise) -> bool:
    """Whether the code is refused, or goes wrong on a short run."""
    try:
        tree = decision_tree_for(code, plain.takes_one)
    except BadCode:
        return True
    reference = decision_tree_for(plain.reference, plain.takes_one)
    return compare(tree, reference, _SHORT_RUNS).run is not None
