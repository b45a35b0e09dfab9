"""What the card games' advisers share. The plain best play is the one that scores most."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, cast

from cobblekey.bots import bot
from cobblekey.bots.estimates import Estimator
from cobblekey.cards.budget import Budget
from cobblekey.cards.numbers import ASTERISK
from cobblekey.cards.position import Play, Run
from cobblekey.cards.rules import CardRules
from cobblekey.coach.advice import Advice, Clue, Sentence, TurnComparison, sentence
from cobblekey.coach.chances import Chances, chances_from, is_better
from cobblekey.core.errors import RefusalJson, TooComplex
from cobblekey.core.move import ACCEPT, CHALLENGE, Move
from cobblekey.core.state import State, View

BOT_EFFORT = 20
"""For the bot that chooses which cards to give or discard."""
_STEPS = ("look", "which", "why")
_NOT_PLAYS = ("pass", "exchange")


class CardAdviser(ABC):
    @abstractmethod
    def correct_plays(self, view: View, budget: Budget) -> Iterable[Move]:
        """Every play open to the seat whose runs all solve their cards."""

    @abstractmethod
    def places_of(self, view: View, play: Play, run: Run) -> list[str]:
        """The places on the board to highlight for a play's main run."""

    @abstractmethod
    def move_without_play(self, view: View) -> Move:
        """What to do with a turn when no card in the hand makes a play."""

    def merit_of(self, view: View, play: Play, top: Play) -> Sentence | None:
        """What a player can see that a play does, and the one that scores most does not."""
        kept = Counter(top.cards) - Counter(play.cards)
        if ASTERISK in kept:
            return sentence("keeps_asterisk")
        return sentence("keeps", cards=sorted(kept.elements())) if kept else None

    def advise(self, view: View, draft: Sequence[str], estimator: Estimator | None) -> Advice:
        """The advice is for a whole play, which takes the place of any draft."""
        if view.observation.pending:
            return _advise_on_challenge(view)
        if view.observation.phase == "draw":
            return _explain_other_move(bot("greedy").choose(view))
        if view.observation.phase != "play":
            move = bot("medium", seed=0, effort=BOT_EFFORT).choose(view)
            chances = _chances(view, estimator, move)
            return _explain_other_move(chances.advised().choice[0] if chances else move)
        budget = Budget()
        if top := self._best_play(view, budget):
            chances = _chances(view, estimator, top.move)
            play = _shaped(view, chances.advised().choice[0]) if chances else top
            return self._explain_play(view, play, self._reason(view, top, chances))
        other = self.move_without_play(view)
        if budget.cut_off:
            look, which, why = (Clue([sentence(f"unsure.{step}")]) for step in _STEPS)
            return Advice((str(other),), (look, which, why))
        return _explain_other_move(other)

    def begins_turn(self, before: State | None, state: State) -> bool:
        observation = state.view(None).observation
        return observation.phase == "play" and not observation.pending

    def compare_turn(
        self, states: Sequence[State], moves: Sequence[str], estimator: Estimator | None
    ) -> TurnComparison:
        view = states[0].view(states[0].to_move)
        best = self._best_play(view, Budget())
        could = best.move.points if best else 0
        points, fault = _judge(view, moves[0])
        challenged = str(CHALLENGE) in moves
        waiting = states[-1].view(None).observation.pending is not None
        # A wrong play keeps its points only once everyone has accepted it.
        got = 0 if fault and (challenged or waiting) else points
        better = moves[0]
        if fault or could > got:
            better = str(best.move if best else self.move_without_play(view))
        wrong = None if challenged else fault
        cost = max(0, could - got)
        plain = TurnComparison(
            (moves[0],), (better,), got, could, cost, (better,), cost > 0, wrong, waiting
        )
        # The playouts know only correct plays, so a wrong one is judged by its points.
        return plain if fault else self._by_chance(view, plain, best, estimator)

    def _by_chance(
        self, view: View, plain: TurnComparison, top: Play | None, estimator: Estimator | None
    ) -> TurnComparison:
        move = _rules(view).parse(plain.played[0])
        if move.verb not in _NOT_PLAYS:
            move = _shaped(view, move).move
        chances = _chances(view, estimator, top.move if top else move, move)
        played = chances.of((move,)) if chances else None
        if not (chances and played):
            return plain
        advised = chances.advised() if top else played
        faulted = is_better(advised, played)
        if not (faulted or plain.cost):
            advised = played
        departs = top and (faulted or plain.cost) and advised is not chances.plain
        return plain._replace(
            advised=(str(advised.choice[0]),),
            faulted=faulted,
            chance=played.chance,
            advised_chance=advised.chance,
            reason=self._reason(view, top, chances) if top and departs else (),
        )

    def _reason(self, view: View, top: Play, chances: Chances | None) -> tuple[Sentence, ...]:
        """Why the advised play is not the one that scores most. Empty if it is."""
        if not chances or (advised := chances.advised()) is chances.plain:
            return ()
        play = _shaped(view, advised.choice[0])
        points = play.move.points
        if points < top.move.points:
            scores = sentence("scores_less", count=points, most=top.move.points)
        else:
            scores = sentence("scores_same", count=points)
        merit = self.merit_of(view, play, top)
        return scores, *([merit] if merit else []), chances.tried(advised)

    def _best_play(self, view: View, budget: Budget) -> Play | None:
        """Ties go to the play that spends fewest Asterisks, and then fewest cards."""
        found = list(self.correct_plays(view, budget))
        if not found:
            return None
        best = min(
            found, key=lambda move: (-move.points, str(move).count(ASTERISK), len(move.parts))
        )
        return _shaped(view, best)

    def _explain_play(self, view: View, play: Play, reason: Sequence[Sentence]) -> Advice:
        # The main run is that of an Action Card laid from the hand, or else the longest.
        run = max(play.runs, key=lambda run: (run.action in play.cards, len(run.cards)))
        in_hand = run.action in play.cards
        places = self.places_of(view, play, run)
        look = sentence("look_in_hand" if in_hand else "look", action=run.action)
        cards = sorted(play.cards)
        points = [_rules(view).run_points(each) for each in play.runs]
        why = [sentence("solves", run=list(run.cards), action=run.action)]
        if len(points) > 1:
            why.append(sentence("runs", count=len(points), sums=" + ".join(map(str, points))))
        why += reason or [sentence("scores", count=play.move.points)]
        clues = (
            Clue([look], places, [run.action] if in_hand else []),
            Clue([sentence("use", cards=list(cards))], places, cards),
            Clue(why),
        )
        return Advice((str(play.move),), clues)


def _rules(view: View) -> CardRules[Any]:
    return cast(CardRules[Any], view.rules)


def _shaped(view: View, move: Move) -> Play:
    return _rules(view).shape(view.observation.face_up, view.to_move, move)


def _chances(view: View, estimator: Estimator | None, plain: Move, *also: Move) -> Chances | None:
    asked = [(move,) for move in dict.fromkeys((plain, *also))]
    estimates = estimator(view, asked) if estimator else None
    chances = chances_from(estimates, (plain,))
    if not chances:
        return None
    # Passes go last, so that a player who has a play is always shown one.
    in_order = sorted(chances.estimates, key=lambda each: each.choice[0].verb in _NOT_PLAYS)
    return chances._replace(estimates=in_order)


def _advise_on_challenge(view: View) -> Advice:
    play = view.observation.pending
    fault = _rules(view).fault(view.observation.face_up, play)
    run = fault.runs[0] if fault else play.runs[0]
    verdict = sentence("wrong", cause=fault.refusal.to_json()) if fault else sentence("right")
    clues = (
        Clue([sentence("check", action=run.action)]),
        Clue([sentence("follow", run=list(run.cards), action=run.action)]),
        Clue([verdict]),
    )
    return Advice((str(CHALLENGE if fault else ACCEPT),), clues)


def _explain_other_move(move: Move) -> Advice:
    """Advice to pass, exchange, draw, give or discard."""
    cards: Sequence[str] = ()
    if move.verb in ("give", "discard"):
        cards = move.parts
    elif move.verb == "exchange":
        cards = move.parts[:1]
    first = move.parts[0] if move.parts else None
    last = move.parts[-1] if move.parts else None
    look, which, why = (
        sentence(f"{move.verb}.{step}", first=first, last=last, cards=list(cards))
        for step in _STEPS
    )
    return Advice((str(move),), (Clue([look]), Clue([which], (), cards), Clue([why], (), cards)))


def _judge(view: View, notation: str) -> tuple[int, RefusalJson | None]:
    """The points that a move claims, and why it is wrong, if it is."""
    rules = _rules(view)
    move = rules.parse(notation)
    if move.verb in _NOT_PLAYS:
        return 0, None
    play = _shaped(view, move)
    fault = None
    if rules.players_judge:
        with suppress(TooComplex):
            fault = rules.fault(view.observation.face_up, play)
    return play.move.points, fault.refusal.to_json() if fault else None
