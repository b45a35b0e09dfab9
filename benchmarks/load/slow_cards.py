"""Decks and records that are slow or large. Those with different labels share no cached verdict."""

from collections.abc import Callable
from typing import Any

import cobblekey
from cobblekey.core.json_types import RecordJson

# The total differs for almost every run, so no two runs can share their work.
SLOW_CODE = """\
# {name}
total = 0
for card in cards:
    total = total * 32 + card.value * 4 + len(card.colour)
for outer in range(40):
    for inner in range(200):
        total = (total * 31 + inner) % 1000003
return total % 50 {test}"""


def deck(count: int, code: Callable[[int], str]) -> dict[str, Any]:
    """Each card has a concept of its own."""
    return {
        "actions": [
            {"id": f"K{n}", "kind": "for", "points": 1, "concept": f"idea {n}", "code": code(n)}
            for n in range(count)
        ]
    }


def slow_deck(label: str, count: int = 40) -> dict[str, Any]:
    return deck(count, lambda n: SLOW_CODE.format(name=f"{label} {n}", test="== 0"))


def large_deck(label: str) -> dict[str, Any]:
    """5,000 ordinary cards with long titles and faces. As a file it has nearly 2 MB."""
    large = deck(5000, lambda n: f"return cards[0].value == {n % 8}  # {label}")
    for card in large["actions"]:
        card |= {"title": "ñáéíó " * 9 + card["id"], "face": ["ñáéíó " * 4 + "ñáéíó"] * 2}
    return large


def unplayable_deck(label: str) -> dict[str, Any]:
    """No run solves any of its 5,000 cards."""
    return deck(5000, lambda n: f"return cards[-1].value == -{n + 1}  # {label}")


def slow_record(label: str, moves: int = 480) -> RecordJson:
    """A game of Cobble, played with cards that take any run and then given slow ones that do."""
    quick = deck(200, lambda n: "return True") | {"numbers": {"copies": 8, "asterisks": 0}}
    state = cobblekey.new_game("cobble", seed=1, deck=quick)
    for _ in range(moves):
        state = state.play(next(iter(state.legal_moves())))
    record = state.record()
    for card in record["material"]["actions"]:
        card["code"] = SLOW_CODE.format(name=f"{label} {card['id']}", test=">= 0")
    return record
