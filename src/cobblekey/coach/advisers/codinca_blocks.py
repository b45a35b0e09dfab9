"""The turn that leaves rivals with three keys the fewest ways to win on their next turn."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from cobblekey.coach.advisers.codinca_plans import Plan, merit, plan_of
from cobblekey.coach.advisers.codinca_rivals import Danger, Rival, danger, danger_by_distance
from cobblekey.games.codinca.actions import END
from cobblekey.games.codinca.position import Position
from cobblekey.games.codinca.rules import Codinca

TRIED_WITH_A_SPIRIT = 12
"""How many of the safest turns are tried with a Spirit Card as well, in some fifty ways each."""


def safest(
    rules: Codinca, position: Position, plans: Sequence[Plan], rivals: Sequence[Rival]
) -> Plan:
    """The first of the safest ``plans``, or one with a Spirit Card added if that is safer still."""

    def risk(plan: Plan) -> Danger:
        return danger(rivals, plan.after)

    if not any(risk(plans[0])):
        return plans[0]
    # A stalemate gives a rival no next turn, but it is no block for a player who is behind.
    ranked = _ranked((plan for plan in plans if not _loses(plan, position.to_move)), rivals)
    choices = [plans[0], _least_risk(ranked, rivals)]
    if any(risk(choices[-1])):
        unfinished = (plan for plan in ranked if plan.moves[-1] == END and not plan.spent)
        starts = _one_of_each(unfinished, lambda after: [r.tiles(after.board) for r in rivals])
        longer = [
            plan
            for start in starts[:TRIED_WITH_A_SPIRIT]
            for plan in _with_a_spirit(rules, position, start)
        ]
        if longer:
            choices.append(_least_risk(_ranked(sorted(longer, key=merit), rivals), rivals))
    return min(choices, key=risk)


def _loses(plan: Plan, seat: int) -> bool:
    return bool(plan.after.ending) and plan.after.scores[seat] < max(plan.after.scores)


def _ranked(plans: Iterable[Plan], rivals: Sequence[Rival]) -> list[Plan]:
    """The safest by distance first, with only the first to leave the rivals in each situation."""
    different = _one_of_each(plans, lambda after: [rival.situation(after) for rival in rivals])
    return sorted(different, key=lambda plan: danger_by_distance(rivals, plan.after))


def _least_risk(ranked: Sequence[Plan], rivals: Sequence[Rival]) -> Plan:
    # A block that distances show is the easiest to check, and the quickest to find.
    if not danger_by_distance(rivals, ranked[0].after).by_actions:
        return ranked[0]
    return min(ranked, key=lambda plan: danger(rivals, plan.after))


def _one_of_each(plans: Iterable[Plan], kind: Callable[[Position], list[Hashable]]) -> list[Plan]:
    first: dict[Hashable, Plan] = {}
    for plan in plans:
        first.setdefault(tuple(kind(plan.after)), plan)
    return list(first.values())


def _with_a_spirit(rules: Codinca, position: Position, plan: Plan) -> Iterator[Plan]:
    """The plan with one card spent last, where the next player may not undo it."""
    basics = plan.moves[:-1]
    before_end = position
    for move in basics:
        before_end = rules.apply(before_end, move)[0]
    hand = position.cards.spirits[position.to_move]
    for move in rules.legal_moves(before_end):
        # Every card pushes and rotates alike.
        if move != END and (move.verb == "trap" or move.parts[0] == hand[0]):
            moves = (*basics, move)
            if longer := plan_of(rules, position, moves) or plan_of(rules, position, (*moves, END)):
                yield longer
