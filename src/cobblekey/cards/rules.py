"""The rules of play that both card games share: the referee, challenges and the last round."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cobblekey.cards import hands
from cobblekey.cards.base_rules import CardPositions
from cobblekey.cards.deck import MAX_LEVEL, MAX_POINTS
from cobblekey.cards.json_types import RunJson
from cobblekey.cards.numbers import ASTERISK
from cobblekey.cards.position import F, Play, Position, Run
from cobblekey.core.errors import (
    IllegalMove,
    RefusalJson,
    TooComplex,
)
from cobblekey.core.log import Event
from cobblekey.core.move import ACCEPT, CHALLENGE, PASS, Move
from cobblekey.core.options import Option
from cobblekey.core.rules import Events

MAX_ROUNDS = 100
LAST_ROUND = "last_round"
CARD_OPTIONS = (
    Option("referee", "choice", "strict", choices=("strict", "challenge")),
    Option("challenge_penalty", "number", 0, highest=MAX_POINTS),
    Option("rounds", "number", 0, highest=MAX_ROUNDS),
    Option("level", "number", 0, highest=MAX_LEVEL),
    Option("fair_start", "flag", False),
)
BARE_MOVES = {move.verb: move for move in (PASS, ACCEPT, CHALLENGE)}

_REVEAL_NOTHING = ("pass", "accept", "stands", "take_asterisk")
_REVEAL_OWN_CARDS = ("lay", "replace", "solve", "discard")


class Fault(NamedTuple):
    """The wrong runs of a play, and the refusal that explains the first of them."""

    runs: tuple[Run, ...]
    refusal: IllegalMove


class CardRules(CardPositions[F]):
    """The base of both card games. ``F`` is the type of a game's face-up cards."""

    # What each card game supplies.

    @abstractmethod
    def fault(self, face_up: F, play: Play) -> Fault | None:
        """Run the code on a play of the right shape. Raises ``TooComplex``."""

    @abstractmethod
    def play_json(self, play: Play) -> Mapping[str, object]:
        """A play's facts for the log. They must not reveal whether it is correct."""

    @abstractmethod
    def run_json(self, run: Run) -> RunJson:
        """One of a play's runs, as ``play_json`` lists it."""

    @abstractmethod
    def _turn(self, position: Position[F], move: Move) -> tuple[Position[F], Move, Events]:
        """Make any move other than ``accept`` or ``challenge``."""

    @abstractmethod
    def _finish_play(
        self, position: Position[F], play: Play, wrong: Sequence[Run]
    ) -> tuple[Position[F], Events]:
        """Finish a play that stands. It has scored, and its cards have left the hand.

        ``wrong`` has its runs that are incorrect but went unchallenged.
        """

    @abstractmethod
    def _lose_turn(self, position: Position[F], seat: int) -> Position[F]:
        """End the turn of a seat whose play was taken back."""

    # Plays and challenges.

    def apply(self, position: Position[F], move: Move) -> tuple[Position[F], Move, Events]:
        # A caller can build any Move, so only what parses is trusted.
        move = self.parse(str(move))
        answers = move.verb in (ACCEPT.verb, CHALLENGE.verb)
        if position.pending is None:
            if answers:
                raise IllegalMove("nothing_to_answer")
            return self._turn(position, move)
        if not answers:
            raise IllegalMove("answer_first")
        answer = self._accept if move.verb == ACCEPT.verb else self._challenge
        after, events = answer(position, position.pending)
        return after, move, events

    @property
    def players_judge(self) -> bool:
        return not self.strict

    def answering(self, position: Position[F]) -> tuple[int, ...]:
        if position.pending is None:
            return ()
        left = (position.pending.seat - position.to_move) % self.players
        return tuple((position.to_move + ahead) % self.players for ahead in range(left))

    def between_turns(self, position: Position[F]) -> bool:
        return position.phase == "play" and position.pending is None

    def can_undo(
        self, before: Position[F], after: Position[F], events: Sequence[Event], seat: int
    ) -> bool:
        return all(
            event.verb in _REVEAL_NOTHING
            or (event.seat == seat and event.verb in _REVEAL_OWN_CARDS)
            for event in events
        )

    def preview_refusal(self, face_up: F, play: Play) -> RefusalJson | None:
        """Why a play of the right shape would be refused. Always None where the players judge."""
        if not self.strict:
            return None
        try:
            fault = self.fault(face_up, play)
        except TooComplex as error:
            return error.to_json()
        return fault.refusal.to_json() if fault else None

    def _play(self, position: Position[F], move: Move) -> tuple[Position[F], Move, Events]:
        seat = position.to_move
        play = self.shape(position.face_up, seat, move)
        position = position._replace(hands=hands.take(position.hands, seat, play.cards))
        shown = Event(seat, move.verb, self.play_json(play))
        if not self.strict:
            waiting = position._replace(pending=play, to_move=(seat + 1) % self.players)
            return waiting, play.move, (shown,)
        if fault := self.fault(position.face_up, play):
            raise fault.refusal
        after, events = self._finish_play(self._award(position, seat, play.move.points), play, ())
        return after, play.move, (shown, *events)

    def _accept(self, position: Position[F], play: Play) -> tuple[Position[F], Events]:
        accepted = Event(position.to_move, "accept")
        following = (position.to_move + 1) % self.players
        if following != play.seat:
            return position._replace(to_move=following), (accepted,)
        wrong = self.wrong_unchallenged(position.face_up, play)
        return self._let_stand(position, play, wrong, accepted)

    def wrong_unchallenged(self, face_up: F, play: Play) -> tuple[Run, ...]:
        """The runs that count as wrong when a play stands with no challenge."""
        try:
            fault = self._unchallenged_fault(face_up, play)
        except TooComplex:
            # Nobody challenged, so the play stands. Later checks skip its runs with Asterisks.
            return tuple(run for run in play.runs if ASTERISK in run.cards)
        return fault.runs if fault else ()

    def _unchallenged_fault(self, face_up: F, play: Play) -> Fault | None:
        return self.fault(face_up, play)

    def _challenge(self, position: Position[F], play: Play) -> tuple[Position[F], Events]:
        fault = self.fault(position.face_up, play)
        penalty = 0 if fault else self.options["challenge_penalty"]
        wrong = fault.runs if fault else ()
        verdict = {
            "player": play.seat,
            "right": fault is None,
            "penalty": penalty,
            "refusal": fault.refusal.to_json() if fault else None,
            "runs": [{**self.run_json(run), "solved": run not in wrong} for run in play.runs],
        }
        challenged = Event(position.to_move, "challenge", verdict)
        if fault is None:
            fined = self._award(position, position.to_move, -penalty)
            return self._let_stand(fined, play, (), challenged)
        back = position._replace(
            hands=hands.add(position.hands, play.seat, play.cards), pending=None
        )
        taken_back = Event(play.seat, "take_back", {"cards": play.cards})
        return self._lose_turn(back, play.seat), (challenged, taken_back)

    def _let_stand(
        self, position: Position[F], play: Play, wrong: Sequence[Run], answer: Event
    ) -> tuple[Position[F], Events]:
        scored = self._award(position._replace(pending=None), play.seat, play.move.points)
        after, events = self._finish_play(scored, play, wrong)
        return after, (answer, Event(play.seat, "stands", self.play_json(play)), *events)

    def _award(self, position: Position[F], seat: int, points: int) -> Position[F]:
        scores = list(position.scores)
        for member in next(team for team in self.teams() if seat in team):
            scores[member] += points
        return position._replace(scores=tuple(scores))

    def _count_turn(self, position: Position[F]) -> Position[F]:
        """Apply the limit on rounds to a turn that has just ended."""
        if not self.turn_limit:
            return position
        turns = position.turns + 1
        if turns >= self.turn_limit:
            return position._replace(turns=turns, ending=LAST_ROUND)
        return position._replace(turns=turns)
