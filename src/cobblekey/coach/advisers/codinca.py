"""Advice for Codinca: the plain best turn, unless another is likelier to win.

The plain best leaves a rival with three keys the fewest ways to win, and then ends nearest a key.
"""

import random
from collections.abc import Sequence
from functools import reduce
from typing import cast

from cobblekey.bots.estimates import Estimate, Estimator
from cobblekey.coach.advice import Advice, Sentence, TurnComparison
from cobblekey.coach.advisers.codinca_blocks import safest
from cobblekey.coach.advisers.codinca_plans import Plan, nearest_key, plan_of, plans_by_distance
from cobblekey.coach.advisers.codinca_rivals import (
    Block,
    Danger,
    danger,
    nearest_block,
    rivals_near_winning,
    rivals_of,
)
from cobblekey.coach.advisers.codinca_words import about_block, about_spirits, explain
from cobblekey.coach.chances import CLEAR_LOSS, WORTH_ADVISING, Chances, chances_from, is_better
from cobblekey.core.state import State, View
from cobblekey.games.codinca.position import Position
from cobblekey.games.codinca.rules import Codinca


class CodincaAdviser:
    def advise(self, view: View, draft: Sequence[str], estimator: Estimator | None) -> Advice:
        rules, seat = cast(Codinca, view.rules), view.to_move
        # The guide refuses a draft that breaks a rule or would reveal a face-down Trap.
        if rules.guide(view.observation, draft)["done"]:
            drafted = plan_of(rules, view.observation.known, [*map(rules.parse, draft)])
            assert drafted
            rivals = rivals_near_winning(rules, view.observation)
            return explain(drafted._replace(moves=(), events=()), drafted, rivals)
        if draft:
            # Within a seat's own turn, no deal of the hidden cards changes what it sees.
            view = reduce(State.play, draft, view.sample(random.Random(0))).view(seat)
        return _Turn(view, estimator).advice()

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
        best = turn.plain.notations if got > could else notations
        plain = TurnComparison(notations, best, got, could, got - could, best, got > could)
        return turn.judge(played, plain) if played else plain


class _Turn:
    """The rest of a turn as its player sees it: the quickest plan, the plain best, the advised."""

    def __init__(self, view: View, estimator: Estimator | None, played: Plan | None = None) -> None:
        self._rules, self._observation = cast(Codinca, view.rules), view.observation
        self._position: Position = view.observation.known
        self._rivals = rivals_near_winning(self._rules, view.observation)
        plans = plans_by_distance(self._rules, self._position)
        self._quickest = plans[0]
        self.plain = self._advised = safest(self._rules, self._position, plans, self._rivals)
        also = [plan.moves for plan in (self.plain, played) if plan]
        self._chances = chances_from(estimator(view, also) if estimator else None, self.plain.moves)
        if self._chances and not self.plain.after.ending:
            self._advised = self._likeliest(self._chances)

    def _likeliest(self, chances: Chances) -> Plan:
        """A small gain is enough to leave the plain best, but only a clear one to take a risk."""
        best = chances.estimates[0]
        safe = next(each for each in chances.estimates if not self._is_riskier(self._plan(each)))
        if is_better(best, safe, CLEAR_LOSS):
            return self._plan(best)
        return self._plan(safe) if is_better(safe, chances.plain, WORTH_ADVISING) else self.plain

    def _plan(self, estimate: Estimate) -> Plan:
        if estimate.choice == self.plain.moves:
            return self.plain
        return plan_of(self._rules, self._position, estimate.choice) or self.plain

    def advice(self) -> Advice:
        reason = () if self._advised is self.plain else self._reason(self._quickest)
        return explain(self._advised, self._quickest, self._rivals, reason)

    def judge(self, played: Plan, plain: TurnComparison) -> TurnComparison:
        """``plain`` goes by actions alone. This adds the threats, and any chances of winning."""
        faulted = self._is_fault(played, plain.cost)
        praise = () if faulted else self._praise(played)
        stands = not faulted and (praise or not plain.cost)
        advised = played if stands else self._advised
        return plain._replace(
            advised=advised.notations,
            faulted=faulted,
            chance=self._chance(played),
            advised_chance=self._chance(advised),
            reason=() if stands else self._reason(played),
            praise=praise,
        )

    def _is_fault(self, played: Plan, cost: int) -> bool:
        own, advised = self._estimate(played), self._estimate(self._advised)
        if own and advised:
            return is_better(advised, own)
        # Only an estimate can tell whether a key is worth the risk of a rival's Spirit Cards.
        risk, least = self._danger(played), self._danger(self._advised)
        if risk.by_actions > least.by_actions:
            return True
        return cost > 0 and risk >= least and not self._stops_a_win(played)

    def _praise(self, played: Plan) -> tuple[Sentence, ...]:
        block = self._block(played)
        if block and (self._stops_a_win(played) or self._beats_plain(played)):
            return (about_block(self._rules, block, "blocked"),)
        return ()

    def _reason(self, other: Plan) -> tuple[Sentence, ...]:
        """Why the advised plan is better than the other, unless it is just nearer to a key."""
        plan = self._advised
        is_safer = self._danger(plan) < self._danger(other)
        if plan is self._quickest and plan.distance < other.distance and not is_safer:
            return ()
        said = []
        if block := self._block(plan):
            said.append(about_block(self._rules, block, "blocks"))
        if is_safer and not plan.after.ending:
            for rival in self._rivals:
                said += about_spirits(rival, plan, other)
        if plan is not self.plain and self._chances and (estimate := self._estimate(plan)):
            said.append(
                self._chances.tried(estimate, "risks" if self._is_riskier(plan) else "tried")
            )
        return tuple(said)

    def _estimate(self, plan: Plan) -> Estimate | None:
        return self._chances.of(plan.moves) if self._chances else None

    def _chance(self, plan: Plan) -> float | None:
        estimate = self._estimate(plan)
        return estimate.chance if estimate else None

    def _beats_plain(self, plan: Plan) -> bool:
        """Whether it does better than the plain best without claiming a key."""
        own, plain = self._estimate(plan), self._estimate(self.plain)
        return bool(own and plain and plan.distance and is_better(own, plain, WORTH_ADVISING))

    def _danger(self, plan: Plan) -> Danger:
        return danger(self._rivals, plan.after)

    def _is_riskier(self, plan: Plan) -> bool:
        return self._danger(plan) > self._danger(self.plain)

    def _stops_a_win(self, plan: Plan) -> bool:
        block = nearest_block(self._rivals, self._position, plan.after)
        return block is not None and not self._danger(plan).by_actions

    def _block(self, plan: Plan) -> Block | None:
        """A key that the plan blocks, and above all one that would win."""
        winning = nearest_block(self._rivals, self._position, plan.after)
        everyone = rivals_of(self._rules, self._observation)
        return winning or nearest_block(everyone, self._position, plan.after)
