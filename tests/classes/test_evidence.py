"""What a class records of plays, set puzzles and typed concepts is true."""

import pytest

import cobblekey
from tests.classes.client import LEAGUE, Class, refused_play
from tests.classes.readers import believed_plays, reader
from tests.server.harness import refusal

pytestmark = pytest.mark.slow

ADA = "Pupil 0"
REVERSED = "comparison-reversed"


def card(name, code, concept="", kind="condition", level=0):
    return {"id": name, "kind": kind, "points": 2, "code": code, "concept": concept, "level": level}


def send(lesson, path, answer):
    return lesson.ask(path, lesson.tokens[ADA], {"answer": answer})


def tries(lesson):
    [pupil] = lesson.teach("/report")["pupils"]
    return sum(tally["tries"] for tally in pupil["concepts"].values())


def test_the_open_route_answers_but_not_for_set_work(server):
    lesson, same = Class(server, 1), 0
    lesson.teach("/task", {"kind": "puzzles"})
    while item := lesson.me(ADA)["task"]["next"]:
        posed = lesson.puzzle(ADA)
        assert posed.seed == item["seed"]
        route = f"/api/puzzles/{item['kind']}/{item['seed']}?level={item['level']}"
        same += server.http.get(route).json()["position"] == posed.position
        [looked_up, *_] = server.http.post(route, json={"answer": None}).json()["answers"]
        if not send(lesson, posed.path, looked_up).is_success:
            send(lesson, posed.path, None)
    assert same <= 1
    assert lesson.me(ADA)["task"]["right"] < 8


def test_a_verdict_comes_only_with_a_recorded_answer(server):
    lesson = Class(server, 1)
    lesson.teach("/task", {"kind": "puzzles", "count": 2})
    path = lesson.puzzle(ADA).path
    assert refusal(lesson.ask(path, None, {"answer": None})) == (401, "not_in_class")
    assert refusal(send(lesson, path, "perhaps")) == (422, "not_an_answer")
    assert send(lesson, path[:-1] + "2", None).status_code == 422
    [right] = send(lesson, path, None).json()["answers"]
    assert send(lesson, path, right).json()["right"]
    assert tries(lesson) == 1
    later = lesson.puzzle(ADA).path
    lesson.teach("/orders", {"order": "task_over"})
    assert refusal(send(lesson, later, None)) == (409, "task_over")


def test_a_puzzle_stores_only_a_few_plays(server):
    lesson = Class(server, 1)
    lesson.teach("/task", {"kind": "puzzles", "unit": "comparisons", "count": 4})
    lesson.skip_to(ADA, "best-play")
    puzzle = lesson.puzzle(ADA)
    wrong = refused_play(puzzle)
    assert all(send(lesson, puzzle.path, wrong).is_success for _ in range(20))
    assert tries(lesson) == 3 + 5


def test_a_wrong_asterisk_answer_is_reported_with_the_card_that_was_picked(server):
    lesson = Class(server, 1)
    deck = {"actions": [card("A", "return card.value > 4")]}
    lesson.teach("/task", {"kind": "puzzles", "deck": deck, "count": 2})
    first = lesson.puzzle(ADA)
    send(lesson, first.path, "yes" if int(first.runs[0]["cards"][0][1]) > 4 else "no")
    puzzle = lesson.puzzle(ADA)
    low = min(puzzle.choices, key=lambda face: face[1])
    assert not send(lesson, puzzle.path, low).json()["right"]
    [misread] = lesson.teach("/report")["misread"]
    assert (misread["cards"], misread["took"]) == ([low], True)
    assert not lesson.teach("/trace", {"action": misread["card"], "cards": [low]})["solved"]


def test_puzzles_keep_to_the_teachers_deck_and_level(server):
    lesson = Class(server, 1)
    cards = [
        card("Easy", "return card.value > 4", level=1),
        card("Hard", "return card.value % 3 == 1", level=3),
        card("Endless", "while True:\n    pass", kind="while", level=3),
        card("Any", "return True", level=3),
    ]
    lesson.teach("/task", {"kind": "puzzles", "deck": {"actions": cards}, "level": 3, "count": 4})
    while lesson.me(ADA)["task"]["next"]:
        puzzle = lesson.puzzle(ADA)
        assert (puzzle.card, puzzle.level) == ("Hard", 3)
        assert set(puzzle.position["actions"]) <= {"Easy", "Hard"}
        assert cobblekey.from_record(puzzle.records[0])
        send(lesson, puzzle.path, None)
    hopeless = lesson.ask("/task", lesson.key, {"kind": "puzzles", "deck": {"actions": cards[2:]}})
    assert refusal(hopeless) == (422, "quiz_impossible")


def test_a_concept_typed_by_its_name_is_that_concept(server):
    lesson = Class(server, 1)
    typed = ["For loops", "for-loops", " BUCLES  FOR", "My idea", "my Idea"]
    cards = [card(f"A{n}", f"return card.value > {n + 1}", name) for n, name in enumerate(typed)]
    lesson.teach("/task", {"kind": "quiz", "deck": {"actions": cards}})
    lesson.sit_quiz(ADA, lambda code, solved: solved.index(True))
    concepts = lesson.teach("/report")["concepts"]
    assert sorted(concept.lower() for concept in concepts) == ["for-loops", "my idea"]


def comparisons():
    codes = [f"return card.value {sign} {number}" for sign in "<>" for number in (3, 4, 5)]
    return {"actions": [card(f"A{n}", code) for n, code in enumerate(codes * 8)]}


def named(lesson):
    pupils = lesson.teach("/misreadings")["pupils"]
    return {(one["name"], found["misreading"]) for one in pupils for found in one["findings"]}


def seated(server, referee):
    """Four pupils at a table, and the name at each seat."""
    lesson = Class(server, 4)
    lesson.teach("/round", LEAGUE | {"options": {"deck": comparisons(), "referee": referee}})
    [table] = lesson.tables()
    return lesson, table, {lesson.me(name)["table"]["seat"]: name for name in lesson.tokens}


def turns(table, count):
    """The table as the mover sees it, at each of so many turns. Other decisions are made here."""
    while count:
        body = table.look(table.look(table.host_token)["to_move"])
        if body["view"]["phase"] == "play":
            count -= 1
            yield body["seat"], body["view"]
        else:
            table.play(body["seat"], body["legal"][0])


def test_refused_plays_alone_name_a_misreading(server):
    lesson, table, names = seated(server, "strict")
    for seat, view in turns(table, 12):
        if seat == 0:
            for play in believed_plays(view, seat, reader(REVERSED)):
                assert table.send(seat, play).status_code == 422
        table.play(seat, "pass" if seat == 0 else next(believed_plays(view, seat, reader())))
    assert named(lesson) == {(names[0], REVERSED)}
    lesson.teach("/practice", {"misreading": REVERSED})
    assert lesson.me(names[0])["task"]["next"]["misreading"] == REVERSED


def test_accepting_and_challenging_alone_name_a_misreading(server):
    """Seat 0 only judges the others' plays: it challenges the right ones, and accepts seat 1's."""
    lesson, table, names = seated(server, "challenge")
    for seat, view in turns(table, 24):
        if seat == 0:
            table.play(seat, "pass")
        elif seat == 1:
            table.play(seat, next(believed_plays(view, seat, reader(REVERSED))))
            for other in (0, 2, 3):
                table.play(other, "accept")
        else:
            table.play(seat, next(believed_plays(view, seat, reader())))
            table.play(0, "challenge")
    assert (names[0], REVERSED) in named(lesson)


def test_puzzle_answers_alone_name_a_misreading(server):
    lesson = Class(server, 1)
    for _ in range(20):
        lesson.teach("/task", {"kind": "puzzles", "deck": comparisons(), "count": 1})
        puzzle = lesson.puzzle(ADA)
        code = puzzle.position["actions"][puzzle.card]["code"]
        solves = reader(REVERSED)(code, True, puzzle.runs[0]["cards"])
        send(lesson, puzzle.path, "yes" if solves else "no")
    assert named(lesson) == {(ADA, REVERSED)}
