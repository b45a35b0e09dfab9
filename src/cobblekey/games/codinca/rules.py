"""Codinca's implementation of ``Rules``. The other modules of this folder do the work."""

import random
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Self

from cobblekey.core import validate
from cobblekey.core.chance import Chance
from cobblekey.core.log import Event
from cobblekey.core.move import Move
from cobblekey.core.options import Option
from cobblekey.core.rules import Events, Rules
from cobblekey.games.codinca import dealing, legal, position_json, text, turn
from cobblekey.games.codinca.actions import BASICS
from cobblekey.games.codinca.board import CELLS, ELEMENTS, letter_at
from cobblekey.games.codinca.guide import guide
from cobblekey.games.codinca.json_types import (
    CodincaGuide,
    CodincaPrivateJson,
    CodincaPublicJson,
    CodincaView,
)
from cobblekey.games.codinca.material import (
    CodincaDataJson,
    Material,
    matches,
    read_material,
    standard,
)
from cobblekey.games.codinca.notation import parse
from cobblekey.games.codinca.observation import Observation, observe
from cobblekey.games.codinca.position import BOTH_TAKEN, START, Position, Setup

_USUAL_ELEMENTS = {2: ("earth", "fire"), 3: ("earth", "air", "fire"), 4: ELEMENTS}


class Codinca(Rules[Position, Observation]):
    game = "codinca"
    version = 1
    player_counts = (2, 3, 4)
    known_options = (
        Option("elements", "picks", None, choices=ELEMENTS),
        Option("first", "seat", None),
        Option("same_tile_twice", "flag", False),
        Option("blind_traps", "flag", False),
        Option("stall_rounds", "number", 20, highest=10_000),
        Option("fair_start", "flag", False),
    )
    material_option = "data"
    view_type = CodincaView
    guide_type = CodincaGuide

    def __init__(self, players: int, options: Mapping[str, object], material: Material) -> None:
        super().__init__(players, options)
        elements = self.options["elements"] or _USUAL_ELEMENTS[players]
        self.setup = Setup(
            material=material,
            elements=elements,
            mask_starts=tuple(16 * ELEMENTS.index(element) for element in elements),
            matches=matches(material.keys),
            same_tile_twice=self.options["same_tile_twice"],
            blind_traps=self.options["blind_traps"],
            stall_turns=self.options["stall_rounds"] * players,
            fair_start=self.options["fair_start"],
        )

    @classmethod
    def set_up(cls, players: int, options: Mapping[str, object], material: object = None) -> Self:
        return cls(players, options, standard() if material is None else read_material(material))

    @classmethod
    def for_position(cls, position: Mapping[str, object], options: Mapping[str, object]) -> Self:
        elements = validate.items(position.get("elements"), "elements")
        material = position_json.material_of(position, options.get("blind_traps") is True)
        picks = options.get("elements") or elements
        return cls(len(elements), {**options, "elements": picks}, material)

    def material(self) -> CodincaDataJson:
        return self.setup.material.to_json()

    def deal(self, chance: Chance) -> Position:
        return dealing.deal(self.setup, self.options["first"], chance)

    def load(self, position: Mapping[str, object]) -> Position:
        return position_json.load(self.setup, position)

    def dump(self, position: Position) -> Mapping[str, object]:
        return position_json.dump(self.setup, position)

    def write_position(self, position: Position) -> dict[str, Any]:
        return position_json.written(self.setup, position)

    def key(self, position: Position) -> Hashable:
        # Claimed and ruled-out keys bear on no move. Nor does an action that another must follow.
        cards = position.cards._replace(claimed=(), ruled_out=())
        last = position.difference if position.stage == BOTH_TAKEN else 0
        return position._replace(cards=cards, difference=last)

    def begin(self, position: Position) -> tuple[Position, Events]:
        return turn.open_turn(self.setup, position)

    def legal_moves(self, position: Position) -> Sequence[Move]:
        return legal.legal_moves(self.setup, position)

    def parse(self, notation: str) -> Move:
        return parse(notation, self.setup.material.cards)

    def apply(self, position: Position, move: Move) -> tuple[Position, Move, Events]:
        try:
            basic = BASICS.get(move.parts)
        except TypeError:  # A caller's own Move may have unhashable parts.
            basic = None
        if basic is None or basic.move is not move:
            # Only the prebuilt moves are known to be well formed.
            move = self.parse(str(move))
            basic = BASICS.get(move.parts)
        if basic is not None:
            after, events = turn.take_basic(self.setup, position, basic)
        elif move.verb == "end":
            after, events = turn.end_turn(self.setup, position)
        else:
            after, events = turn.spend_spirit(self.setup, position, move)
        return after, move, events

    def between_turns(self, position: Position) -> bool:
        return position.stage == START and not position.difference

    def can_undo(
        self, before: Position, after: Position, events: Sequence[Event], seat: int
    ) -> bool:
        # A pattern left unclaimed reveals a key that its owner does not hold.
        ruled_out = zip(before.cards.ruled_out, after.cards.ruled_out, strict=True)
        if any(was != now for holder, (was, now) in enumerate(ruled_out) if holder != seat):
            return False
        return not any(
            event.verb == "claim"
            or (event.verb == "trap" and (event.seat != seat or self.options["blind_traps"]))
            for event in events
        )

    def observe(self, position: Position, seat: int | None) -> Observation:
        return observe(self.setup, position, seat)

    def public_json(self, observation: Observation) -> CodincaPublicJson:
        return {
            **position_json.write_public(self.setup, observation.known),
            "spirit_counts": list(observation.spirit_counts),
        }

    def private_json(self, observation: Observation) -> CodincaPrivateJson:
        cards, seat = observation.known.cards, observation.seat
        if seat is None:
            return {"keys": [], "spirits": []}
        return {"keys": list(cards.keys[seat]), "spirits": list(cards.spirits[seat])}

    def read_observation(
        self, view: Mapping[str, Any], seat: int | None, log: Sequence[Event]
    ) -> Observation:
        return position_json.read_observation(self.setup, view, seat)

    def read_event(self, seat: int | None, verb: str, fields: dict[str, Any]) -> Event:
        event = Event(seat, verb, fields)
        is_face_down = verb in ("push", "rotate")
        return event.hiding("card", (seat,)) if is_face_down and seat is not None else event

    def hand(self, observation: Observation) -> tuple[str, ...]:
        cards, seat = observation.known.cards, observation.seat
        return () if seat is None else cards.keys[seat] + cards.spirits[seat]

    def table(self, observation: Observation) -> dict[str, str]:
        return {name: letter_at(observation.known.board, cell) for cell, name in enumerate(CELLS)}

    def board_text(self, observations: Sequence[Observation]) -> list[str]:
        return list(text.board_text(self.setup, observations))

    def determinize(
        self, observation: Observation, log: Sequence[Event], rng: random.Random
    ) -> Position:
        return dealing.determinize(self.setup, observation, log, rng)

    def guide(self, observation: Observation, draft: Sequence[str]) -> CodincaGuide:
        return guide(self, observation, draft)
