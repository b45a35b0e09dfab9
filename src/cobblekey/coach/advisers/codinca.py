"""Advice for Codinca. The best turn leaves its player fewest actions from a key.

Before that comes leaving no rival a win on their next turn. A Spirit Card is spent only to claim a
key at once, or to block such a win.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, cast

from cobblekey.bots.codinca.distance import distance
from cobblekey.coach.advice import Advice, Clue, Sentence, TurnComparison, sentence
from cobblekey.coach.advisers.codinca_rivals import ACTIONS_IN_A_TURN, Rival, rivals_near_winning
from cobblekey.core.log import Event
from cobblekey.core.move import Move
from cobblekey.core.state import State, View
from cobblekey.games.codinca.keys import arrangement, group_of
from cobblekey.games.codinca.position import BOTH_TAKEN, START, Position
from cobblekey.games.codinca.rules import Codinca

BASIC_ACTIONS = ("switch", "flip")


class Plan(NamedTuple):
    """One way to play the rest of a turn."""

    distance: int
    """Switches and flips from ``key`` once the moves are made."""
    spent: int
    """How many Spirit Cards it uses."""
    key: str
    moves: tuple[Move, ...]
    events: tuple[Event, ...]
    after: Position
    blocks: bool = False
    """Whether it was chosen over a turn that gets nearer to a key, to hinder a rival."""


class CodincaAdviser:
    def advise(self, view: View, draft: Sequence[str]) -> Advice:
        plan = _best_plan(view, draft)
        actions = [event.to_json() for event in plan.events if event.verb != "end"]
        places = [cell for action in actions for cell in action.get("cells", ())]
        cards = [f"card {action['card']}" for action in actions if "card" in action]
        first_cells = actions[0].get("cells", []) if actions else []
        group = group_of(plan.key)

        if cards:
            start = "spirit"
        elif first_cells:
            start = "tiles"
        else:
            start = "no_actions"
        steps = [sentence(f"do.{action['verb']}", **action) for action in actions]
        rivals = [] if plan.after.ending else _rivals(view)
        if plan.blocks:
            target = [sentence("rival.first", **_facts_of(rival)) for rival in rivals]
        else:
            target = [sentence("key" if plan.distance else "key_now", group=group)]
        if not plan.distance:
            steps.append(sentence("claims", group=group))
        elif plan.blocks:
            steps.append(sentence("end"))
        else:
            steps.append(sentence("nearer", count=plan.distance, group=group))
        for rival in rivals:
            steps += _about_rival(rival, plan)
        clues = (
            Clue(target),
            Clue([sentence(start, cells=first_cells)], cards or first_cells),
            Clue(steps, [*cards, *places]),
        )
        return Advice(tuple(map(str, plan.moves)), clues)

    def begins_turn(self, before: State | None, state: State) -> bool:
        return before is None or (before.to_move, before.scores) != (state.to_move, state.scores)

    def compare_turn(self, states: Sequence[State], moves: Sequence[str]) -> TurnComparison:
        seat = states[0].to_move
        view = states[0].view(seat)
        plan = _best_plan(view)
        keys = view.observation.known.cards.keys[seat]
        board = states[-1].view(None).observation.known.board
        got, _ = _nearest_key(cast(Codinca, view.rules), keys, board, seat)
        cost = max(0, got - plan.distance)
        best = tuple(map(str, plan.moves)) if cost else tuple(moves)
        return TurnComparison(tuple(moves), best, got, min(got, plan.distance), cost)


def _rivals(view: View) -> list[Rival]:
    return rivals_near_winning(cast(Codinca, view.rules), view.observation)


def _facts_of(rival: Rival) -> dict[str, object]:
    return {"element": rival.rules.setup.elements[rival.seat], "group": group_of(rival.keys[0])}


def _about_rival(rival: Rival, plan: Plan) -> Iterator[Sentence]:
    """Why the plan stops this rival, or a warning that it may not."""
    facts = _facts_of(rival)
    if winning := rival.winning_keys(plan.after):
        yield sentence("rival.may_win", count=len(winning), possible=len(rival.keys), **facts)
        return
    away = rival.distance(plan.after.board)
    if plan.blocks and away > ACTIONS_IN_A_TURN:
        yield sentence("rival.too_far", count=away, **facts)
    elif plan.blocks:
        yield sentence("rival.barred", **facts)
    if rival.spirit_count:
        yield sentence("rival.spirit", element=facts["element"], count=rival.spirit_count)


def _best_plan(view: View, draft: Sequence[str] = ()) -> Plan:
    """The best way to go on from a draft, which is tried out on what the seat knows."""
    rules, seat = cast(Codinca, view.rules), view.to_move
    # The guide refuses a draft that breaks a rule or would reveal a face-down Trap.
    turn_is_over = rules.guide(view.observation, draft)["done"]
    position: Position = view.observation.known
    keys = position.cards.keys[seat]
    for notation in draft:
        position, _, _ = rules.apply(position, rules.parse(notation))
    if turn_is_over:
        away, key = _nearest_key(rules, keys, position.board, seat)
        return Plan(away, 0, key, (), (), position)
    plans = sorted(_plans(rules, position, _can_claim), key=_merit)
    return _safest(plans, position, _rivals(view))


def _merit(plan: Plan) -> tuple[int, int, int]:
    return plan.distance, plan.spent, len(plan.moves)


def _safest(plans: Sequence[Plan], position: Position, rivals: Sequence[Rival]) -> Plan:
    """The first of ``plans`` that leaves the rivals fewest keys to win with."""

    def danger(plan: Plan) -> int:
        return sum(len(rival.winning_keys(plan.after)) for rival in rivals)

    if not danger(plans[0]):
        return plans[0]
    # Distances are quick to look up, and a block that they show is the easiest to check.
    best = next((plan for plan in plans if _can_block(plan, rivals)), None)
    if best is None:
        different: dict[object, Plan] = {}
        for plan in plans:
            different.setdefault(tuple(rival.situation(plan.after) for rival in rivals), plan)
        best = min(different.values(), key=danger)
        if danger(best):
            best = _block_with_spirit(position, rivals) or best
    return best._replace(blocks=True) if danger(best) < danger(plans[0]) else plans[0]


def _can_block(plan: Plan, rivals: Sequence[Rival]) -> bool:
    """Whether the turn can end with every rival's keys more than a turn away."""
    nearest = min(rival.distance(plan.after.board) for rival in rivals)
    return nearest + _actions_left(plan) > ACTIONS_IN_A_TURN


def _block_with_spirit(position: Position, rivals: Sequence[Rival]) -> Plan | None:
    """A branch-and-bound search, since a Spirit Card can make fifty times as many turns."""
    best: Plan | None = None

    def may_be_better(plan: Plan) -> bool:
        gets_nearer = best is None or plan.distance - _actions_left(plan) < best.distance
        return gets_nearer and _can_block(plan, rivals)

    for plan in _plans(rivals[0].rules, position, may_be_better):
        if may_be_better(plan):
            best = plan
    return best


def _nearest_key(rules: Codinca, keys: Sequence[str], board: int, seat: int) -> tuple[int, str]:
    """The distance to the nearest of a seat's keys, and that key."""
    found = arrangement(board, rules.setup.mask_starts[seat])
    return min((distance(found, key), key) for key in keys)


def _can_claim(plan: Plan) -> bool:
    return plan.distance <= _actions_left(plan)


def _ends_turn(plan: Plan) -> bool:
    return plan.after.to_move != plan.events[0].seat or plan.after.ending is not None


def _plans(
    rules: Codinca,
    position: Position,
    is_worth_a_spirit: Callable[[Plan], bool],
    moves: tuple[Move, ...] = (),
    events: tuple[Event, ...] = (),
) -> Iterator[Plan]:
    """A depth-first search of the rest of the turn. ``moves`` have been made already."""
    seat = position.to_move
    keys = position.cards.keys[seat]
    spent = sum(move.verb not in BASIC_ACTIONS for move in moves)
    boards_after_spirit: set[int] = set()
    for move in rules.legal_moves(position):
        is_spirit = move.verb not in (*BASIC_ACTIONS, "end")
        # A Spirit Card is tried only as the first move, and never as a Trap that is face down.
        if is_spirit and (moves or (move.verb == "trap" and rules.setup.blind_traps)):
            continue
        after, _, new_events = rules.apply(position, move)
        if is_spirit:
            if after.board in boards_after_spirit:
                continue
            boards_after_spirit.add(after.board)
        away, key = _nearest_key(rules, keys, after.board, seat)
        used = spent + int(is_spirit)
        plan = Plan(away, used, key, (*moves, move), (*events, new_events[0]), after)
        if away and used and not is_worth_a_spirit(plan):
            continue
        if away == 0 or _ends_turn(plan):
            yield plan
        else:
            yield from _plans(rules, after, is_worth_a_spirit, plan.moves, plan.events)


def _actions_left(plan: Plan) -> int:
    if _ends_turn(plan):
        return 0
    return {START: 2, BOTH_TAKEN: 0}.get(plan.after.stage, 1)
