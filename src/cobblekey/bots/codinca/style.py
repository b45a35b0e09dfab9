"""What tells one searching level from another."""

from typing import NamedTuple


class Style(NamedTuple):
    cards: int
    """The most Spirit Cards that one turn may spend."""
    any_card: bool
    """Whether it will spend a card on a turn that claims no key."""
    infers: bool
    """Whether it reads rivals' keys from their moves."""
    blocking: float
    """What setting a rival back is worth, beside getting as far ahead itself."""
    breadth: int
    """The turns that are played out, for each number of cards spent."""
    playouts: int
    """The most for one turn, however great the allowance."""
    patience: int
    """The rounds with no key claimed, after which it stops blocking."""


MEDIUM = Style(
    cards=1, any_card=False, infers=False, blocking=0.3, breadth=1, playouts=0, patience=3
)
HARD = Style(
    cards=3, any_card=True, infers=True, blocking=0.45, breadth=24, playouts=1_000_000, patience=6
)
