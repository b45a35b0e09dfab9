"""Generated cards, run by the card language and by Python itself."""

import ast
import random
from collections import Counter

import pytest

from cobblekey.cards.language import compile_card
from cobblekey.cards.language.allow_list import _ALLOWED
from cobblekey.cards.numbers import FACES, Face
from tests.cards.language.cpython import NO_ANSWER, check_agreement, in_python
from tests.cards.language.programs import corpus, misuse, program, question


@pytest.mark.parametrize(
    ("writer", "count", "least_returned", "least_failed"),
    [(program, 800, 0.7, 0.05), (question, 600, 0.7, 0.05), (misuse, 1500, 0.1, 0.5)],
)
def test_python_gives_the_same_value_or_the_same_error(writer, count, least_returned, least_failed):
    verdicts = [check_agreement(card, run) for card, run in corpus(writer, count)]
    errors = Counter(verdict.error for verdict in verdicts)
    unanswered = sum(errors[error] for error in NO_ANSWER)
    # A language that refused everything, or always gave up, would agree for nothing.
    assert len(verdicts) - unanswered >= 0.95 * count
    assert errors[None] >= least_returned * count
    assert len(verdicts) - unanswered - errors[None] >= least_failed * count


def test_the_generated_cards_use_all_the_syntax_that_is_allowed():
    trees = [card.tree for card, _ in corpus(program, 800)]
    assert {type(node).__name__ for tree in trees for node in ast.walk(tree)} == _ALLOWED


@pytest.mark.parametrize(
    ("code", "error"), [("int([], 1)", "value"), ("int([])", "type"), ("chr(2 ** 70)", "overflow")]
)
def test_rare_mistakes_give_pythons_error(code, error):
    assert compile_card(f"return {code}", takes_one=False).run([]).error == error


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("f = lambda c: 1 / c.value\nreturn f(cards[0])", 1),
        ("f = lambda c: 1 / c.value\nreturn sorted(cards, key=f)", 1),
        ("f = lambda c: c.value\nreturn 1 / f(cards[0])", 2),
        ("g = (1 / c.value for c in cards)\nreturn sum(g)", 1),
        ("g = (c.value for c in cards)\nreturn 1 / sum(g)", 2),
    ],
)
def test_an_error_in_a_lambda_or_generator_has_its_own_line(code, line):
    verdict = check_agreement(compile_card(code, takes_one=False), [Face(0, "red")])
    assert (verdict.error, verdict.line) == ("zero_division", line)


def run_with_same_reads(rng, run, reads):
    """A random run that matches this one wherever it was read."""
    others = [list(rng.choice(list(FACES.values()))) for _ in run]
    for index, attribute in reads:
        others[index][attribute] = run[index][attribute]
    return [Face(*face) for face in others]


def test_a_verdict_depends_only_on_what_the_run_says_it_read():
    rng = random.Random(1)
    partly_read = 0
    for card, run in corpus(question, 600):
        verdict = card.run(run)
        partly_read += 0 < len(verdict.reads) < 2 * len(run)
        for _ in range(4):
            other = run_with_same_reads(rng, run, verdict.reads)
            assert card.run(other) == verdict, f"{card.code}\n{run}\n{other}"
        if verdict.error not in NO_ANSWER:
            assert bool(in_python(card.code, other)[0]) is verdict.solved, card.code
    assert partly_read >= 100


def test_a_card_of_one_is_given_the_card_and_not_a_list():
    card = compile_card('return card.value > 5 and card.colour == "red"', takes_one=True)
    solved = [face for face in FACES.values() if card.run([face]).solved]
    assert solved == [Face(6, "red"), Face(7, "red")]


def test_print_takes_pythons_keywords_and_writes_nothing(capsys):
    card = compile_card("print(1, end='', file=None, flush=True)\nreturn True", takes_one=False)
    assert card.run([]).solved
    assert capsys.readouterr().out == ""


def test_a_card_that_never_returns_is_not_solved():
    verdict = compile_card("n = 1", takes_one=False).run([Face(1, "red")])
    assert (verdict.solved, verdict.ending, verdict.error) == (False, "fell_off", None)


def test_code_that_fails_without_using_what_it_reads_fails_for_any_cards():
    rng = random.Random(1)
    read_in_vain = 0
    for card, run in corpus(question, 600):
        if card.fails_unseen(len(run)):
            read_in_vain += bool(card.run(run).reads)
            assert not any(card.run(run_with_same_reads(rng, run, ())).solved for _ in range(4)), (
                card.code
            )
    assert read_in_vain >= 1


@pytest.mark.parametrize(
    "test",
    [
        "v == 3",
        "v != 4",
        "[v] == [cards[1].value]",
        "v in range(8)",
        "v in {3}",
        "'3' in f'{v}' + str(v)",
        "isinstance(v, int)",
        "type(v) == int",
        "cards[0] == cards[1]",
        "any([v])",
        "[3].count(v)",
    ],
)
def test_any_look_at_a_value_counts_as_using_it(test):
    card = compile_card(f"v = cards[0].value\nreturn {test}", takes_one=False)
    assert card.run([Face(3, "red")] * 2).solved
    assert not card.fails_unseen(2)
