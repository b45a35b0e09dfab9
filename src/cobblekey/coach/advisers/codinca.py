"""Advice for Codinca: the plain best turn, unless another is likelier to win."""

import random
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import cast

from cobblekey.bots.estimates import Estimate, Estimator
from cobblekey.coach.advice import Advice, Clue, Sentence, TurnComparison, sentence
from cobblekey.coach.advisers.codinca_plans import Plan, danger, nearest_key, plain_best, plan_of
from cobblekey.coach.advisers.codinca_rivals import (
    ACTIONS_IN_A_TURN,
    Block,
    Rival,
    nearest_block,
    rivals_near_winning,
    rivals_of,
)
from cobblekey.coach.chances import WORTH_ADVISING, Chances, chances_from, is_better
from cobblekey.core.state import State, View
from cobblekey.games.codinca.keys import group_of
from cobblekey.games.codinca.position import Position
from cobblekey.games.codinca.rules import Codinca

_FACES = {"G": "gold", "S": "stone"}


class CodincaAdviser:
    def advise(self, view: View, draft: Sequence[str], estimator: Estimator | None) -> Advice:
        rules, seat = cast(Codinca, view.rules), view.to_move
        # The guide refuses a draft that breaks a rule or would reveal a face-down Trap.
        if rules.guide(view.observation, draft)["done"]:
            drafted = plan_of(rules, view.observation.known, [*map(rules.parse, draft)])
            assert drafted
            rivals = rivals_near_winning(rules, view.observation)
            return _explain(drafted._replace(moves=(), events=()), rivals)
        if draft:
            # Within a seat's own turn, no deal of the hidden cards changes what it sees.
            view = reduce(State.play, draft, view.sample(random.Random(0))).view(seat)
        turn = _Turn(view, estimator)
        return _explain(turn.advised, turn.rivals, turn.reason() if turn.departs else ())

    def begins_turn(self, before: State | None, state: State) -> bool:
        return before is None or (before.to_move, before.scores) != (state.to_move, state.scores)

    def compare_turn(
        self, states: Sequence[State], moves: Sequence[str], estimator: Estimator | None
    ) -> TurnComparison:
        seat, notations = states[0].to_move, tuple(moves)
        view = states[0].view(seat)
        rules, position = cast(Codinca, view.rules), view.observation.known
        played = plan_of(rules, position, [*map(rules.parse, moves)])
        turn = _Turn(view, estimator, played)
        board = states[-1].view(None).observation.known.board
        got, _ = nearest_key(rules, position.cards.keys[seat], board, seat)
        could = min(got, turn.plain.distance)
        best = _notations(turn.plain) if got > could else notations
        plain = TurnComparison(notations, best, got, could, got - could, best, got > could)
        return turn.judge(played, plain) if played else plain


class _Turn:
    """The rest of a turn as its player sees it, with the plain best plan and the advised one."""

    def __init__(self, view: View, estimator: Estimator | None, played: Plan | None = None) -> None:
        self._rules, self._observation = cast(Codinca, view.rules), view.observation
        self._position: Position = view.observation.known
        self.rivals = rivals_near_winning(self._rules, view.observation)
        self.plain = self.advised = plain_best(self._rules, self._position, self.rivals)
        also = [plan.moves for plan in (self.plain, played) if plan]
        self._chances = chances_from(estimator(view, also) if estimator else None, self.plain.moves)
        if self._chances and not self.plain.after.ending:
            self.advised = self._likeliest(self._chances)

    def _likeliest(self, chances: Chances) -> Plan:
        # The plain best sees no Spirit Card coming, so near a rival's win it gets no head start.
        for liked in chances.estimates if self.rivals else [chances.advised()]:
            if liked is chances.plain:
                break
            if plan := plan_of(self._rules, self._position, liked.choice):
                risk = self._danger(plan)
                if risk <= self._danger(self.plain) or is_better(
                    liked, chances.plain, WORTH_ADVISING
                ):
                    return plan._replace(blocks=self.plain.blocks and not risk)
        return self.plain

    @property
    def departs(self) -> bool:
        return self.advised is not self.plain

    def reason(self) -> tuple[Sentence, ...]:
        """Why the advised plan is better than one that only gets near a key."""
        estimate = self._estimate(self.advised)
        tried = [self._chances.tried(estimate)] if self._chances and estimate else []
        return (*self._blocks(self.advised, "blocks"), *(tried if self.departs else ()))

    def judge(self, played: Plan, plain: TurnComparison) -> TurnComparison:
        """``plain`` goes by actions alone. This adds the threats, and any chances of winning."""
        own, advised = self._estimate(played), self._estimate(self.advised)
        stops_a_win = not self._danger(played) and bool(self._block(played, self.rivals))
        explains = riskier = self._danger(played) > self._danger(self.advised)
        if own and advised and self._chances:
            explains = riskier or self.departs or self.advised.blocks or not plain.cost
            faulted = is_better(advised, own)
            pays = is_better(own, self._chances.plain, WORTH_ADVISING) and played.distance > 0
        else:
            faulted = riskier or (plain.cost > 0 and not stops_a_win)
            pays = False
        praise = self._blocks(played, "blocked") if (stops_a_win or pays) and not faulted else ()
        stands = not faulted and bool(praise or not plain.cost)
        if stands:
            advised = own
        return plain._replace(
            advised=plain.played if stands else _notations(self.advised),
            faulted=faulted,
            chance=own.chance if own else None,
            advised_chance=advised.chance if advised else None,
            reason=self.reason() if explains and not stands else (),
            praise=praise,
        )

    def _estimate(self, plan: Plan) -> Estimate | None:
        return self._chances.of(plan.moves) if self._chances else None

    def _danger(self, plan: Plan) -> int:
        return danger(plan, self.rivals)

    def _block(self, plan: Plan, rivals: Sequence[Rival]) -> Block | None:
        return nearest_block(rivals, self._position, plan.after)

    def _blocks(self, plan: Plan, key: str) -> tuple[Sentence, ...]:
        """A sentence on a key that the plan blocks, and above all one that would win."""
        everyone = rivals_of(self._rules, self._observation)
        block = self._block(plan, self.rivals) or self._block(plan, everyone)
        if not block:
            return ()
        group, faces = block.key.split(":")
        element = self._rules.setup.elements[block.seat]
        facts = {"element": element, "group": group, "faces": [_FACES[face] for face in faces]}
        return (sentence(f"rival.{key}", count=block.away, **facts),)


def _notations(plan: Plan) -> tuple[str, ...]:
    return tuple(map(str, plan.moves))


def _explain(plan: Plan, rivals: Sequence[Rival], reason: Sequence[Sentence] = ()) -> Advice:
    """``reason`` is for a plan that is not the plain best."""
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
    rivals = [] if plan.after.ending else rivals
    if plan.blocks:
        target = [sentence("rival.first", **_facts_of(rival)) for rival in rivals]
    elif reason and plan.distance:
        target = [sentence("look_around")]
    else:
        target = [sentence("key" if plan.distance else "key_now", group=group)]
    if not plan.distance:
        steps.append(sentence("claims", group=group))
    elif plan.blocks or reason:
        steps.append(sentence("end"))
    else:
        steps.append(sentence("nearer", count=plan.distance, group=group))
    # A block of a win has its own reason, below.
    steps += () if plan.blocks else reason
    for rival in rivals:
        steps += _about_rival(rival, plan)
    clues = (
        Clue(target),
        Clue([sentence(start, cells=first_cells)], cards or first_cells),
        Clue(steps, [*cards, *places]),
    )
    return Advice(_notations(plan), clues)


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
