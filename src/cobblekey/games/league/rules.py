"""The rules of CODR League."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any

from cobblekey.cards import hands, position_json
from cobblekey.cards.asterisks import solves, solves_directly
from cobblekey.cards.budget import Budget
from cobblekey.cards.explain import too_many, why_not
from cobblekey.cards.fair_start import FittedPoints
from cobblekey.cards.hands import FULL_HAND, Cards
from cobblekey.cards.json_types import RunJson
from cobblekey.cards.numbers import NUMBER_PILE_CARDS
from cobblekey.cards.position import Observation, Play, Position, Run
from cobblekey.cards.rules import BARE_MOVES, CARD_OPTIONS, LAST_ROUND, CardRules, Fault
from cobblekey.core import text, validate
from cobblekey.core.chance import Chance
from cobblekey.core.errors import IllegalMove, MalformedMove, excerpt
from cobblekey.core.log import Event
from cobblekey.core.messages import say
from cobblekey.core.move import ACCEPT, CHALLENGE, PASS, LazyMoves, Move
from cobblekey.core.rules import Events
from cobblekey.games.league import legal
from cobblekey.games.league.guide import guide
from cobblekey.games.league.json_types import (
    LeagueGuide,
    LeaguePlay,
    LeaguePublicJson,
    LeagueView,
    OfferJson,
)
from cobblekey.games.league.legal import GIFT
from cobblekey.games.league.offer import Offer

OWN_ACTIONS = 2

LeaguePosition = Position[Offer]

# Interned, because playouts list the same gives and discards again and again.
_cached_move = lru_cache(maxsize=2048)(Move)


class League(CardRules[Offer]):
    game = "league"
    version = 1
    player_counts = (4, 6)
    known_options = CARD_OPTIONS
    view_type = LeagueView
    guide_type = LeagueGuide
    phases = ("play", "give", "discard")
    endings = ("hands_empty", "no_action_cards", "all_passed", LAST_ROUND)
    actions_dealt = OWN_ACTIONS + 1
    face_up_fields = ("own", "community")
    fitted_points = FittedPoints(full={4: (0, 3), 6: (0, 3, 5)}, quick={4: (0, 2), 6: (0, 2, 4)})

    def teams(self) -> tuple[tuple[int, ...], ...]:
        return tuple((seat, self.teammate(seat)) for seat in range(self.players // 2))

    def teammate(self, seat: int) -> int:
        return (seat + self.players // 2) % self.players

    def deal(self, chance: Chance) -> LeaguePosition:
        players = self.players
        deck = self.deck
        self.require_cards(FULL_HAND * players, self.actions_dealt * players)
        cutters = [int(chance.pick([str(seat) for seat in team])) for team in self.teams()]
        dealer = hands.cut_for_dealer(cutters, deck.numbers, chance)
        dealt, numbers = hands.deal_round(chance.shuffle(deck.numbers), players, FULL_HAND)
        own, actions = hands.deal_round(chance.shuffle(deck.actions), players, OWN_ACTIONS)
        position = Position(
            to_move=(dealer + 1) % players,
            scores=(0,) * players,
            face_up=Offer(tuple(own), actions[:players]),
            hands=tuple(tuple(sorted(hand)) for hand in dealt),
            number_pile=numbers,
            action_pile=actions[players:],
        )
        return self.with_starting_points(position)

    def legal_moves(self, position: LeaguePosition) -> Sequence[Move]:
        if position.pending:
            return (ACCEPT, CHALLENGE)
        hand = position.hands[position.to_move]
        if position.phase != "play":
            count = self.to_part_with(position.phase, len(hand))
            picks = dict.fromkeys(combinations(hand, count)) if count > 0 else {}
            return [_cached_move(position.phase, cards) for cards in picks]

        skipped: set[object] = set()

        def turns() -> Iterator[Move]:
            budget = Budget()
            actions = position.face_up.open_to(position.to_move)
            yield from legal.solve_moves(
                self.deck, actions, hand, correct=self.strict, budget=budget
            )
            skipped.update(budget.cut_off)
            yield PASS

        return LazyMoves(turns, self.parse, skipped)

    def plays(
        self, offer: Offer, seat: int, hand: Cards, *, correct: bool, budget: Budget | None = None
    ) -> Iterator[Move]:
        """Every solve of the right shape, or only the correct ones."""
        return legal.solve_moves(
            self.deck, offer.open_to(seat), hand, correct=correct, budget=budget
        )

    to_part_with = staticmethod(legal.to_part_with)

    def parse(self, notation: str) -> Move:
        verb, *words = notation.split() or [""]
        verb = verb.lower()
        if verb in BARE_MOVES and not words:
            return BARE_MOVES[verb]
        if verb in ("solve", "give", "discard") and words:
            cards = [self.read_card(word) for word in words]
            numbers = cards[1:] if verb == "solve" else cards
            if numbers and NUMBER_PILE_CARDS.issuperset(numbers):
                if verb != "solve":
                    return Move(verb, tuple(sorted(cards)))
                if cards[0] in self.deck.actions:
                    return Move(verb, tuple(cards))
        raise MalformedMove("not_a_move", text=excerpt(notation))

    def shape(self, face_up: Offer, seat: int, move: Move) -> Play:
        if move.verb != "solve":
            raise IllegalMove("league_solve_or_pass")
        action, cards = move.parts[0], move.parts[1:]
        card = self.deck.actions[action]
        if action not in face_up.open_to(seat):
            raise IllegalMove("league_not_yours", action=action, title=card.name)
        if card.takes_one and len(cards) > 1:
            raise too_many(card, cards)
        run = Run(action, cards, 0, tuple(range(len(cards))))
        return Play(seat, Move("solve", move.parts, self.run_points(run)), cards, (run,))

    def fault(self, face_up: Offer, play: Play) -> Fault | None:
        action = play.runs[0].action
        cards = play.cards
        tree = self.deck.trees[action]
        # Both give the same verdict, but an automaton is not worth compiling for one run.
        judge = solves_directly if tree.automata.get(len(cards)) is None else solves
        if judge(tree, cards, Budget()):
            return None
        return Fault(play.runs, why_not(self.deck.actions[action], tree, cards))

    def play_json(self, play: Play) -> LeaguePlay:
        run = self.run_json(play.runs[0])
        return {**run, "runs": [run]}

    def run_json(self, run: Run) -> RunJson:
        return {"action": run.action, "cards": list(run.cards), "points": self.run_points(run)}

    def _turn(self, position: LeaguePosition, move: Move) -> tuple[LeaguePosition, Move, Events]:
        seat = position.to_move
        if position.phase != "play":
            return self._part_with(position, move)
        if move.verb == "pass":
            return self._lose_turn(position, seat), move, (Event(seat, "pass"),)
        return self._play(position, move)

    def _finish_play(
        self, position: LeaguePosition, play: Play, wrong: Sequence[Run]
    ) -> tuple[LeaguePosition, Events]:
        seat = play.seat
        solved = play.runs[0].action
        offer = position.face_up
        fresh = position.action_pile[:1]

        def refilled(cards: Cards) -> Cards:
            if solved not in cards:
                return cards
            at = cards.index(solved)
            return cards[:at] + fresh + cards[at + 1 :]

        drawn = position.number_pile[: len(play.cards) + GIFT]
        after = position._replace(
            to_move=seat,
            face_up=Offer(tuple(map(refilled, offer.own)), refilled(offer.community)),
            hands=hands.add(position.hands, seat, drawn),
            number_pile=position.number_pile[len(drawn) :],
            action_pile=position.action_pile[1:],
            gone=(*position.gone, solved, *play.cards),
            phase="give",
            idle=0,
        )
        events = []
        if fresh:
            events.append(Event(seat, "refill", {"action": fresh[0], "solved": solved}))
        if drawn:
            counts = {"numbers": len(drawn), "actions": 0}
            events.append(Event(seat, "draw", counts, {"cards": drawn}, (seat,)))
        if len(after.hands[seat]) <= FULL_HAND:
            after = self._after_giving(after, seat)
        return after, tuple(events)

    def _part_with(
        self, position: LeaguePosition, move: Move
    ) -> tuple[LeaguePosition, Move, Events]:
        """Give cards to the teammate, or discard them."""
        seat, phase = position.to_move, position.phase
        cards = move.parts
        mate = self.teammate(seat)
        count = self.to_part_with(phase, len(position.hands[seat]))
        if move.verb != phase or len(cards) != count:
            raise IllegalMove(f"league_must_{phase}", count=count)
        left = hands.take(position.hands, seat, cards)
        if phase == "give":
            given = position._replace(hands=hands.add(left, mate, cards))
            event = Event(seat, phase, {"count": count, "to": mate}, {"cards": cards}, (seat, mate))
            return self._after_giving(given, seat), move, (event,)
        facts = {"count": count, "under": len(position.number_pile)}
        discarded = position._replace(hands=left, number_pile=position.number_pile + cards)
        event = Event(seat, phase, facts, {"cards": cards}, (seat,))
        return self._end_turn(discarded, mate, idle=0), move, (event,)

    def _after_giving(self, position: LeaguePosition, seat: int) -> LeaguePosition:
        mate = self.teammate(seat)
        if len(position.hands[mate]) > FULL_HAND:
            return position._replace(to_move=mate, phase="discard")
        return self._end_turn(position, seat, idle=0)

    def _lose_turn(self, position: LeaguePosition, seat: int) -> LeaguePosition:
        return self._end_turn(position, seat, position.idle + 1)

    def _end_turn(self, position: LeaguePosition, seat: int, idle: int) -> LeaguePosition:
        ending = None
        if not any(position.hands):
            ending = "hands_empty"
        elif not position.face_up.community and not any(position.face_up.own):
            ending = "no_action_cards"
        elif idle >= self.players:
            ending = "all_passed"
        following = (seat + 1) % self.players
        ended = position._replace(to_move=following, phase="play", idle=idle, ending=ending)
        return self._count_turn(ended)

    def public_json(self, observation: Observation[Offer]) -> LeaguePublicJson:
        play = observation.pending
        return {
            **super().public_json(observation),
            "pending": {"seat": play.seat, **self.play_json(play)} if play else None,
            **self._write_face_up(observation.face_up),
        }

    def guide(self, observation: Observation[Offer], draft: Sequence[str]) -> LeagueGuide:
        return guide(self, observation, draft)

    def _read_face_up(self, position: Mapping[str, object]) -> Offer:
        own = validate.items(position.get("own"), "own", length=self.players)
        return Offer(
            tuple(position_json.cards(cards, "own", self.deck.actions) for cards in own),
            position_json.cards(position.get("community"), "community", self.deck.actions),
        )

    def _face_up_in_view(self, view: Mapping[str, Any], log: Sequence[Event]) -> Offer:
        return self._read_face_up(view)

    def _notation(self, face_up: Offer, play: Mapping[str, Any]) -> str:
        return " ".join(["solve", play["action"], *play["cards"]])

    def table(self, observation: Observation[Offer]) -> dict[str, str]:
        own, community = observation.face_up
        rows = {"community": community, **{f"own.{seat}": cards for seat, cards in enumerate(own)}}
        return {f"{row}.{n}": card for row, cards in rows.items() for n, card in enumerate(cards)}

    def _face_up_key(self, face_up: Offer) -> Hashable:
        return tuple(map(frozenset, (*face_up.own, face_up.community)))

    def _face_up_text(self, face_up: Offer) -> list[str]:
        lines = [say("text.community", {"cards": text.listed(face_up.community)})]
        for seat, cards in enumerate(face_up.own):
            lines.append(say("text.own", {"seat": seat, "cards": text.listed(cards)}))
        return lines

    def _write_face_up(self, face_up: Offer) -> OfferJson:
        return {"own": [list(own) for own in face_up.own], "community": list(face_up.community)}

    def _face_up_cards(self, face_up: Offer) -> Iterable[str]:
        return [card for cards in (*face_up.own, face_up.community) for card in cards]

    def _holdable(self) -> Collection[str]:
        return NUMBER_PILE_CARDS
