"""The lazy search agrees with trying every card in turn."""

import itertools
import random

import pytest

import cobblekey
from cobblekey.cards import decision_tree
from cobblekey.cards.asterisks import solves
from cobblekey.cards.completions import solving_completions
from cobblekey.cards.deck import standard_deck
from cobblekey.cards.numbers import FACES

TREES = list(dict.fromkeys(standard_deck().trees.values()))


def by_brute_force(card, run):
    choices = (FACES.values() if each == "*" else [FACES[each]] for each in run)
    fits = len(run) == 1 or not card.takes_one
    return fits and any(card.program.run(faces).solved for faces in itertools.product(*choices))


@pytest.mark.parametrize("seed", range(3))
def test_the_runs_found_for_a_hand_are_all_that_solve_the_card(seed):
    rng = random.Random(seed)
    for card, length in itertools.product(TREES, (1, 2, 3)):
        hand = tuple(sorted(["*", *rng.choices(sorted(FACES), k=3)]))
        runs = set(itertools.permutations(hand, length))
        right = {run for run in runs if by_brute_force(card, run)}
        assert sorted(solving_completions(card, (None,) * length, hand)) == sorted(right)
        assert {run for run in runs if solves(card, run)} == right


def test_clearing_the_caches_changes_no_verdict(monkeypatch):
    runs = [(card, run) for card in TREES for run in [("*", "*", "b3"), ("g1", "*"), ("*",)]]
    cached = [solves(*run) for run in runs]
    monkeypatch.setattr(decision_tree, "MAX_CACHED", 5)
    decision_tree.DecisionTree.count_cached(10)
    assert [solves(*run) for run in runs] == cached


def test_a_search_that_spends_its_budget_says_so():
    never = decision_tree.decision_tree_for("return sum(card.value for card in cards) == 99", False)
    with pytest.raises(cobblekey.TooComplex):
        solves(never, ("*",) * 9)
