"""Written Cobble and League positions for the speed benchmark."""

import random
import tomllib
from collections.abc import Iterable, Sequence
from pathlib import Path

import cobblekey
from cobblekey.cards.deck import DeckJson, standard_deck

COPY_MARK = "copy"
TABLE_SPACING = 1000


def late_table(seed: int) -> dict[str, str]:
    """The table at the end of a game between greedy bots, which is as large as tables get."""
    state = cobblekey.new_game("cobble", seed=seed)
    bot = cobblekey.bot("greedy", seed=seed)
    while not state.is_over:
        state = state.play(bot.choose(state.view(state.to_move)))
    return state.view(None).to_json()["table"]


def side_by_side(tables: Sequence[dict[str, str]]) -> dict[str, str]:
    """One table that holds all of these, each with its own copies of the Action Cards."""
    joined = {}
    for number, table in enumerate(tables):
        for cell, card in table.items():
            x, y = map(int, cell.split(","))
            name = f"{card}{COPY_MARK}{number}" if card[0].isupper() else card
            joined[f"{x + number * TABLE_SPACING},{y}"] = name
    return joined


def hand(rng: random.Random, asterisks: int, numbers: int, actions: int) -> list[str]:
    deck = standard_deck()
    plain = [card for card in deck.numbers if card != "*"]
    return ["*"] * asterisks + rng.sample(plain, numbers) + rng.sample(list(deck.actions), actions)


def cobble(table: dict[str, str], held: list[str]) -> cobblekey.State:
    position = _position("cobble", [held, ["b1"]], [*table.values(), *held])
    return cobblekey.from_position(position | {"table": table})


def league(held: list[str], offered: list[str], own: int) -> cobblekey.State:
    position = _position("league", [held, ["b1"], ["g1"], ["r1"]], offered)
    face_up = {"own": [offered[:own], [], [], []], "community": offered[own:]}
    return cobblekey.from_position(position | face_up)


def beginner_cards() -> dict[str, str]:
    """The code of each card, by what it asks for."""
    file = Path(__file__).with_name("beginner_cards.toml")
    return tomllib.loads(file.read_text(encoding="utf-8"))


def league_with(held: list[str], code: str) -> cobblekey.State:
    """A League hand with one card to solve."""
    position = _position("league", [held, ["b1"], ["g1"], ["r1"]], [])
    card = {"A": {"kind": "for", "points": 1, "code": code}}
    return cobblekey.from_position(
        position | {"actions": card, "own": [[]] * 4, "community": ["A"]}
    )


def commented_deck() -> DeckJson:
    """The standard deck with other text in every card, and the same behaviour."""
    deck = standard_deck().to_json()
    for card in deck["actions"]:
        card["code"] = f"# My copy\n{card['code']}"
    return deck


def _position(game: str, hands: list[list[str]], cards: Iterable[str]) -> dict[str, object]:
    actions = {}
    for name in cards:
        if card := standard_deck().actions.get(name.partition(COPY_MARK)[0]):
            actions[name] = {"kind": card.kind, "points": card.points, "code": card.code}
    return {
        "game": game,
        "to_move": 0,
        "scores": [0] * len(hands),
        "actions": actions,
        "hands": hands,
        "number_pile": ["y4"],
        "action_pile": [],
    }
