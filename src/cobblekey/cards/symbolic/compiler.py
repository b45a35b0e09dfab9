"""The entry point: from a card's code to the diagram of the runs that solve it."""

from typing import NamedTuple

from cobblekey.cards.language.program import Program, on_a_new_stack
from cobblekey.cards.numbers import COLOURS, VALUES
from cobblekey.cards.symbolic import containers
from cobblekey.cards.symbolic.diagrams import Diagram, Unsupported
from cobblekey.cards.symbolic.execution import Card, Execution, Frame
from cobblekey.cards.symbolic.expressions import Evaluator
from cobblekey.cards.symbolic.operators import truth
from cobblekey.cards.symbolic.statements import HANDLERS, call_function


class Result(NamedTuple):
    """``solving`` is the condition that a run solves the card, or None if it was not found."""

    solving: Diagram | None
    work: int


def execute(program: Program, length: int, max_work: int) -> Result:
    try:
        return _execute(program, length, max_work)
    except RecursionError:
        return on_a_new_stack(lambda: _execute(program, length, max_work))


def _execute(program: Program, length: int, max_work: int) -> Result:
    execution = Execution(max_work)
    try:
        colours = tuple(map(execution.scalar, COLOURS))
        values = tuple(map(execution.scalar, VALUES))
        cards = []
        for place in range(length):
            attributes = {
                "colour": execution.node(2 * place, colours),
                "value": execution.node(2 * place + 1, values),
            }
            cards.append(execution.reference(Card(attributes.__getitem__)))
        given = cards[0] if program.takes_one else containers.create_of(execution, list, cards)
        evaluator = Evaluator(execution, Frame((), None), HANDLERS)
        is_true = truth(execution, call_function(evaluator, program.tree, [given]))
        return Result(execution.both(execution.active, is_true), execution.work)
    except Unsupported:
        return Result(None, execution.work)
    finally:
        execution.release()
