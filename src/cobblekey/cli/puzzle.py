"""``cobblekey puzzle``."""

import json
import random
from collections.abc import Iterator, Mapping
from datetime import date
from textwrap import indent
from typing import TYPE_CHECKING, Annotated

import typer

from cobblekey.core.errors import BadSetup
from cobblekey.core.messages import say

if TYPE_CHECKING:
    from cobblekey.learning.puzzles import Puzzle

_CELL_WIDTH = 4


def puzzle(
    kind: Annotated[str, typer.Argument(help=say("cli.puzzle.kind"))],
    seed: Annotated[int | None, typer.Option(help=say("cli.puzzle.seed"))] = None,
    level: Annotated[int | None, typer.Option(help=say("cli.puzzle.level"))] = None,
    topic: Annotated[str | None, typer.Option(help=say("cli.puzzle.topic"))] = None,
    answer: Annotated[str | None, typer.Option(help=say("cli.puzzle.answer"))] = None,
    as_json: Annotated[bool, typer.Option("--json", help=say("cli.puzzle.json"))] = False,
) -> None:
    from cobblekey.learning import puzzles

    if kind == "daily":
        if (seed, level, topic) != (None, None, None):
            raise BadSetup("puzzle_daily_is_fixed")
        kind, seed, level = puzzles.daily(date.today())
    elif seed is None:
        if answer is not None:
            raise BadSetup("puzzle_answer_needs_seed")
        seed = random.randrange(puzzles.FRESH_SEEDS)
    made = puzzles.puzzle(kind, seed, level=level, topic=topic)
    verdict = {} if answer is None else {"right": made.is_right(answer)}
    if as_json:
        print(json.dumps(made.to_json() | verdict))
    elif verdict:
        print(say("cli.puzzle.right" if verdict["right"] else "cli.puzzle.wrong"))
    else:
        print("\n\n".join(_paragraphs(made)))


def _paragraphs(made: "Puzzle") -> Iterator[str]:
    position = made.position
    yield made.question()
    if made.kind == "key":
        yield "\n".join(f"{4 - n}  {' '.join(row)}" for n, row in enumerate(position["board"]))
        yield "   a b c d"
        yield say("cli.puzzle.key", {"key": position["keys"][0]})
        if spirits := position["spirits"][0]:
            yield say("cli.puzzle.spirit", {"card": spirits})
    for card, action in position.get("actions", {}).items():
        heading = say("cli.puzzle.action", {"id": card, "count": action["points"]})
        yield f"{heading}\n{indent(action['code'], '    ')}"
    for run in made.runs:
        yield say("cli.puzzle.run", {"id": run["action"], "cards": " ".join(run["cards"])})
    if position.get("table") and not made.runs:
        yield _grid(position["table"])
        yield say("cli.puzzle.hand", {"cards": " ".join(position["hands"][0])})
    if made.choices:
        between = "\n    " if made.kind == "wrong-play" else " "
        yield between.join([say("cli.puzzle.choices"), *made.choices])
    again = f"cobblekey puzzle {made.kind} --seed {made.seed} --level {made.level}"
    again += f" --topic {made.topic}" if made.topic else ""
    yield say("cli.puzzle.how", {"format": f"{made.kind}.format", "command": again})


def _grid(table: Mapping[str, str]) -> str:
    """The table with x along the top and y down the side, and a free cell all round."""
    xs, ys = (
        range(min(axis) - 1, max(axis) + 2)
        for axis in zip(*(map(int, cell.split(",")) for cell in table), strict=True)
    )
    rows = [["", *xs], *([y, *(table.get(f"{x},{y}", ".") for x in xs)] for y in ys)]
    return "\n".join("".join(f"{cell:>{_CELL_WIDTH}}" for cell in row) for row in rows)
