"""What the card games' advisers share. The best play is the one that scores most."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, cast

from cobblekey.bots import bot
from cobblekey.cards.budget import Budget
from cobblekey.cards.numbers import ASTERISK
from cobblekey.cards.position import Play, Run
from cobblekey.cards.rules import CardRules
from cobblekey.coach.advice import Advice, Clue, TurnComparison, sentence
from cobblekey.core.errors import RefusalJson, TooComplex
from cobblekey.core.move import ACCEPT, CHALLENGE, Move
from cobblekey.core.state import State, View

BOT_EFFORT = 20
"""For the bot that chooses which cards to give or discard."""
_STEPS = ("look", "which", "why")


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

    def advise(self, view: View, draft: Sequence[str]) -> Advice:
        """The advice is for a whole play, which takes the place of any draft."""
        if view.observation.pending:
            return _advise_on_challenge(view)
        if view.observation.phase == "draw":
            return _explain_other_move(bot("greedy").choose(view))
        if view.observation.phase != "play":
            return _explain_other_move(bot("medium", seed=0, effort=BOT_EFFORT).choose(view))
        budget = Budget()
        if play := self._best_play(view, budget):
            return self._explain_play(view, play)
        other = self.move_without_play(view)
        if budget.cut_off:
            look, which, why = (Clue([sentence(f"unsure.{step}")]) for step in _STEPS)
            return Advice((str(other),), (look, which, why))
        return _explain_other_move(other)

    def begins_turn(self, before: State | None, state: State) -> bool:
        observation = state.view(None).observation
        return observation.phase == "play" and not observation.pending

    def compare_turn(self, states: Sequence[State], moves: Sequence[str]) -> TurnComparison:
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
        return TurnComparison((moves[0],), (better,), got, could, cost, wrong, waiting)

    def _best_play(self, view: View, budget: Budget) -> Play | None:
        """Ties go to the play that spends fewest Asterisks, and then fewest cards."""
        found = list(self.correct_plays(view, budget))
        if not found:
            return None
        best = min(
            found, key=lambda move: (-move.points, str(move).count(ASTERISK), len(move.parts))
        )
        return _rules(view).shape(view.observation.face_up, view.to_move, best)

    def _explain_play(self, view: View, play: Play) -> Advice:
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
        why.append(sentence("scores", count=play.move.points))
        clues = (
            Clue([look], places, [run.action] if in_hand else []),
            Clue([sentence("use", cards=list(cards))], places, cards),
            Clue(why),
        )
        return Advice((str(play.move),), clues)


def _rules(view: View) -> CardRules[Any]:
    return cast(CardRules[Any], view.rules)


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
    if move.verb in ("pass", "exchange"):
        return 0, None
    play = rules.shape(view.observation.face_up, view.to_move, move)
    fault = None
    if rules.players_judge:
        with suppress(TooComplex):
            fault = rules.fault(view.observation.face_up, play)
    return play.move.points, fault.refusal.to_json() if fault else None
