import random

import pytest

from benchmarks.check_up import guesser, reader, sit
from benchmarks.check_up_non_readers import NON_READERS, Question, learner
from benchmarks.check_up_readers import MISREADINGS, solves
from cobblekey.cards.deck import ONE_CARD_KINDS, standard_deck
from cobblekey.cards.families import extra_cards, family_cards
from cobblekey.cards.language import compile_card
from cobblekey.cards.numbers import FACES

COUNT = "n = 0\nfor card in cards:\n    n += card.value\nreturn n == "
# Each is false in Python for the run b1 g2 r4, and true under the misreadings.
TRUE_ONLY_IF_MISREAD = [
    ("strict-includes-equal", "return 4 > 4"),
    ("or-equal-left-out", "return (4 >= 4) == False"),
    ("comparison-reversed", "return 5 < 4"),
    ("and-as-or", "return True and False"),
    ("or-as-and", "return (True or False) == False"),
    ("not-ignored", "return not 1 != 1 and 1 not in [1]"),
    ("counts-from-one", "return cards[1] == cards[0] and cards[-1].value == {1: 4}[1]"),
    ("end-included", "return 2 in range(2) and len(cards[:1]) == 2 and cards[:-1] == cards"),
    ("return-carries-on", "for card in cards:\n    return card.value == 4"),
    ("loop-runs-once", COUNT + "1"),
    ("loop-runs-once", "n = 0\nwhile n < 3:\n    n += 1\nreturn n == 1"),
    ("update-forgotten", COUNT + "4"),
    ("remainder-as-division", "return 7 % 2 == 3"),
    ("last-case-wins", "match 1:\n case 1: n = 0\n case 1 | 2: n = 1\n case _: n = 0\nreturn n"),
    ("assigns-one-by-one", "a, b = 1, 2\na, b = b, a\nreturn a == b"),
    ("and-as-or or-as-and", "return (False and True) > (False or True)"),
    ("strict-includes-equal comparison-reversed", "return 4 < 4 and 5 < 4"),
]


@pytest.mark.parametrize(("names", "code"), TRUE_ONLY_IF_MISREAD)
def test_a_simulated_misreading_does_what_its_name_says(names, code):
    run = ("b1", "g2", "r4")
    assert not solves(code, "for", run)
    assert solves(code, "for", run, tuple(names.split()))


def test_a_reading_that_never_ends_is_not_solved():
    code = "while True:\n    return True"
    assert solves(code, "while", ("b1",))
    assert not solves(code, "while", ("b1",), ("return-carries-on",))


@pytest.mark.slow
def test_the_sound_reader_agrees_with_the_engine():
    rng, faces = random.Random(0), list(FACES)
    cards = [*standard_deck().actions.values(), *family_cards().values(), *extra_cards().values()]
    for code, kind in sorted({(card.code, card.kind) for card in cards}):
        takes_one = kind in ONE_CARD_KINDS
        engine = compile_card(code, takes_one=takes_one)
        for _ in range(40):
            run = tuple(rng.choices(faces, k=1 if takes_one else rng.randint(1, 4)))
            verdict = engine.run([FACES[face] for face in run])
            assert solves(code, kind, run) == verdict.solved, (code, run)


def test_the_learner_finds_a_pattern_in_the_looks():
    rng, faces = random.Random(0), list(FACES)
    questions = [
        Question("", "for", tuple(tuple(rng.sample(faces, 2)) for _ in range(4))) for _ in range(60)
    ]
    pattern = [False, True, True, False]
    pupil = learner([(question, pattern) for question in questions[1:]])
    assert pupil(questions[0], rng) == pattern


@pytest.mark.slow
def test_the_check_up_tells_misreaders_sound_readers_and_guessers_apart():
    names = MISREADINGS[::4]
    named = [sit(reader(name), seed).findings == {name} for seed, name in enumerate(names)]
    assert sum(named) >= 3
    sound = sit(reader(), seed=0)
    assert not sound.findings
    assert not sound.is_guessing
    guessed = sit(guesser, seed=0)
    assert not guessed.findings
    assert guessed.is_guessing
    looked = sit(NON_READERS["Yes to the half that are most like the others"], seed=0)
    assert 0.25 < looked.right / looked.runs < 0.75
