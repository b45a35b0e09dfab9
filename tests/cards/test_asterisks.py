"""The searches agree with trying every card in turn."""

import itertools
import random

import pytest

import cobblekey
from cobblekey.cards import decision_tree
from cobblekey.cards.asterisks import Constraint, identities, solves
from cobblekey.cards.budget import Budget
from cobblekey.cards.completions import solving_completions
from cobblekey.cards.deck import standard_deck
from cobblekey.cards.numbers import FACES

COMPILED = list(dict.fromkeys(standard_deck().trees.values()))
TREES = [*COMPILED, *map(decision_tree.without_automata, COMPILED)]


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


def test_only_a_search_without_an_automaton_can_spend_its_budget():
    never = decision_tree.decision_tree_for("return sum(card.value for card in cards) == 99", False)
    assert not solves(never, ("*",) * 9, Budget(0))
    with pytest.raises(cobblekey.TooComplex):
        solves(decision_tree.without_automata(never), ("*",) * 9, Budget(0.1))


def test_shared_asterisks_get_identities_exactly_when_the_plain_search_finds_some():
    rng = random.Random(0)
    longer = [tree for tree in COMPILED if not tree.takes_one]
    outcomes = []
    while len(outcomes) < 300:
        table = rng.sample(["*"] * 3 + rng.choices(sorted(FACES), k=2), 5)
        runs = [rng.sample(range(5), rng.randint(2, 3)) for _ in range(3)]
        group = [
            Constraint(rng.choice(longer), tuple(table[at] for at in run), run) for run in runs
        ]
        if not all(solves(tree, cards) for tree, cards, _ in group):
            continue
        found = identities(group)
        plain = [each._replace(tree=decision_tree.without_automata(each.tree)) for each in group]
        assert (found is None) == (identities(plain) is None)
        if found is not None:
            for tree, _, places in group:
                assert tree.program.run([FACES[found.get(at, table[at])] for at in places]).solved
        outcomes.append(found is None)
    assert 30 < sum(outcomes) < 270
