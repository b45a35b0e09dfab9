"""Pupils who never slip. CPython runs their readings, so they share no code with the check-up."""

from benchmarks.check_up_readers import solves


def reader(*misreadings):
    return lambda question: [
        solves(question.code, question.kind, run, misreadings) for run in question.runs
    ]


def sit(check, pupil):
    while not check.is_over:
        check = check.answer(pupil(check.question))
    return check


def deck_of(*codes, kind="condition"):
    card = {"kind": kind, "points": 1}
    return {"actions": [card | {"id": f"A{at}", "code": code} for at, code in enumerate(codes)]}
