"""The search parameters of ``medium``, ``hard`` and ``master``."""

from typing import NamedTuple


class SearchParams(NamedTuple):
    cards: int
    """The most Spirit Cards that one turn may spend."""
    any_card: bool
    """Whether it will spend a card on a turn that claims no key."""
    infers: bool
    """Whether it reads rivals' keys from their moves."""
    blocking: float
    """What setting a rival back is worth, relative to advancing as far itself."""
    breadth: int
    """The turns that it chooses among, for each number of cards spent."""
    plays_out: bool
    """Whether playouts choose among those turns, rather than the static estimate."""
    patience: int
    """The rounds with no key claimed, after which it switches to ``ANTI_STALL``."""
    weighs_stalemate: bool = False
    """Whether it searches as ``master`` does, and needs patience only with no stalemate rule."""


MEDIUM = SearchParams(
    cards=1, any_card=False, infers=False, blocking=0.2, breadth=4, plays_out=False, patience=3
)
HARD = SearchParams(
    cards=3, any_card=True, infers=True, blocking=0.45, breadth=24, plays_out=True, patience=5
)
MASTER = HARD._replace(breadth=48, weighs_stalemate=True)
ANTI_STALL = SearchParams(
    cards=3, any_card=False, infers=False, blocking=0, breadth=12, plays_out=False, patience=0
)
