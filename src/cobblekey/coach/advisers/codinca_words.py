"""The sentences of Codinca's hints and reviews."""

from collections.abc import Iterator, Sequence

from cobblekey.coach.advice import Advice, Clue, Sentence, sentence
from cobblekey.coach.advisers.codinca_plans import Plan
from cobblekey.coach.advisers.codinca_rivals import ACTIONS_IN_A_TURN, Block, Rival, danger
from cobblekey.games.codinca.keys import group_of
from cobblekey.games.codinca.rules import Codinca

_FACES = {"G": "gold", "S": "stone"}


def explain(
    plan: Plan, quickest: Plan, rivals: Sequence[Rival], reason: Sequence[Sentence] = ()
) -> Advice:
    """``quickest`` ends nearest to a key. ``reason`` is for a plan that is not the plain best."""
    actions = [event.to_json() for event in plan.events if event.verb != "end"]
    places = [cell for action in actions for cell in action.get("cells", ())]
    cards = [f"card {action['card']}" for action in actions if "card" in action]
    first = actions[0] if actions else {}
    first_cells = first.get("cells", [])
    group = group_of(plan.key)
    rivals = [] if plan.after.ending else rivals
    blocks = danger(rivals, plan.after) < danger(rivals, quickest.after)

    if "card" in first:
        start = Clue([sentence("spirit")], cards[:1])
    else:
        start = Clue([sentence("tiles" if first else "no_actions", cells=first_cells)], first_cells)
    if blocks:
        target = [sentence("rival.first", **_facts_of(rival)) for rival in rivals]
    elif plan.distance > quickest.distance:
        target = [sentence("look_around")]
    else:
        target = [sentence("key" if plan.distance else "key_now", group=group)]
    steps = [sentence(f"do.{action['verb']}", **action) for action in actions]
    if not plan.distance:
        steps.append(sentence("claims", group=group))
    elif blocks or reason:
        steps.append(sentence("end"))
    else:
        steps.append(sentence("nearer", count=plan.distance, group=group))
    # A block of a win has its own reason, below.
    steps += () if blocks else reason
    for rival in rivals:
        steps += _about_rival(rival, plan, quickest)
    return Advice(plan.notations, (Clue(target), start, Clue(steps, [*cards, *places])))


def about_block(rules: Codinca, block: Block, key: str) -> Sentence:
    group, faces = block.key.split(":")
    element = rules.setup.elements[block.seat]
    facts = {"element": element, "group": group, "faces": [_FACES[face] for face in faces]}
    return sentence(f"rival.{key}", count=block.away, **facts)


def about_spirits(rival: Rival, plan: Plan, other: Plan) -> Iterator[Sentence]:
    """That the plan leaves a rival's Spirit Cards fewer keys than the other does, if so."""
    left, otherwise = rival.spirit_keys(plan.after), rival.spirit_keys(other.after)
    if left < otherwise:
        facts = {"count": rival.spirit_count, "otherwise": otherwise, "left": left}
        yield sentence("rival.spirit_block", **facts, **_facts_of(rival))


def _about_rival(rival: Rival, plan: Plan, quickest: Plan) -> Iterator[Sentence]:
    """Why the plan stops this rival, or a warning that it may not."""
    facts = _facts_of(rival)
    if winning := rival.winning_keys(plan.after):
        yield sentence("rival.may_win", count=len(winning), possible=len(rival.keys), **facts)
        return
    if rival.winning_keys(quickest.after):
        away = rival.distance(plan.after.board)
        why = "too_far" if away > ACTIONS_IN_A_TURN else "barred"
        yield sentence(f"rival.{why}", count=away, **facts)
    else:
        yield from about_spirits(rival, plan, quickest)
    if rival.spirit_count:
        warning = "spirit" if rival.spirit_keys(plan.after) else "trap"
        yield sentence(f"rival.{warning}", element=facts["element"], count=rival.spirit_count)


def _facts_of(rival: Rival) -> dict[str, object]:
    return {"element": rival.rules.setup.elements[rival.seat], "group": group_of(rival.keys[0])}
