"""Hands and piles as sorted or ordered tuples of cards."""

from collections.abc import Iterable, Sequence

from cobblekey.cards.numbers import ASTERISK, FACES, NUMBER_PILE_CARDS, VALUES
from cobblekey.core.chance import Chance
from cobblekey.core.errors import IllegalMove

Cards = tuple[str, ...]
Hands = tuple[Cards, ...]

FULL_HAND = 6
NUMBER = "number"
ACTION = "action"
PILES = (NUMBER, ACTION)


def pile_of(card: str) -> str:
    return NUMBER if card in NUMBER_PILE_CARDS else ACTION


def split(cards: Iterable[str]) -> tuple[Cards, Cards]:
    """The cards that belong to the Number pile, and those that belong to the Action pile."""
    numbers: list[str] = []
    actions: list[str] = []
    for card in cards:
        if card in NUMBER_PILE_CARDS:
            numbers.append(card)
        else:
            actions.append(card)
    return tuple(numbers), tuple(actions)


def without(hand: Cards, cards: Iterable[str]) -> Cards:
    left = list(hand)
    for card in cards:
        if card not in left:
            raise IllegalMove("too_few_in_hand" if card in hand else "not_in_hand", card=card)
        left.remove(card)
    return tuple(left)


def take(hands: Hands, seat: int, cards: Iterable[str]) -> Hands:
    """The hands after cards leave one seat's hand. Raises ``IllegalMove`` if it lacks one."""
    return (*hands[:seat], without(hands[seat], cards), *hands[seat + 1 :])


def add(hands: Hands, seat: int, cards: Iterable[str]) -> Hands:
    return (*hands[:seat], tuple(sorted((*hands[seat], *cards))), *hands[seat + 1 :])


def deal_round(pile: Cards, players: int, each: int) -> tuple[list[Cards], Cards]:
    """Deal one card at a time round the table, while they last: the shares, and what is left."""
    dealt = pile[: players * each]
    return [dealt[seat::players] for seat in range(players)], pile[players * each :]


def cut_for_dealer(seats: Sequence[int], numbers: Cards, chance: Chance) -> int:
    """The seat that cuts the highest card. An Asterisk beats any value, and ties cut again."""
    rank = {card: face.value for card, face in FACES.items()} | {ASTERISK: len(VALUES)}
    if not chance.retries_ties or len({rank[card] for card in numbers}) == 1:
        return int(chance.pick([str(seat) for seat in seats]))
    while len(seats) > 1:
        pile = list(numbers)
        cuts = {}
        for seat in seats:
            card = chance.pick(pile)
            pile.remove(card)
            cuts[seat] = rank[card]
        seats = [seat for seat in seats if cuts[seat] == max(cuts.values())]
    return seats[0]
