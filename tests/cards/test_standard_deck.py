"""The standard deck's promises. ``python -m benchmarks.deck`` measures how it plays."""

import ast
from collections import Counter
from itertools import product

import pytest

from benchmarks.deck_odds import cobble_odds, short_runs
from cobblekey.cards.asterisks import solves
from cobblekey.cards.decision_tree import decision_tree_for
from cobblekey.cards.deck import KINDS, ActionCard, read_deck, standard_deck
from cobblekey.cards.numbers import ASTERISK, FACES
from cobblekey.decks.odds import points_for

DECK = standard_deck()
CARDS = list(DECK.actions.values())
SYNTAX = {"switch": ast.Match, "for": ast.For, "while": ast.While, "function": ast.FunctionDef}


def each(*kinds: str) -> pytest.MarkDecorator:
    cards = [card for card in CARDS if card.kind in kinds]
    return pytest.mark.parametrize("card", cards, ids=[card.id for card in cards])


def accepts(name: str, run: str) -> bool:
    return solves(DECK.trees[name], tuple(run.split()))


def single_cards(name: str) -> set[str]:
    return {card for card in FACES if accepts(name, card)}


def faces(colours: str, values: str) -> set[str]:
    return {colour + value for colour, value in product(colours, values)}


def test_there_are_two_of_each_number_card_and_four_asterisks() -> None:
    assert Counter(DECK.numbers) == dict.fromkeys(FACES, 2) | {ASTERISK: 4}
    assert {DECK.points[card] for card in FACES} == {1}
    assert DECK.points[ASTERISK] == 0


def test_there_are_at_least_48_cards_with_different_titles() -> None:
    assert len({card.title for card in CARDS}) == len(CARDS) >= 48


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_has_six_cards_and_every_level(kind: str) -> None:
    levels = [card.level for card in CARDS if card.kind == kind]
    assert len(levels) >= 6
    assert set(levels) == {1, 2, 3}


@each(*KINDS)
def test_a_card_is_labelled_and_fits_in_print(card: ActionCard) -> None:
    assert card.title
    assert card.concept
    assert card.face
    assert all(0 < len(line) <= 8 for line in card.face)
    lines = card.code.splitlines()
    assert len(lines) <= 7
    assert max(map(len, lines)) <= 44


@each(*SYNTAX)
def test_a_card_shows_the_statement_that_its_kind_names(card: ActionCard) -> None:
    assert SYNTAX[card.kind] in {type(node) for node in ast.walk(ast.parse(card.code))}


@each("while")
def test_a_while_card_needs_to_go_round_more_than_once(card: ActionCard) -> None:
    once = decision_tree_for(card.code.replace("while ", "if "), card.takes_one)
    assert short_runs(once) != short_runs(DECK.trees[card.id])


def test_no_two_cards_accept_the_same_runs() -> None:
    alike: dict[object, list[str]] = {}
    for name, judge in DECK.trees.items():
        alike.setdefault(short_runs(judge), []).append(name)
    assert [names for names in alike.values() if len(names) > 1] == []


@each(*KINDS)
def test_a_cobble_hand_can_solve_a_card_without_an_asterisk(card: ActionCard) -> None:
    held = Counter(DECK.numbers)
    assert any(Counter(run) <= held for run in short_runs(DECK.trees[card.id]))


def test_points_follow_the_odds() -> None:
    earned = {name: points_for(chance) for name, chance in cobble_odds(DECK).items()}
    assert {card.id: card.points for card in CARDS} == earned


def test_the_odds_match_a_count_by_hand() -> None:
    # One blue card and one Asterisk among five: only one of the ten hands holds neither.
    blue = {"id": "A", "kind": "condition", "points": 1, "code": 'return card.colour == "blue"'}
    numbers = {"copies": 0, "asterisks": 1, "counts": {"b0": 1, "r0": 3}}
    assert cobble_odds(read_deck({"numbers": numbers, "actions": [blue]})) == {"A": 0.9}


def test_the_rulebooks_two_conditions() -> None:
    assert single_cards("C1") == faces("bg", "0123")
    assert single_cards("C4") == faces("by", "4567")
    assert {(DECK.actions[name].kind, DECK.points[name]) for name in ("C1", "C4")} == {
        ("condition", 2)
    }


def test_the_rulebooks_pair_that_only_low_blue_solves() -> None:
    assert single_cards("C1") & single_cards("C2") == faces("b", "0123")


def test_the_rulebooks_run_that_is_read_from_both_ends() -> None:
    assert (DECK.actions["F1"].kind, DECK.actions["D1"].kind) == ("for", "data")
    assert accepts("F1", "g1 g1 g7")
    assert accepts("D1", "g7 g1 g1")


def test_the_rulebooks_switch_and_condition_that_green_1_solves() -> None:
    assert (DECK.actions["S1"].kind, DECK.actions["C1"].kind) == ("switch", "condition")
    assert "g1" in single_cards("S1") & single_cards("C1")


def test_the_rulebooks_while_loop_that_blue_6_lengthens() -> None:
    assert (DECK.actions["W4"].kind, DECK.points["W4"]) == ("while", 2)
    assert accepts("W4", "r1 g3 y4")
    assert accepts("W4", "r1 g3 y4 b6")


def test_the_rulebooks_array_that_one_card_solves() -> None:
    assert (DECK.actions["D1"].kind, DECK.points["D1"]) == ("data", 1)
    assert accepts("D1", "r4")
