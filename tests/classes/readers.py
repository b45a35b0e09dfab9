"""Pupils who read code in a given way, and how they play, sit a check-up and practise."""

import html
import re
from itertools import permutations

from cobblekey.cards.deck import ONE_CARD_KINDS
from cobblekey.cards.language import compile_card
from cobblekey.cards.numbers import FACES
from cobblekey.learning.misreadings import misread
from tests.server.harness import until


def reader(misreading=None):
    """Says whether a run solves some code, as a pupil with this misreading, or none, would."""

    def solves(code, takes_one, run):
        program = compile_card(code, takes_one)
        reading = (misreading and misread(program, misreading)) or program
        return reading.run([FACES[card] for card in run]).solved

    return solves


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


def believed_plays(view, seat, solves):
    """The League plays of one or two cards that a reader takes to be right."""
    cards = {card["id"]: card for card in view["material"]["actions"]}
    hand = [face for face in view["hand"] if face in FACES]
    for name in view["own"][seat] + view["community"]:
        takes_one = cards[name]["kind"] in ONE_CARD_KINDS
        for run in dict.fromkeys(permutations(hand, 1 if takes_one else 2)):
            if solves(cards[name]["code"], takes_one, run):
                yield " ".join(["solve", name, *run])


def play_out(table, readers):
    """Pupils try the plays that they believe in until one is taken. ``readers`` is by token."""
    while not (now := table.look(table.host_token))["is_over"]:
        if (token := table.tokens[seat := now["to_move"]]) is None:
            until(lambda: table.look(table.host_token)["version"] > now["version"])
            continue
        body = table.look(seat)
        if body["view"]["phase"] != "play":
            table.play(seat, body["legal"][0], body["version"])
            continue
        plays = believed_plays(body["view"], seat, readers[token])
        if not any(table.send(seat, play, body["version"]).is_success for play in plays):
            table.play(seat, "pass", body["version"])
