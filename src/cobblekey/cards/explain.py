"""Why a run does or does not solve its Action Card, from the referee's own run of the code."""

from collections.abc import Mapping, Sequence

from typing_extensions import TypedDict

from cobblekey.cards.asterisks import Constraint, identities
from cobblekey.cards.decision_tree import DecisionTree, decision_tree_for
from cobblekey.cards.deck import ActionCard, read_action
from cobblekey.cards.language.tracing import TraceStep
from cobblekey.cards.numbers import ASTERISK, FACES, NUMBER_PILE_CARDS
from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, IllegalMove, RefusalJson, excerpt

MAX_RUN = 200
_STEPS_TO_CHOOSE = 50_000


class TraceJson(TypedDict):
    """The verdict on a run, with each step of the code. ``cut`` says that steps were left out.

    ``stand_ins`` is the run with a Number Card in place of each Asterisk, and ``refusal`` is the
    reason when the run does not solve the card.
    """

    solved: bool
    stand_ins: list[str]
    steps: list[TraceStep]
    cut: bool
    refusal: RefusalJson | None


def explain(material: Mapping[str, object], action: str, cards: Sequence[str]) -> TraceJson:
    """Trace an Action Card of a game's material on a run. Raises ``BadSetup`` or ``TooComplex``."""
    actions = validate.items(material.get("actions", ()), "actions")
    entry = next((card for card in actions if card["id"] == action), None)
    if entry is None:
        raise BadSetup("no_such_card", card=excerpt(action))
    card = read_action(action, entry)
    if not 0 < len(validate.items(cards, "cards")) <= MAX_RUN:
        raise BadSetup("run_length", limit=MAX_RUN)
    run = [validate.choice(each, "cards", sorted(NUMBER_PILE_CARDS)) for each in cards]
    if card.takes_one and len(run) > 1:
        refusal = too_many(card, run).to_json()
        return {"solved": False, "stand_ins": run, "steps": [], "cut": False, "refusal": refusal}
    tree = decision_tree_for(card.code, card.takes_one)
    chosen = stand_ins(tree, run)
    trace = tree.program.trace([FACES[each] for each in chosen])
    return {
        "solved": trace.verdict.solved,
        "stand_ins": chosen,
        "steps": list(trace.steps),
        "cut": trace.cut,
        "refusal": None if trace.verdict.solved else why_not(card, tree, run).to_json(),
    }


def stand_ins(tree: DecisionTree, run: Sequence[str]) -> list[str]:
    """The run with its Asterisks as cards that solve it, or else as ones that get furthest."""
    if ASTERISK not in run:
        return list(run)
    found = identities([Constraint(tree, run, range(len(run)))])
    if found is not None:
        return [found.get(index, card) for index, card in enumerate(run)]
    # No identity solves it. The run that takes the most steps makes the most useful trace.
    tries: list[tuple[int, list[str]]] = []
    for guess in FACES:
        cards = [guess if card == ASTERISK else card for card in run]
        tries.append((tree.program.run([FACES[each] for each in cards]).steps, cards))
        if sum(steps for steps, _ in tries) > _STEPS_TO_CHOOSE:
            break
    return max(tries, key=lambda tried: tried[0])[1]


def too_many(card: ActionCard, run: Sequence[str], **where: object) -> IllegalMove:
    return IllegalMove("run_takes_one", action=card.id, title=card.name, run=list(run), **where)


def why_not(
    card: ActionCard, tree: DecisionTree, run: Sequence[str], **where: object
) -> IllegalMove:
    """The refusal of a run that does not solve its card: on which card, and at which line."""
    if card.takes_one and len(run) > 1:
        return too_many(card, run, **where)
    verdict = tree.program.run([FACES[each] for each in stand_ins(tree, run)])
    index = verdict.last_card
    reason = {
        "code": f"run_{verdict.ending}" + ("_unread" if index is None else ""),
        "facts": {
            "line": verdict.line,
            "card": None if index is None else run[index],
            "error": verdict.error,
        },
    }
    return IllegalMove(
        "run_fails_with_asterisk" if ASTERISK in run else "run_fails",
        action=card.id,
        title=card.name,
        run=list(run),
        line=verdict.line,
        index=index,
        cause=reason,
        **where,
    )
