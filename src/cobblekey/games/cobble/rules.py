"""The rules of Cobble the Code: the deal, a turn and the end."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from cobblekey.cards import hands, position_json
from cobblekey.cards.budget import Budget
from cobblekey.cards.fair_start import FittedPoints
from cobblekey.cards.hands import ACTION, NUMBER, Cards
from cobblekey.cards.numbers import ASTERISK
from cobblekey.cards.position import Observation, Play, Position, Run
from cobblekey.cards.rules import CARD_OPTIONS, LAST_ROUND, CardRules, Fault
from cobblekey.core import text, validate
from cobblekey.core.chance import Chance
from cobblekey.core.errors import BadSetup, IllegalMove, excerpt
from cobblekey.core.log import Event
from cobblekey.core.messages import say
from cobblekey.core.move import ACCEPT, CHALLENGE, LazyMoves, Move
from cobblekey.core.options import Option
from cobblekey.core.rules import CHANCE, Events
from cobblekey.games.cobble import grid, layouts, legal, referee, version_one
from cobblekey.games.cobble.grid import Layout, Table, cell_name
from cobblekey.games.cobble.guide import guide
from cobblekey.games.cobble.json_types import (
    CobbleGuide,
    CobblePlay,
    CobblePublicJson,
    CobbleRun,
    CobbleView,
)
from cobblekey.games.cobble.notation import places_of, read_move
from cobblekey.games.cobble.plays import Plays

DEALT_OF_EACH = 3
UNPLAYABLE_DEALS = 100
IDLE_ROUNDS_WITH_PILES = 3

CobblePosition = Position[Layout]


class Cobble(CardRules[Layout]):
    game = "cobble"
    version = 2
    player_counts = (2, 3, 4, 5, 6)
    known_options = (*CARD_OPTIONS, Option("asterisk_returns", "flag", False))
    view_type = CobbleView
    guide_type = CobbleGuide
    phases = ("play", "draw")
    endings = ("no_cards_left", "no_plays_left", LAST_ROUND)
    actions_dealt = DEALT_OF_EACH
    face_up_fields = ("table", "ignored", "deals")
    fitted_points = FittedPoints(
        full={2: (0, 0), 3: (0, 0, 1), 4: (1, 0, 0, 2), 5: (0, 1, 1, 1, 3), 6: (1, 0, 0, 0, 2, 3)},
        quick={2: (3, 0), 3: (5, 2, 0), 4: (5, 3, 1, 0), 5: (6, 4, 2, 1, 0), 6: (4, 2, 1, 0, 0, 0)},
    )

    def deal(self, chance: Chance) -> CobblePosition:
        self.require_cards(DEALT_OF_EACH * self.players, DEALT_OF_EACH * self.players)
        dealer = hands.cut_for_dealer(range(self.players), self.deck.numbers, chance)
        cards = [*self.deck.numbers, *self.deck.actions]
        blank = Position((dealer + 1) % self.players, (0,) * self.players, Layout({}), (), (), ())
        position = trial = self._dealt(blank, cards, chance)
        # Trial deals refuse an unplayable deck now, rather than after a hundred rounds of passing.
        trials = Chance("trials")
        budget = Budget(slow_cards=1)
        for _ in range(UNPLAYABLE_DEALS - 1):
            if any(legal.might_start(self.deck, hand, budget) for hand in trial.hands):
                return self.with_starting_points(position)
            trial = self._dealt(blank, cards, trials)
        raise BadSetup("deck_unplayable", deals=UNPLAYABLE_DEALS)

    def deal_again(self, position: CobblePosition, chance: Chance) -> tuple[CobblePosition, Events]:
        deals = position.face_up.deals + 1
        if deals >= UNPLAYABLE_DEALS:
            raise BadSetup("deck_unplayable", deals=UNPLAYABLE_DEALS)
        cards = [*position.number_pile, *position.action_pile]
        cards += [card for hand in position.hands for card in hand]
        # While ``to_move`` is CHANCE, ``idle`` holds the seat that will start. See ``_end_turn``.
        blank = position._replace(to_move=position.idle, idle=0, face_up=Layout({}, deals=deals))
        return self._dealt(blank, cards, chance), (Event(None, "redeal"),)

    def _dealt(self, blank: CobblePosition, cards: Iterable[str], chance: Chance) -> CobblePosition:
        all_numbers, all_actions = hands.split(cards)
        players = self.players
        numbers, number_pile = hands.deal_round(chance.shuffle(all_numbers), players, DEALT_OF_EACH)
        actions, action_pile = hands.deal_round(chance.shuffle(all_actions), players, DEALT_OF_EACH)
        dealt = tuple(tuple(sorted(a + b)) for a, b in zip(numbers, actions, strict=True))
        return blank._replace(hands=dealt, number_pile=number_pile, action_pile=action_pile)

    def plays(
        self, layout: Layout, hand: Cards, *, correct: bool, budget: Budget | None = None
    ) -> Iterator[Move]:
        """Every lay and replace of the right shape, or only the correct ones."""
        return iter(Plays(self.deck, layout, hand, correct, budget))

    def other_moves(self, layout: Layout, hand: Cards, piles: Sequence[int]) -> Iterator[Move]:
        return legal.other_moves(self.deck, layout, hand, piles)

    draws = staticmethod(legal.draws)

    def legal_moves(self, position: CobblePosition) -> Sequence[Move]:
        if position.pending:
            return (ACCEPT, CHALLENGE)
        hand = position.hands[position.to_move]
        piles = _pile_sizes(position)
        if position.phase == "draw":
            return self.draws(hand, piles)

        skipped: set[object] = set()

        def turns() -> Iterator[Move]:
            budget = Budget()
            yield from Plays(self.deck, position.face_up, hand, self.strict, budget)
            skipped.update(budget.cut_off)
            yield from self.other_moves(position.face_up, hand, piles)

        return LazyMoves(turns, self.parse, skipped)

    def parse(self, notation: str) -> Move:
        return read_move(notation, self.read_card)

    def shape(self, face_up: Layout, seat: int, move: Move) -> Play:
        if move.verb not in ("lay", "replace"):
            raise IllegalMove("cobble_play_first")
        places = places_of(move)
        find_runs = referee.runs_of_lay if move.verb == "lay" else referee.runs_of_replace
        runs = find_runs(self.deck, face_up.table, places)
        scored = Move(move.verb, move.parts, sum(map(self.run_points, runs)))
        return Play(seat, scored, tuple(places.values()), runs)

    def fault(self, face_up: Layout, play: Play) -> Fault | None:
        table = {**face_up.table, **places_of(play.move)}
        return referee.fault(self.deck, table, play.runs, face_up.ignored)

    def _unchallenged_fault(self, face_up: Layout, play: Play) -> Fault | None:
        if self.version > 1:
            return self.fault(face_up, play)
        table = {**face_up.table, **places_of(play.move)}
        return version_one.fault(self.deck, table, play.runs, face_up.ignored)

    def play_json(self, play: Play) -> CobblePlay:
        return {
            "places": dict(part.split("=") for part in play.move.parts),
            "cards": list(play.cards),
            "points": play.move.points,
            "runs": [self.run_json(run) for run in play.runs],
        }

    def run_json(self, run: Run) -> CobbleRun:
        return referee.run_json(run, self.run_points(run))

    def _turn(self, position: CobblePosition, move: Move) -> tuple[CobblePosition, Move, Events]:
        seat = position.to_move
        if position.phase == "draw":
            return self._draw(position, move)
        if move.verb not in ("pass", "exchange"):
            return self._play(position, move)
        if not position.face_up.table:
            if move.verb == "exchange":
                raise IllegalMove("cobble_exchange_too_soon")
            if self._must_start(position.hands[seat]):
                raise IllegalMove("cobble_must_start")
        event = Event(seat, "pass")
        if move.verb == "exchange":
            position, event = self._exchange(position, *move.parts)
        return self._end_turn(position, seat, position.idle + 1), move, (event,)

    def _must_start(self, hand: Cards) -> bool:
        if not legal.can_start(self.deck, hand):
            return False
        return self.version > 1 or not version_one.gave_up_on_kickoff(self.deck, hand)

    def _exchange(
        self, position: CobblePosition, card: str, source: str
    ) -> tuple[CobblePosition, Event]:
        seat = position.to_move
        own = hands.pile_of(card)
        left = hands.take(position.hands, seat, [card])
        piles = {NUMBER: position.number_pile, ACTION: position.action_pile}
        if not piles[source]:
            raise IllegalMove("cobble_pile_empty", pile=source)
        facts = {"gave": own, "took": source, "under": len(piles[own])}
        piles[own] += (card,)
        taken = piles[source][0]
        piles[source] = piles[source][1:]
        after = position._replace(
            hands=hands.add(left, seat, [taken]),
            number_pile=piles[NUMBER],
            action_pile=piles[ACTION],
        )
        return after, Event(seat, "exchange", facts, {"cards": (card, taken)}, (seat,))

    def _finish_play(
        self, position: CobblePosition, play: Play, wrong: Sequence[Run]
    ) -> tuple[CobblePosition, Events]:
        seat = play.seat
        laid = layouts.after_play(position.face_up, play, wrong)
        after = position._replace(face_up=laid, to_move=seat, phase="draw", idle=0)
        events: Events = ()
        if play.move.verb == "replace" and self.options["asterisk_returns"]:
            after = after._replace(hands=hands.add(after.hands, seat, [ASTERISK]))
            events = (Event(seat, "take_asterisk", {"cards": (ASTERISK,)}),)
        elif play.move.verb == "replace":
            after = after._replace(gone=(*after.gone, ASTERISK))
        if not self.draws(after.hands[seat], _pile_sizes(after)):
            after = self._end_turn(after, seat, idle=0)
        return after, events

    def _draw(self, position: CobblePosition, move: Move) -> tuple[CobblePosition, Move, Events]:
        seat = position.to_move
        sizes = _pile_sizes(position)
        draws = self.draws(position.hands[seat], sizes)
        if move not in draws:
            total = sum(draws[0].parts)
            raise IllegalMove("cobble_must_draw", count=total, numbers=sizes[0], actions=sizes[1])
        numbers, actions = move.parts
        drawn = position.number_pile[:numbers] + position.action_pile[:actions]
        after = position._replace(
            hands=hands.add(position.hands, seat, drawn),
            number_pile=position.number_pile[numbers:],
            action_pile=position.action_pile[actions:],
        )
        counts = {"numbers": numbers, "actions": actions}
        event = Event(seat, "draw", counts, {"cards": drawn}, (seat,))
        return self._end_turn(after, seat, idle=0), move, (event,)

    def _lose_turn(self, position: CobblePosition, seat: int) -> CobblePosition:
        if not position.face_up.table:
            # Reset the count of deals: a wrong kickoff does not show that the deck is unplayable.
            position = position._replace(face_up=Layout({}))
        return self._end_turn(position, seat, position.idle + 1)

    def _end_turn(self, position: CobblePosition, seat: int, idle: int) -> CobblePosition:
        following = (seat + 1) % self.players
        piles = _pile_sizes(position)
        ending = None
        if not any(piles) and not any(position.hands):
            ending = "no_cards_left"
        elif not position.face_up.table:
            if idle >= self.players:
                return position._replace(to_move=CHANCE, idle=following)
        elif idle >= self._idle_limit(piles):
            ending = "no_plays_left"
        ended = position._replace(to_move=following, phase="play", idle=idle, ending=ending)
        return self._count_turn(ended) if position.face_up.table else ended

    def _idle_limit(self, piles: Sequence[int]) -> int:
        return self.players * (IDLE_ROUNDS_WITH_PILES if any(piles) else 1)

    def public_json(self, observation: Observation[Layout]) -> CobblePublicJson:
        # ``Layout.ignored`` is left out: it is for the players to notice which runs are wrong.
        table = observation.face_up.table
        play = observation.pending
        return {
            **super().public_json(observation),
            "pending": {"seat": play.seat, **self.play_json(play)} if play else None,
            "table": _table_json(table),
            "runs": [self.run_json(run) for run in grid.all_runs(table)],
            "idle_limit": self._idle_limit(observation.piles) if table else None,
        }

    def guide(self, observation: Observation[Layout], draft: Sequence[str]) -> CobbleGuide:
        return guide(self, observation, draft)

    def _read_face_up(self, position: Mapping[str, object]) -> Layout:
        table = self._read_table(position.get("table"))
        deals = validate.number(position.get("deals", 1), "deals", 1, UNPLAYABLE_DEALS)
        if "ignored" not in position:
            return Layout(table, referee.wrong_runs(self.deck, table), deals)
        runs = validate.items(position["ignored"], "ignored")
        keys = (validate.items(run, "ignored", length=2) for run in runs)
        return Layout(table, frozenset((_read_cell(a), _read_cell(b)) for a, b in keys), deals)

    def _read_table(self, value: object) -> Table:
        listed = validate.mapping(value, "table")
        cards = position_json.cards(
            list(listed.values()), "table", position_json.any_card(self.deck)
        )
        table = dict(zip(map(_read_cell, listed), cards, strict=True))
        if len(table) < len(listed):
            raise BadSetup("cobble_cell_twice", cells=[])
        return table

    def _face_up_in_view(self, view: Mapping[str, Any], log: Sequence[Event]) -> Layout:
        return layouts.from_log(self, self._read_table(view.get("table")), log)

    def _notation(self, face_up: Layout, play: Mapping[str, Any]) -> str:
        return layouts.notation(face_up.table, play)

    def table(self, observation: Observation[Layout]) -> dict[str, str]:
        return _table_json(observation.face_up.table)

    def _face_up_key(self, face_up: Layout) -> Hashable:
        return frozenset(face_up.table.items()), face_up.ignored

    def _face_up_text(self, face_up: Layout) -> list[str]:
        cards = {grid.coordinates(cell): card for cell, card in face_up.table.items()}
        if not cards:
            return [say("text.empty_table")]
        xs, ys = (sorted(set(axis)) for axis in zip(*cards, strict=True))
        rows = [[str(y), *(cards.get((x, y), ".") for x in xs)] for y in ys]
        return text.columns([["", *map(str, xs)], *rows])

    def _write_face_up(self, face_up: Layout) -> Mapping[str, object]:
        return {
            "table": _table_json(face_up.table),
            "ignored": [list(map(cell_name, key)) for key in sorted(face_up.ignored)],
            "deals": face_up.deals,
        }

    def _face_up_cards(self, face_up: Layout) -> Iterable[str]:
        return face_up.table.values()

    def _holdable(self) -> Collection[str]:
        return position_json.any_card(self.deck)


def _pile_sizes(position: CobblePosition) -> tuple[int, int]:
    return len(position.number_pile), len(position.action_pile)


def _table_json(table: Table) -> dict[str, str]:
    return {cell_name(cell): table[cell] for cell in sorted(table)}


def _read_cell(name: object) -> int:
    cell = grid.read_cell(validate.text(name, "table"))
    if cell is None:
        raise BadSetup("cobble_not_a_cell", text=excerpt(name))
    return cell
