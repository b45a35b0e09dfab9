"""What a Cobble board needs to show a half-built play."""

from collections.abc import Container, Iterator, Mapping, Sequence
from functools import lru_cache

from cobblekey.cards import hands
from cobblekey.cards.budget import Budget
from cobblekey.cards.decision_tree import DecisionTree
from cobblekey.cards.deck import Deck
from cobblekey.cards.hands import Cards
from cobblekey.cards.position import Observation, Play
from cobblekey.cards.rules import CardRules
from cobblekey.core.errors import IllegalMove
from cobblekey.core.move import PASS, Move
from cobblekey.games.cobble import legal, notation, referee
from cobblekey.games.cobble.grid import ORIGIN, STEPS, Layout, RunKey, cell_name
from cobblekey.games.cobble.json_types import CobbleGuide
from cobblekey.games.cobble.lines import Line, Lines
from cobblekey.games.cobble.plays import Plays

Steps = dict[str, dict[str, int | None]]


class _Turn:
    """What a hand could do on a table, whatever the draft. Each part is found when first needed."""

    def __init__(self, deck: Deck, layout: Layout, hand: Cards) -> None:
        self._deck = deck
        self._layout = layout
        self._hand = hand
        self._lines: list[Line] | None = None
        self._correct: tuple[list[Move], set[DecisionTree]] | None = None

    def lines(self) -> list[Line]:
        if self._lines is None:
            self._lines = list(Lines(self._deck, self._layout.table, self._hand, correct=False))
        return self._lines

    def correct(self) -> tuple[list[Move], set[DecisionTree]]:
        """The correct plays, and the cards that may have more than could be found."""
        if self._correct is None:
            budget = Budget()
            plays = Plays(self._deck, self._layout, self._hand, True, budget)
            self._correct = list(plays), budget.cut_off
        return self._correct


@lru_cache(maxsize=64)
def _turn(
    deck: Deck, table: tuple[tuple[int, str], ...], ignored: frozenset[RunKey], hand: Cards
) -> _Turn:
    """Cached, because every tap of a turn asks about the same hand and table."""
    return _Turn(deck, Layout(dict(table), ignored), hand)


def guide(
    rules: CardRules[Layout], observation: Observation[Layout], draft: Sequence[str]
) -> CobbleGuide:
    """A draft is a list of places such as ``1,0=b3``. A place on an Asterisk replaces it.

    A seat that waits can plan a play on the table as it stands, but has no ``others``.
    """
    answer: CobbleGuide = {
        "move": None,
        "points": 0,
        "runs": [],
        "refusal": None,
        "next": {},
        "shape": {},
        "others": [],
    }
    if observation.seat is None or observation.pending:
        return answer
    layout, hand, piles = observation.face_up, observation.hand, observation.piles
    is_to_move = observation.seat == observation.to_move
    if is_to_move and observation.phase == "draw":
        answer["others"] = [str(move) for move in legal.draws(hand, piles)]
        return answer
    places = notation.read_places(list(draft), rules.read_card)
    hands.without(hand, places.values())  # Raises if the draft has a card that the hand lacks.
    turn = _turn(rules.deck, tuple(layout.table.items()), layout.ignored, hand)
    if is_to_move and not layout.table:
        kickoffs, _ = turn.correct()
        answer["others"] = [] if kickoffs else [str(PASS)]
    elif is_to_move:
        others = legal.other_moves(rules.deck, layout, hand, piles)
        answer["others"] = [str(move) for move in others]
    if places:
        try:
            play = _play(rules, observation, places)
        except IllegalMove as refusal:
            answer["refusal"] = refusal.to_json()
        else:
            answer["move"] = str(play.move)
            answer["points"] = play.move.points
            answer["runs"] = [referee.run_json(run, rules.run_points(run)) for run in play.runs]
            answer["refusal"] = rules.preview_refusal(layout, play)
    for cell, card in dict.fromkeys(_shaped_steps(rules, observation, places, turn.lines())):
        if _is_in_reach(layout, places, cell):
            try:
                points = _play(rules, observation, places | {cell: card}).move.points
            except IllegalMove:
                points = None
            answer["shape"].setdefault(card, {})[cell_name(cell)] = points
    answer["next"] = answer["shape"]
    if rules.strict:
        plays, cut_off = turn.correct()
        answer["next"] = _correct_steps(layout, plays, places)
        # Where a card's search was cut off, the shape alone still lets a player build.
        if unknown := {card for card, tree in rules.deck.trees.items() if tree in cut_off}:
            lines = _lines_of(unknown, turn.lines())
            for cell, card in _shaped_steps(rules, observation, places, lines):
                if (name := cell_name(cell)) in answer["shape"].get(card, ()):
                    answer["next"].setdefault(card, {})[name] = answer["shape"][card][name]
    return answer


def _lines_of(actions: Container[str], lines: list[Line]) -> list[Line]:
    narrowed = (
        line._replace(actions=tuple(head for head in line.actions if head[0] in actions))
        for line in lines
    )
    return [line for line in narrowed if line.actions]


def _play(
    rules: CardRules[Layout], observation: Observation[Layout], places: Mapping[int, str]
) -> Play:
    replaces = len(places) == 1 and places.keys() <= observation.face_up.table.keys()
    move = notation.placing("replace" if replaces else "lay", places)
    return rules.shape(observation.face_up, observation.to_move, move)


def _is_in_reach(layout: Layout, places: Mapping[int, str], cell: int) -> bool:
    """Any play can be built outward from the table, so cells in the open are never offered."""
    if not layout.table and not places:
        return cell == ORIGIN
    near = (cell, *(cell + step for step in STEPS))
    return any(other in layout.table or other in places for other in near)


def _shaped_steps(
    rules: CardRules[Layout],
    observation: Observation[Layout],
    places: Mapping[int, str],
    lines: list[Line],
) -> Iterator[tuple[int, str]]:
    """Each cell and card that continues the draft towards a play of the right shape."""
    table = observation.face_up.table
    numbers, _ = hands.split(hands.without(observation.hand, places.values()))
    homes = {cell: card for cell, card in places.items() if card in rules.deck.actions}
    for line in lines:
        gaps = {cell for _, cell, _ in line.gaps}
        heads = [] if line.home in table else [(line.home, action) for action, _ in line.actions]
        if gaps >= places.keys() - homes.keys() and all(head in heads for head in homes.items()):
            if not homes:
                yield from heads
            yield from ((cell, card) for cell in sorted(gaps - places.keys()) for card in numbers)
    if not places:
        plays = Plays(rules.deck, observation.face_up, observation.hand, correct=False)
        for move in plays.replacements():
            yield from notation.places_of(move).items()


def _correct_steps(layout: Layout, plays: list[Move], places: Mapping[int, str]) -> Steps:
    """The steps that continue the draft towards a correct play, by card and then by cell."""
    placed = set(notation.placing("lay", places).parts)
    steps: dict[str, int | None] = {}
    for move in plays:
        if placed.issubset(move.parts):
            rest = [part for part in move.parts if part not in placed]
            for part in rest:
                steps[part] = move.points if len(rest) == 1 else steps.get(part)
    by_card: Steps = {}
    for part, points in steps.items():
        [(cell, card)] = notation.read_places([part]).items()
        if _is_in_reach(layout, places, cell):
            by_card.setdefault(card, {})[cell_name(cell)] = points
    return by_card
