"""A trace tells the same run, row by row."""

import json

from cobblekey.cards.language import compile_card
from cobblekey.cards.numbers import Face
from tests.cards.language.programs import corpus, question


def trace(code):
    return compile_card(code, takes_one=False).trace([Face(3, "red"), Face(5, "blue")])


def column(traced, name):
    return [row[name] for row in traced.steps]


def test_a_loop_shows_its_values_and_the_cards_that_it_reads():
    traced = trace("total = 0\nfor c in cards:\n    total += c.value\nreturn total > 6")
    assert [(row["line"], row["shown"], row["result"], row["reads"]) for row in traced.steps] == [
        (1, "total = 0", "total = 0", []),
        (2, "for c in cards", "c = red 3", []),
        (3, "total += 3", "total = 3", [0]),
        (2, "for c in cards", "c = blue 5", []),
        (3, "total += 5", "total = 8", [1]),
        (4, "return 8 > 6", "True", []),
    ]
    assert traced.steps[-1]["variables"] == {"total": "8", "c": "blue 5"}


def test_a_call_shows_its_arguments_one_level_down():
    traced = trace("def double(n):\n    return n * 2\nreturn double(4)")
    assert column(traced, "depth") == [0, 1, 1, 0]
    assert column(traced, "shown")[1:3] == ["double(4)", "return 4 * 2"]


def test_a_failed_run_ends_on_the_row_that_has_no_result():
    traced = trace("n = 0\nreturn 6 // n")
    last = traced.steps[-1]
    assert traced.verdict.error == "zero_division"
    assert (last["line"], last["shown"], last["result"]) == (2, "return 6 // 0", "")


def test_a_long_run_is_cut_but_still_gives_its_verdict():
    traced = trace("for n in range(1000):\n    pass\nreturn n == 999")
    assert (traced.cut, len(traced.steps), traced.verdict.solved) == (True, 500, True)


def test_showing_a_card_does_not_count_as_reading_it():
    traced = trace("first = cards[0]\nreturn True")
    assert traced.steps[0]["result"] == "first = red 3"
    assert traced.verdict.reads == ()


def test_tracing_changes_no_verdict_and_gives_plain_data():
    for card, run in corpus(question, 600)[:300]:
        traced = card.trace(run)
        assert traced.verdict == card.run(run), card.code
        assert json.loads(json.dumps(traced.steps)) == traced.steps
        assert set(column(traced, "line")) <= set(range(1, card.code.count("\n") + 2))
        if not traced.cut:
            shown = {index for reads in column(traced, "reads") for index in reads}
            assert shown == {index for index, _ in traced.verdict.reads}, card.code
