"""Decks other than the standard one, for the bots that compile their cards."""

from tests.games.card_tables import ACTIONS, card

SMALL_DECK = {
    "numbers": {"copies": 1, "asterisks": 6, "points": 3, "asterisk_points": 1},
    "actions": [{"id": name, "copies": 2, **entry} for name, entry in ACTIONS.items()],
}
TOO_LARGE = card("condition", 9, "return card.value * 2**70 > 2**72")
"""Its numbers are too large for an automaton, and it is quick to judge without one."""
