"""An exercise as a pupil is given it, with nothing of its answer but the lines to order."""

from typing_extensions import TypedDict

from cobblekey.core.messages import DEFAULT_LANGUAGE, say
from cobblekey.learning.course.units import units
from cobblekey.learning.exercises.model import KINDS, exercise


class ExerciseJson(TypedDict):
    """``task`` says what to do, and ``brief`` what the card must do.

    ``accepts`` and ``rejects`` are an example run on each side. ``header`` is the ``def`` line
    above the code, or null if it is one of the ``lines`` to order. Those have no indents, and
    ``spares`` of them are wrong. ``code`` is the code to fix.
    """

    name: str
    kind: str
    unit: str
    seed: int
    card_kind: str
    takes_one: bool
    title: str
    task: str
    brief: str
    header: str | None
    accepts: list[str]
    rejects: list[str]
    lines: list[str]
    spares: int
    code: str


def pose(name: str, language: str = DEFAULT_LANGUAGE) -> ExerciseJson:
    """Raises ``BadSetup`` if no exercise has this name."""
    made = exercise(name)
    rule = say(f"brief.{made.template}", made.slots, language)
    return {
        "name": made.name,
        "kind": made.kind,
        "unit": made.unit,
        "seed": made.seed,
        "card_kind": made.card_kind,
        "takes_one": made.takes_one,
        "title": say(f"exercise.kind.{made.kind}.name", None, language),
        "task": say(f"exercise.kind.{made.kind}.task", {"count": len(made.spares)}, language),
        "brief": say(
            f"exercise.brief.{'card' if made.takes_one else 'run'}", {"rule": rule}, language
        ),
        "header": None if made.orders_header else made.header,
        "accepts": list(made.accepts),
        "rejects": list(made.rejects),
        "lines": list(made.lines),
        "spares": len(made.spares),
        "code": made.buggy,
    }


def exercise_title(name: str, language: str) -> str | None:
    """What a report calls an exercise. None if ``name`` is not an exercise's."""
    kind, _, rest = name.partition("/")
    unit = units().get(rest.partition("/")[0])
    if kind not in KINDS or unit is None:
        return None
    facts = {"name": say(f"exercise.kind.{kind}.name", None, language), "unit": unit.number}
    return say("exercise.in_report", facts, language)
