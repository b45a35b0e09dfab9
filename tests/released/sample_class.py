"""A class that has had every type of event."""

from tests.classes.client import Class
from tests.classes.readers import practise, reader, sit_check_up
from tests.classes.test_course_work import MISREADING, UNIT, finished_go, note, send
from tests.classes.test_from_home import bring, progress
from tests.classes.test_homework import ADA, BEN, CAL, answer, in_days, own, set_homework
from tests.server.harness import sql, until

DEV = "Pupil 3"
CARD = {"kind": "condition", "title": "Big", "code": "return card.value > 4"}


def fill_class(server):
    """Gives the class, whose lesson has ended, and the tables at which it has played."""
    lesson = Class(server, 4)
    change_roster(lesson)
    deck = hand_in_cards(lesson)
    follow_plan(lesson)
    tables = play_rounds(lesson, deck)
    sit_tasks(lesson)
    do_homework(lesson)
    run_club(lesson)
    lesson.teach("/orders", {"order": "end_lesson"})
    return lesson, tables


def delete(lesson, path, token=None):
    lesson.ask(path, token or lesson.key, method="DELETE").raise_for_status()


def change_roster(lesson):
    lesson.key = lesson.ask("/key", None, {}).json()["key"]
    slips = lesson.enrol("Eve", "Finn")
    lesson.join("Eve", slip=slips["Eve"])
    lesson.ask("/me/sign-out", lesson.tokens.pop("Eve"), {})
    lesson.teach("/readmit", {"pupil": lesson.number_of("Eve"), "confirm": True})
    lesson.teach(f"/pupils/{lesson.number_of('Eve')}/rename", {"name": "Évie"})
    lesson.teach(f"/pupils/{lesson.number_of('Finn')}/remove", {})
    lesson.teach("/lock", {"locked": True})


def hand_in_cards(lesson):
    """Gives the id of the deck that the class keeps of them."""
    [spare] = lesson.ask("/my-cards", lesson.tokens[ADA], CARD).json()["cards"]
    delete(lesson, f"/my-cards/{spare['card']}", lesson.tokens[ADA])
    [handed] = lesson.ask("/my-cards", lesson.tokens[BEN], CARD).json()["cards"]
    lesson.teach(f"/handed-in/{handed['card']}", {"version": handed["version"], "approved": True})
    return lesson.teach("/decks", {"name": "Ours", **lesson.teach("/decks/class")})["added"]["id"]


def follow_plan(lesson):
    plan = {
        "title": "Our week",
        "objective": "Read <",
        "notes": "Bring pens",
        "units": [UNIT],
        "game": "league",
        "players": 4,
        "turns": 3,
        "guided": True,
        "exercises": 1,
        "minutes": {"starter": 5, "game": 20, "writing": 10, "check_up": 10},
    }
    lesson.teach("/plans/2", plan)
    version = lesson.teach("/plans/2/choose", {})["plan"]["version"]
    lesson.teach("/step", {"step": "starter", "version": version})
    lesson.teach("/choices", {"choices": {"game": ["league"]}})


def play_rounds(lesson, deck):
    numbers = [lesson.number_of(name) for name in (ADA, BEN, CAL, DEV)]
    places = [{"pupil": pupil, "group": at // 2} for at, pupil in enumerate(numbers)]
    lesson.teach("/groups", {"pupils": places})
    lesson.teach("/groups/1/settings", {"deck_id": deck, "help": "guided", "hint_steps": 2})
    lesson.teach("/seating", {"seating": "by_group"})
    lesson.teach("/round", {"game": "cobble", "players": 2, "unit": UNIT, "minutes": 20})
    codes = [lesson.me(name)["table"]["code"] for name in (ADA, CAL)]
    lesson.teach("/swap", {"pupils": numbers[::2], "tables": codes})
    first = lesson.tables()
    for order in ("pause", "resume", "end"):
        lesson.teach("/orders", {"order": order})

    # A time limit that runs out leaves a tick at once.
    lesson.teach("/round", {"game": "codinca", "players": 2, "minutes": 0.01})
    until(lambda: sql(lesson.server, "SELECT 1 FROM class_events WHERE kind = 'tick'"))

    lesson.teach("/seating", {"seating": "mixed"})
    lesson.teach("/round", {"game": "league", "players": 4, "concepts": ["match"], "minutes": 20})
    [table] = lesson.tables()
    for _ in range(4):
        mover = table.look(lesson.key)["to_move"]
        table.play(mover, table.look(mover)["legal"][0])
    return [*first, table]


def sit_tasks(lesson):
    lesson.teach("/task", {"kind": "quiz", "concepts": ["match"]})
    lesson.sit_quiz(ADA, lambda code, solved: solved.index(False))
    lesson.teach("/task", {"kind": "puzzles", "unit": UNIT, "count": 12})
    answer(lesson, BEN, lesson.skip_to(BEN, "solves"), "yes")
    lesson.teach("/task", {"kind": "writing", "unit": UNIT, "count": 1})
    answer(lesson, BEN, lesson.me(BEN)["task"])
    lesson.teach("/task", {"kind": "check-up", "unit": UNIT})
    sit_check_up(lesson, DEV, reader(MISREADING))
    lesson.teach("/practice", {"misreading": MISREADING})
    practise(lesson, DEV, MISREADING, reader())
    for order in ("task_over", "lesson"):
        lesson.teach("/orders", {"order": order})


def do_homework(lesson):
    for kind in ("unit", "puzzles", "writing", "check-up"):
        set_homework(lesson, kind).raise_for_status()
    lesson.teach("/homework/writing", {**in_days(9), "group": 0})
    set_homework(lesson, "unit", id="withdrawn")
    delete(lesson, "/homework/withdrawn")
    answer(lesson, BEN, own(lesson, BEN)["puzzles"]["task"])

    attempt, sat = finished_go()
    send(lesson, ADA, attempt, sat.to_json())
    note(lesson, "practised")
    code = {"code": "def solves(card):\n    return True"}
    lesson.ask(f"/me/course/exercises/write/{UNIT}/1", lesson.tokens[ADA], code)

    lesson.teach("/site", {"address": "school.example/play"})
    for name in (BEN, CAL):
        bring(lesson, name, progress() | {"stars": {"equals": 1, UNIT: 2}})


def run_club(lesson):
    seats = [{"pupil": lesson.number_of(ADA), "score": 12}, {"pupil": None, "score": 7}]
    for id in ("kept", "mistake"):
        lesson.teach(f"/club/games/{id}", {"game": "cobble", "seats": seats})
    delete(lesson, "/club/games/mistake")
    lesson.teach("/club/seasons", {})
