"""A unit's match: a short game against beginners, in which each of the child's turns is marked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from string import ascii_lowercase
from typing import Any, NamedTuple, cast

from cobblekey.bots import bot
from cobblekey.cards.families import FamilyCard, family_cards
from cobblekey.cards.hands import Cards
from cobblekey.cards.rules import CardRules
from cobblekey.coach.advice import Advice
from cobblekey.coach.hints import advise
from cobblekey.core.errors import IllegalMove, TooComplex
from cobblekey.core.move import Move
from cobblekey.core.state import State
from cobblekey.games import new_game
from cobblekey.learning.check_up import Judgement
from cobblekey.learning.course.marks import Mark
from cobblekey.learning.course.units import Unit

SEAT = 0
ROUNDS = 6
RIVAL = "beginner"
COPIES = 3
FIRST_MATCH_LEAD = 8
MAX_TRIES = 60


class Try(NamedTuple):
    """A run that the child played on a card, and whether it solves that card."""

    card: str
    run: Cards
    right: bool

    @property
    def judgement(self) -> Judgement:
        card = family_cards()[self.card]
        return Judgement(card.kind, card.code, self.run, solves=True, is_chosen=True)


@dataclass(frozen=True)
class Match:
    """``marks`` has one for each marked turn of the child's, by the turns that were left then.

    A turn's first deed settles its mark. A correct play is right. A play that the code refuses, a
    hint, and a pass or exchange when there was a play are misses. A move of the wrong shape is not
    marked, since it shows nothing of how the code was read, and nor is a turn with no play to find.

    ``tries`` are the latest runs of refused plays and of plays that were right first time.
    """

    state: State
    marks: Mapping[int, Mark] = field(default_factory=dict)
    tries: tuple[Try, ...] = ()

    @classmethod
    def deal(cls, unit: Unit, seed: int, reviews: Sequence[FamilyCard] = ()) -> "Match":
        """A game of the unit's cards and ``reviews``, in which the child starts and has a play.

        The first unit's deal also favours the child.
        """
        actions = [card.to_json(copies=COPIES) for card in (*unit.cards, *reviews)]
        deck = {"numbers": {"asterisks": unit.asterisks}, "actions": actions}
        deals = (
            cls(new_game(unit.game, seed=number, deck=deck, rounds=ROUNDS))
            for number in count(1000 * seed)
        )
        open_deals = (match for match in deals if match._is_childs_turn() and match._has_play())
        return next(match for match in open_deals if unit.number > 1 or match._is_kind())

    def play(self, notation: str) -> tuple["Match", IllegalMove | None]:
        """The child's move. A refusal is returned, since the match may have a new mark even so."""
        if self.state.to_move != SEAT and not self.state.is_over:
            return self, IllegalMove("course_bots_turn")
        tries = self.tries_in(notation)
        cards = _cards_read(tries)
        # A right play after a hint or a refusal says little of how the child reads.
        is_evidence = self._turns_left() not in self.marks or not all(each.right for each in tries)
        kept = [each for each in tries if is_evidence and each.card in family_cards()]
        match = replace(self, tries=(*self.tries, *kept)[-MAX_TRIES:])
        try:
            after = self.state.play(notation)
        except IllegalMove as refusal:
            return (match._marked(cards, right=False) if cards else self), refusal
        if cards or (self._is_childs_turn() and self._has_play()):
            return replace(match._marked(cards, right=bool(cards)), state=after), None
        return replace(self, state=after), None

    def hint(self) -> tuple["Match", Advice]:
        advice = advise(self.state.view(SEAT))
        cards = _cards_read(self.tries_in(advice.moves[0]))
        return (self._marked(cards, right=False) if cards else self), advice

    def bot_moves(self, seed: int) -> tuple["Match", list[Move]]:
        """The bots play until the child is to move, or the game is over."""
        state, moves = self.state, []
        rival = bot(RIVAL, seed=seed * 1000 + self._turns_left())
        while not state.is_over and state.to_move != SEAT:
            moves.append(rival.choose(state.view(state.to_move)))
            state = state.play(moves[-1])
        return replace(self, state=state), moves

    def _marked(self, cards: tuple[str, ...], *, right: bool) -> "Match":
        turn = self._turns_left()
        if turn in self.marks:
            return self
        return replace(self, marks={**self.marks, turn: Mark(cards, right)})

    def _turns_left(self) -> int:
        return self._rules.turn_limit - int(self.state.view(SEAT).observation.turns)

    def _is_childs_turn(self) -> bool:
        """False while the child only draws, gives or discards."""
        view = self.state.view(SEAT)
        return not view.is_over and view.to_move == SEAT and view.observation.phase == "play"

    def _has_play(self) -> bool:
        return any(move.points for move in self.state.legal_moves())

    def _is_kind(self) -> bool:
        """Whether a beginner wins well from the child's seat. First cards leave much to luck."""
        state, player = self.state, bot(RIVAL, seed=0)
        while not state.is_over:
            state = state.play(player.choose(state.view(state.to_move)))
        return state.scores[SEAT] >= state.scores[SEAT + 1] + FIRST_MATCH_LEAD

    def tries_in(self, notation: str) -> list[Try]:
        """The runs of a play of the right shape. Any other move has none."""
        if not self._is_childs_turn():
            return []
        rules, face_up = self._rules, self.state.view(SEAT).observation.face_up
        try:
            play = rules.shape(face_up, SEAT, rules.parse(notation))
            fault = rules.fault(face_up, play)
        except (IllegalMove, TooComplex):
            return []
        wrong = fault.runs if fault else ()
        return [
            Try(run.action.rstrip(ascii_lowercase), tuple(run.cards), run not in wrong)
            for run in dict.fromkeys((*wrong, *play.runs))
        ]

    @property
    def _rules(self) -> CardRules[Any]:
        return cast(CardRules[Any], self.state.view(None).rules)


def _cards_read(tries: Sequence[Try]) -> tuple[str, ...]:
    """The cards whose code a play runs, or those that refuse it."""
    wrong = [each for each in tries if not each.right]
    return tuple(dict.fromkeys(each.card for each in wrong or tries))
