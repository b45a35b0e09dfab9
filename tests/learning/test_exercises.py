import random
from difflib import get_close_matches
from textwrap import indent

import pytest

from cobblekey import BadSetup
from cobblekey.cards.deck import ONE_CARD_KINDS
from cobblekey.cards.language import compile_card
from cobblekey.cards.numbers import FACES
from cobblekey.learning.course.units import units
from cobblekey.learning.exercises import KINDS, exercise, mark, pose
from cobblekey.learning.exercises.templates import templates
from cobblekey.learning.misreadings import misread
from tests.learning.syntax import taught_by, used_by

each_unit = pytest.mark.parametrize("unit", units())


def one_of_each_template(kind, unit):
    return [exercise(f"{kind}/{unit}/{seed}") for seed in range(len(templates(unit)))]


def named(template, kind="write"):
    unit = next(unit for unit in units() if template in [each.name for each in templates(unit)])
    return next(made for made in one_of_each_template(kind, unit) if made.template == template)


def verdicts(program, runs):
    return [program.run([FACES[card] for card in run]).solved for run in runs]


@each_unit
def test_no_code_uses_anything_from_a_later_unit(unit):
    for template in templates(unit):
        slots = template.draw_slots(random.Random(1))
        for bug in [None, *template.bugs, *template.sign_bugs(slots)]:
            assert used_by(template.program(slots, bug)) <= taught_by(units()[unit])


@pytest.mark.slow
@each_unit
def test_a_pupil_with_a_bugs_misreading_sees_nothing_wrong_with_it(unit):
    rng = random.Random(1)
    for template in templates(unit):
        takes_one = template.kind in ONE_CARD_KINDS
        lengths = () if takes_one else (2, 3, 4) * 100
        runs = [[card] for card in FACES] + [rng.choices(list(FACES), k=n) for n in lengths]
        slots = template.draw_slots(rng)
        right = compile_card(template.program(slots), takes_one)
        for bug in [*template.bugs, *template.sign_bugs(slots)]:
            buggy = compile_card(template.program(slots, bug), takes_one)
            assert buggy.code != right.code
            assert verdicts(misread(buggy, bug.misreading) or buggy, runs) in (
                verdicts(right, runs),
                verdicts(misread(right, bug.misreading) or right, runs),
            ), (template.name, bug)


@pytest.mark.slow
@each_unit
@pytest.mark.parametrize("kind", KINDS)
def test_every_exercise_has_a_right_answer_and_does_not_start_as_one(kind, unit):
    for made in one_of_each_template(kind, unit):
        posed = pose(made.name)
        program = compile_card(made.reference, made.takes_one)
        assert verdicts(program, [posed["accepts"], posed["rejects"]]) == [True, False]
        assert pose(made.name, "es")["brief"] != posed["brief"]
        assert mark(made.name, made.answer)["outcome"] == "right"
        start = mark(made.name, posed["code"] or "\n".join(posed["lines"]))
        assert start["outcome"] in (["wrong"] if kind == "fix" else ["wrong", "error"])


@pytest.mark.slow
@each_unit
def test_a_spare_line_is_wrong_in_the_place_of_the_line_most_like_it(unit):
    for made in one_of_each_template("order", unit):
        right = [line for line in made.answer.split("\n") if line]
        assert made.spares
        assert sorted(made.lines) == sorted([*map(str.strip, right), *made.spares])
        for spare in made.spares:
            [like] = get_close_matches(spare, map(str.strip, right), n=1, cutoff=0)
            assert mark(made.name, made.answer.replace(like, spare))["outcome"] != "right"


@pytest.mark.parametrize(
    "code",
    [
        'return "{colour}" in [each.colour for each in cards]',
        'return any(c.colour == "{colour}" for c in cards)  # mine',
        'def solves(cards):\r\n\treturn not all(c.colour != "{colour}" for c in cards)\r\n',
        'def has(rest):\n  return rest != [] and (rest[0].colour == "{colour}" or has(rest[1:]))\n'
        "return has(cards)",
    ],
)
def test_any_right_program_passes(code):
    made = named("has-one")
    assert mark(made.name, code.format(**made.slots))["outcome"] == "right"


def test_wrong_code_gets_a_shortest_run_with_its_trace():
    made = named("value-up-to")
    n = made.slots["n"]
    marked = mark(made.name, f"return card.value <= {n + 1}")
    assert marked["message"] == f"Yours accepts red {n + 1}, and should not."
    found = marked["counterexample"]
    assert (found["run"], found["accepted"]) == ([f"r{n + 1}"], True)
    assert found["trace"]["solved"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("return False", "and should accept it"),
        ("x = 1", "ends without a return"),
        ("return cards[9].value", "it breaks"),
        ("while True:\n    pass", "it is stopped"),
    ],
)
def test_the_message_says_how_the_code_ended(code, words):
    assert words in mark(named("has-one").name, code)["message"]


@pytest.mark.slow
def test_code_too_slow_to_try_on_every_short_run_does_not_pass():
    made = named("first-and-third")
    stall = "while str(cards) and len(cards) == 3:\n    pass\nreturn False"
    code = made.reference.replace("return first", "if first") + f":\n    return True\n{stall}"
    marked = mark(made.name, code)
    assert (marked["outcome"], marked["searched"]) == ("undecided", 2)


def test_an_error_counts_lines_as_they_were_typed():
    made = named("has-one")
    marked = mark(made.name, f"\n{made.header}\n" + indent("x = 1\nreturn x ===", "    "))
    assert (marked["outcome"], marked["line"]) == ("error", 4)
    assert mark(made.name, f"{made.header}\nreturn True")["line"] == 2


@pytest.mark.parametrize(
    "name", ["fix", "sing/totals/1", "fix/knitting/1", "fix/totals/-1", "fix/totals/1000001", None]
)
def test_a_name_that_is_no_exercise_is_refused(name):
    with pytest.raises(BadSetup):
        pose(name)
