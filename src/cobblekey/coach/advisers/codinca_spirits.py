"""Which keys a turn could match if it also spends Spirit Cards on pushes and rotates.

The search goes back from the key, and only as far as it is asked to, so it needs no compiling.
Like a distance, it ignores the rules on undoing and on using a tile twice.
"""

from functools import cache

from cobblekey.bots.codinca.distance import arrangement_graph
from cobblekey.games.codinca.actions import SHIFTS
from cobblekey.games.codinca.keys import arrangements


def can_reach(arrangement: int, key: str, actions: int, cards: int) -> bool:
    """Whether so many switches and flips, and so many cards, are enough in some order."""
    return arrangement_graph().place[arrangement] in _places_near(key, actions, cards)


@cache
def _places_near(key: str, actions: int, cards: int) -> frozenset[int]:
    place, neighbours = arrangement_graph()
    near = {place[found] for found in arrangements(key)}
    if actions:
        nearer = _places_near(key, actions - 1, cards)
        near.update(nearer, *(neighbours[here] for here in nearer))
    if cards:
        nearer = _places_near(key, actions, cards - 1)
        near.update(nearer, *map(_one_card_from, nearer))
    return frozenset(near)


@cache
def _one_card_from(here: int) -> tuple[int, ...]:
    place, found = arrangement_graph().place, _examples()[here]
    return tuple({place[shift.on(found)] for shift in SHIFTS.values() if shift.cells & found})


@cache
def _examples() -> dict[int, int]:
    """An arrangement for each place."""
    return {here: found for found, here in arrangement_graph().place.items()}
