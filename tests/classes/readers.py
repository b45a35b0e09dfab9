"""Pupils who read code in a given way, and how they sit a class's check-up and practice."""

import html
import random
import re

from cobblekey.cards.language import compile_card
from cobblekey.cards.numbers import FACES
from cobblekey.learning.misreadings import misread


def reader(misreading=None):
    """Says whether a run solves some code, as a pupil with this misreading, or none, would."""

    def solves(code, takes_one, run):
        program = compile_card(code, takes_one)
        reading = (misreading and misread(program, misreading)) or program
        return reading.run([FACES[card] for card in run]).solved

    return solves


def guesser(seed):
    rng = random.Random(seed)
    return lambda code, takes_one, run: rng.random() < 0.5


def code_of(question):
    return html.unescape(re.sub("<[^>]*>", "", "\n".join(question["lines"])))


def verdicts(question, solves):
    return [solves(code_of(question), question["takes_one"], run) for run in question["runs"]]


def answer_question(lesson, name, solves):
    """Answer the next question of the check-up, and return it. None once it is over."""
    task = lesson.me(name)["task"]
    if question := task["next"]:
        words = " ".join("yes" if one else "no" for one in verdicts(question, solves))
        body = {"task": task["number"], "item": question["item"], "answer": words}
        answer = lesson.ask("/answers", lesson.tokens[name], body)
        assert answer.is_success, answer.text
    return question


def sit_check_up(lesson, name, solves):
    """Returns the questions that were asked."""
    return list(iter(lambda: answer_question(lesson, name, solves), None))


def practise(lesson, name, misreading, solves):
    """Do one whole practice. Returns each question with its marks."""
    path, token, done = f"/me/practice/{misreading}", lesson.tokens[name], []
    while not done or done[-1][1]["passed"] is None:
        question = lesson.ask(path, token, {}).json()
        body = {key: question[key] for key in ("practice", "item")}
        marks = lesson.ask(f"{path}/answers", token, body | {"answers": verdicts(question, solves)})
        done.append((question, marks.json()))
    return done
