"""``cobblekey puzzle``."""

import json
import random
from datetime import date
from typing import Annotated

import typer

from cobblekey.core.errors import BadSetup
from cobblekey.core.messages import say
from cobblekey.learning import puzzles

_KIND_HELP = say("cli.puzzle.kind", {"kinds": list(puzzles.KINDS)})


def puzzle(
    kind: Annotated[str, typer.Argument(help=_KIND_HELP)],
    seed: Annotated[int | None, typer.Option(help=say("cli.puzzle.seed"))] = None,
    level: Annotated[int | None, typer.Option(help=say("cli.puzzle.level"))] = None,
    topic: Annotated[str | None, typer.Option(help=say("cli.puzzle.topic"))] = None,
    answer: Annotated[str | None, typer.Option(help=say("cli.puzzle.answer"))] = None,
    as_json: Annotated[bool, typer.Option("--json", help=say("cli.puzzle.json"))] = False,
) -> None:
    if kind == "daily":
        if (seed, level, topic) != (None, None, None):
            raise BadSetup("puzzle_daily_is_fixed")
        kind, seed, level = puzzles.daily(date.today())
    elif seed is None:
        if answer is not None:
            raise BadSetup("puzzle_answer_needs_seed")
        seed = random.randrange(puzzles.FRESH_SEEDS)
    made = puzzles.puzzle(kind, seed, level=level, topic=topic)
    if answer is None:
        print(json.dumps(made.to_json()) if as_json else _as_text(made))
    elif as_json:
        print(json.dumps({**made.to_json(), "right": made.is_right(answer)}))
    else:
        print(say("cli.puzzle.right" if made.is_right(answer) else "cli.puzzle.wrong"))


def _as_text(made: puzzles.Puzzle) -> str:
    command = f"cobblekey puzzle {made.kind} --seed {made.seed} --level {made.level}"
    if made.topic:
        command += f" --topic {made.topic}"
    how = say("cli.puzzle.how", {"format": f"{made.kind}.format", "command": command})
    return "\n\n".join([made.question(), *made.definition.text(made), how])
