"""What both card games share about a position: its deck, what a seat sees, and its JSON."""

import random
from abc import abstractmethod
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Self

from cobblekey.cards import hands, position_json, text
from cobblekey.cards.card_tracker import CardTracker
from cobblekey.cards.deck import Deck, DeckJson, read_deck, standard_deck
from cobblekey.cards.fair_start import QUICK_GAME, FittedPoints, plays_alike
from cobblekey.cards.json_types import CardsPrivateJson, CardsPublicJson
from cobblekey.cards.levels import up_to_level
from cobblekey.cards.numbers import NUMBER_PILE_CARDS
from cobblekey.cards.position import F, Observation, Play, Position, Run
from cobblekey.core import validate
from cobblekey.core.errors import (
    BadSetup,
    IllegalMove,
    MalformedMove,
    excerpt,
)
from cobblekey.core.log import Event
from cobblekey.core.move import Move
from cobblekey.core.rules import Rules

_SHARED_FIELDS = ("game", "to_move", "scores", "actions", "hands", "number_pile", "action_pile")
_MID_GAME_FIELDS = ("phase", "idle", "gone", "pending", "ending", "turns", "starting_points")
_POINTS_FIELDS = ("number_points", "asterisk_points")
_SECRET_CARDS = ("draw", "exchange", "give", "discard")


class CardPositions(Rules[Position[F], Observation[F]]):
    """The half of ``CardRules`` that makes no move. ``F`` is the type of the face-up cards."""

    material_option = "deck"
    has_card_code = True
    phases: ClassVar[tuple[str, ...]]
    endings: ClassVar[tuple[str, ...]]
    face_up_fields: ClassVar[tuple[str, ...]]
    actions_dealt: ClassVar[int]
    """How many Action Cards the deal takes for each player."""
    fitted_points: ClassVar[FittedPoints]

    def __init__(self, players: int, options: Mapping[str, object], deck: Deck) -> None:
        super().__init__(players, options)
        self.deck = deck
        self.strict: bool = self.options["referee"] == "strict"
        self.turn_limit: int = self.options["rounds"] * players

    # What each card game supplies.

    @abstractmethod
    def shape(self, face_up: F, seat: int, move: Move) -> Play:
        """Check the rules of a play that need no code run. It does not check the hand."""

    @abstractmethod
    def _read_face_up(self, position: Mapping[str, object]) -> F: ...

    @abstractmethod
    def _write_face_up(self, face_up: F) -> Mapping[str, object]: ...

    @abstractmethod
    def _face_up_cards(self, face_up: F) -> Iterable[str]: ...

    @abstractmethod
    def _face_up_key(self, face_up: F) -> Hashable: ...

    @abstractmethod
    def _face_up_text(self, face_up: F) -> list[str]: ...

    @abstractmethod
    def _face_up_in_view(self, view: Mapping[str, Any], log: Sequence[Event]) -> F: ...

    @abstractmethod
    def _notation(self, face_up: F, play: Mapping[str, Any]) -> str:
        """The move that ``play_json`` described."""

    @abstractmethod
    def _holdable(self) -> Collection[str]:
        """The cards that a hand can hold."""

    # The deck.

    @classmethod
    def set_up(cls, players: int, options: Mapping[str, object], material: object = None) -> Self:
        rules = cls(players, options, standard_deck() if material is None else read_deck(material))
        if not (level := rules.options["level"]):
            return rules
        # A short game needs a card for each turn, though never more than the whole deck had.
        for_turns = min(rules.turn_limit, len(rules.deck.actions))
        needed = max(cls.actions_dealt * players, for_turns)
        return cls(players, options, up_to_level(rules.deck, level, needed))

    @classmethod
    def for_position(cls, position: Mapping[str, object], options: Mapping[str, object]) -> Self:
        players = len(validate.items(position.get("hands"), "hands"))
        # A position names its own cards, so there are none for ``level`` to choose.
        options = {**options, "level": 0}
        defined = cls(players, options, position_json.defined_deck(position))
        in_play = defined.every_card(defined._read(position))
        return cls(players, options, position_json.deck_in_play(defined.deck, in_play))

    def material(self) -> DeckJson:
        return self.deck.to_json()

    def require_cards(self, numbers: int, actions: int) -> None:
        if len(self.deck.numbers) < numbers or len(self.deck.actions) < actions:
            raise BadSetup("deck_too_small", players=self.players, numbers=numbers, actions=actions)

    def with_starting_points(self, dealt: Position[F]) -> Position[F]:
        if not (by_turn := self.points_by_turn()):
            return dealt
        points = tuple(
            by_turn[(seat - dealt.to_move) % len(by_turn)] for seat in range(self.players)
        )
        return dealt._replace(scores=points, starting_points=points)

    def points_by_turn(self) -> tuple[int, ...]:
        """Each side's starting points. Empty unless this is a game that they were fitted to."""
        if not self.options["fair_start"]:
            return ()
        is_short = bool(self.turn_limit)
        fitted = self.set_up(self.players, QUICK_GAME if is_short else {})
        if self.turn_limit != fitted.turn_limit or not plays_alike(self.deck, fitted.deck):
            return ()
        return (self.fitted_points.quick if is_short else self.fitted_points.full)[self.players]

    def every_card(self, position: Position[F]) -> list[str]:
        held = [card for hand in position.hands for card in hand]
        return [*self._shown(position), *held, *position.number_pile, *position.action_pile]

    def _shown(self, position: Position[F] | Observation[F]) -> list[str]:
        """The cards that everyone can see."""
        pending = position.pending.cards if position.pending else ()
        return [*self._face_up_cards(position.face_up), *position.gone, *pending]

    def _box(self) -> Counter[str]:
        return Counter((*self.deck.numbers, *self.deck.actions))

    def read_card(self, word: str) -> str:
        card = self.deck.spellings.get(word.lower()) if word.isascii() else None
        if card is None:
            raise MalformedMove("no_such_card", card=excerpt(word))
        return card

    def run_points(self, run: Run) -> int:
        points = self.deck.points
        return points[run.action] + sum(points[card] for card in run.cards)

    # What a seat sees.

    def observe(self, position: Position[F], seat: int | None) -> Observation[F]:
        held = (hands.split(hand) for hand in position.hands)
        return Observation(
            seat=seat,
            hand=() if seat is None else position.hands[seat],
            held=tuple((len(numbers), len(actions)) for numbers, actions in held),
            piles=(len(position.number_pile), len(position.action_pile)),
            to_move=position.to_move,
            scores=position.scores,
            face_up=position.face_up,
            phase=position.phase,
            idle=position.idle,
            gone=position.gone,
            pending=position.pending,
            ending=position.ending,
            turns=position.turns,
            starting_points=position.starting_points,
        )

    def public_json(self, observation: Observation[F]) -> CardsPublicJson:
        """Each game adds ``pending`` and its face-up cards."""
        numbers, actions = observation.piles
        return {
            "phase": "answer" if observation.pending else observation.phase,
            "held": [{"number": held[0], "action": held[1]} for held in observation.held],
            "piles": {"number": numbers, "action": actions},
            "idle": observation.idle,
            "gone": list(observation.gone),
            "turns_left": self.turn_limit - observation.turns if self.turn_limit else None,
            "starting_points": list(observation.starting_points),
        }

    def private_json(self, observation: Observation[F]) -> CardsPrivateJson:
        return {"hand": list(observation.hand)}

    def read_observation(
        self, view: Mapping[str, Any], seat: int | None, log: Sequence[Event]
    ) -> Observation[F]:
        face_up = self._face_up_in_view(view, log)
        pending = view.get("pending")
        turns_left = view.get("turns_left") or 0
        in_sight = {
            **{field: view.get(field) for field in ("to_move", "scores", "idle", "gone", "ending")},
            **self._write_face_up(face_up),
            "hands": [view.get("hand") if one == seat else [] for one in range(self.players)],
            "number_pile": [],
            "action_pile": [],
            "phase": "play" if pending else view.get("phase"),
            "pending": pending
            and {"seat": pending["seat"], "move": self._notation(face_up, pending)},
            "turns": self.turn_limit - validate.number(turns_left, "turns_left"),
            "starting_points": view.get("starting_points"),
        }
        held = validate.items(view.get("held"), "held", length=self.players)
        observation = self.observe(self._read(in_sight), seat)._replace(
            held=tuple(position_json.counts(counts, "held") for counts in held),
            piles=position_json.counts(view.get("piles"), "piles"),
        )
        in_all = len(self._shown(observation)) + sum(observation.piles)
        if in_all + sum(map(sum, observation.held)) != self._box().total():
            raise BadSetup("cards_differ")
        return observation

    def read_event(self, seat: int | None, verb: str, fields: dict[str, Any]) -> Event:
        event = Event(seat, verb, fields)
        if seat is None or verb not in _SECRET_CARDS:
            return event
        return event.hiding("cards", (seat, fields["to"]) if verb == "give" else (seat,))

    def hand(self, observation: Observation[F]) -> tuple[str, ...]:
        return observation.hand

    def code(self, card: str) -> str | None:
        action = self.deck.actions.get(card)
        return action.code if action else None

    def board_text(self, observations: Sequence[Observation[F]]) -> list[str]:
        face_up = observations[0].face_up
        return [
            *self._face_up_text(face_up),
            "",
            *text.holdings(observations),
            *text.code_in_sight(self.deck, self._face_up_cards(face_up), observations),
        ]

    def unseen(self, observation: Observation[F]) -> Counter[str]:
        """The cards in the piles and in other hands."""
        return self._box() - Counter((*self._shown(observation), *observation.hand))

    def determinize(
        self, observation: Observation[F], log: Sequence[Event], rng: random.Random
    ) -> Position[F]:
        unseen = self.unseen(observation)
        dealt, number_pile, action_pile = CardTracker(observation.seat, log).deal(
            observation, unseen, rng
        )
        return Position(
            to_move=observation.to_move,
            scores=observation.scores,
            face_up=observation.face_up,
            hands=dealt,
            number_pile=number_pile,
            action_pile=action_pile,
            phase=observation.phase,
            idle=observation.idle,
            gone=observation.gone,
            pending=observation.pending,
            ending=observation.ending,
            turns=observation.turns,
            starting_points=observation.starting_points,
        )

    # Positions as JSON.

    def load(self, position: Mapping[str, object]) -> Position[F]:
        loaded = self._read(position)
        if Counter(self.every_card(loaded)) != self._box():
            raise BadSetup("cards_differ")
        if loaded.ending is None and loaded.phase != "play" and not self.legal_moves(loaded):
            raise BadSetup("phase_impossible", phase=loaded.phase)
        return loaded

    def _read(self, position: Mapping[str, object]) -> Position[F]:
        known = (*_SHARED_FIELDS, *self.face_up_fields, *_MID_GAME_FIELDS, *_POINTS_FIELDS)
        validate.mapping(position, "position", only=known)
        seats = self.players
        scores = validate.items(position.get("scores"), "scores", length=seats)
        held = validate.items(position.get("hands"), "hands", length=seats)
        ending = position.get("ending")
        # A position from a short game can be played on with no limit, which counts no turns.
        turns = position.get("turns", 0) if self.turn_limit else 0
        loaded = Position(
            to_move=validate.number(position.get("to_move"), "to_move", 0, seats - 1),
            scores=tuple(
                validate.number(score, "scores", -validate.MAX_NUMBER) for score in scores
            ),
            face_up=self._read_face_up(position),
            hands=tuple(position_json.hand(hand, self._holdable()) for hand in held),
            number_pile=position_json.cards(
                position.get("number_pile"), "number_pile", NUMBER_PILE_CARDS
            ),
            action_pile=position_json.cards(
                position.get("action_pile"), "action_pile", self.deck.actions
            ),
            phase=validate.choice(position.get("phase", "play"), "phase", self.phases),
            idle=validate.number(position.get("idle", 0), "idle"),
            gone=position_json.cards(
                position.get("gone", ()), "gone", position_json.any_card(self.deck)
            ),
            ending=None if ending is None else validate.choice(ending, "ending", self.endings),
            turns=validate.number(turns, "turns", 0, self.turn_limit),
            starting_points=position_json.starting_points(position.get("starting_points"), seats),
        )
        if any(len({loaded.scores[seat] for seat in team}) > 1 for team in self.teams()):
            raise BadSetup("team_scores_differ")
        if position.get("pending") is None:
            return loaded
        return loaded._replace(pending=self._read_pending(position["pending"], loaded))

    def _read_pending(self, value: object, position: Position[F]) -> Play:
        pending = validate.mapping(value, "pending")
        seat = validate.number(pending.get("seat"), "pending", 0, self.players - 1)
        if self.strict or seat == position.to_move or position.phase != "play":
            raise BadSetup("phase_impossible", phase="pending")
        try:
            move = self.parse(validate.text(pending.get("move"), "pending", 1000))
            return self.shape(position.face_up, seat, move)
        except IllegalMove as error:
            raise BadSetup("pending_illegal", cause=error.to_json()) from None

    def write_position(self, position: Position[F]) -> dict[str, Any]:
        return position_json.written(self.dump(position), self.deck)

    def key(self, position: Position[F]) -> Hashable:
        changes = {"face_up": self._face_up_key(position.face_up), "gone": ()}
        return tuple({**position._asdict(), **changes}.values())

    def dump(self, position: Position[F]) -> Mapping[str, object]:
        play = position.pending
        points = list(position.starting_points)
        return {
            "game": self.game,
            "to_move": position.to_move,
            "scores": list(position.scores),
            "hands": [list(hand) for hand in position.hands],
            "number_pile": list(position.number_pile),
            "action_pile": list(position.action_pile),
            "phase": position.phase,
            "idle": position.idle,
            "gone": list(position.gone),
            "pending": {"seat": play.seat, "move": str(play.move)} if play else None,
            "ending": position.ending,
            **({"turns": position.turns} if position.turns else {}),
            **({"starting_points": points} if points else {}),
            **self._write_face_up(position.face_up),
        }
