"""Handing in a card, the teacher's verdict, and the class deck."""

import json

import pypdfium2 as pdfium
import pytest

from cobblekey.server.classes.hand_in import MAX_CARDS_EACH
from tests.classes.client import Class
from tests.server.harness import at_once, heard, refusal

pytestmark = pytest.mark.slow

ADA, KOFI = "Pupil 0", "Pupil 1"
BIG = {"kind": "condition", "title": "Big", "code": "return card.value > 4"}
RUDE = {"kind": "condition", "title": "xyzzy", "code": "# plugh\nreturn card.value > 4"}
CLASS_ROUND = {"game": "cobble", "players": 2, "deck_id": "class"}


@pytest.fixture
def lesson(server):
    return Class(server, 2)


def hand_in(lesson, name, text, **more):
    return lesson.ask("/my-cards", lesson.tokens[name], text | more)


def judge(lesson, card, approved=True, **more):
    version = lesson.teach(f"/handed-in/{card}")["version"]
    body = {"version": version, "approved": approved, **more}
    return lesson.ask(f"/handed-in/{card}", lesson.key, body)


def approve(lesson, name, card):
    number = hand_in(lesson, name, card).json()["card"]
    assert judge(lesson, number).is_success
    return number


def cards_dealt(lesson):
    [table] = lesson.tables()
    cards = table.ask("/cards", lesson.key).json()["actions"].values()
    return {(card["title"], card.get("author")) for card in cards}


def all_that_reaches(lesson, name):
    """The text of every GET route of the class and its table, and of the table's socket."""
    token, [table] = lesson.tokens[name], lesson.tables()
    paths = lesson.server.http.get("/openapi.json").json()["paths"]
    numbers = [card["card"] for card in lesson.teach("/handed-in")["cards"]]
    addresses = {
        path.replace("{card}", str(number)).replace("{deck}", "class").replace("{code}", code)
        for kind, code in (("classes", lesson.code), ("tables", table.code))
        for path, methods in paths.items()
        if "get" in methods and path.startswith(f"/api/{kind}/")
        for number in numbers
    }
    headers = {"Authorization": f"Bearer {token}"}
    texts = [lesson.server.http.get(address, headers=headers).text for address in addresses]
    with table.live(token) as socket:
        texts.append(json.dumps(heard(socket)))
        mover = table.look(lesson.key)["to_move"]
        table.play(mover, table.look(mover)["legal"][0])
        texts.append(json.dumps(heard(socket)))
    return "\n".join(texts)


def test_nothing_typed_reaches_another_pupil_before_approval(lesson):
    def leaked():
        seen = all_that_reaches(lesson, KOFI)
        assert "card.value > 4" in seen
        return [word for word in ("xyzzy", "plugh", "frotz") if word in seen]

    edited = approve(lesson, ADA, BIG)
    approve(lesson, ADA, BIG | {"title": "Large"})
    sent_back = hand_in(lesson, ADA, RUDE | {"title": "xyzzy 1"}).json()["card"]
    judge(lesson, sent_back, False, reason="frotz")
    hand_in(lesson, ADA, RUDE | {"title": "xyzzy 2"})
    lesson.teach("/round", CLASS_ROUND)
    assert hand_in(lesson, ADA, RUDE, card=edited).is_success
    assert leaked() == []
    assert cards_dealt(lesson) == {("Big", ADA), ("Large", ADA)}

    lesson.teach("/round", CLASS_ROUND)
    assert leaked() == []
    assert cards_dealt(lesson) == {("Large", ADA)}

    judge(lesson, edited)
    lesson.teach("/round", CLASS_ROUND)
    assert leaked() == ["xyzzy", "plugh"]


def test_a_verdict_on_text_that_has_since_changed_is_refused(lesson):
    card = hand_in(lesson, ADA, BIG).json()["card"]
    read = lesson.teach(f"/handed-in/{card}")
    hand_in(lesson, ADA, RUDE, card=card)
    body = {"version": read["version"], "approved": True}
    assert refusal(lesson.ask(f"/handed-in/{card}", lesson.key, body)) == (409, "hand_in_changed")
    assert refusal(lesson.ask("/round", lesson.key, CLASS_ROUND)) == (409, "class_deck_empty")


def test_a_pupil_cannot_judge_a_card_or_touch_anothers(lesson):
    handed = hand_in(lesson, ADA, BIG).json()
    [card] = handed["cards"]
    verdict = {"version": card["version"], "approved": True}
    assert lesson.ask(f"/handed-in/{card['card']}", lesson.tokens[ADA], verdict).status_code == 403
    assert lesson.ask("/print", lesson.tokens[ADA], {}).status_code == 403
    assert refusal(hand_in(lesson, KOFI, RUDE, card=card["card"])) == (404, "hand_in_gone")
    lesson.ask(f"/my-cards/{card['card']}", lesson.tokens[KOFI], method="DELETE")
    assert lesson.ask("/my-cards", lesson.tokens[ADA]).json()["cards"] == [card]


def test_the_teacher_sees_the_code_what_solves_it_and_any_warning(lesson):
    good = lesson.teach(f"/handed-in/{hand_in(lesson, ADA, BIG).json()['card']}")
    check = good["check"]
    assert (good["author"], check["card"]["code"], check["warnings"]) == (ADA, BIG["code"], [])
    assert {int(card[1]) > 4 for [card] in check["solving"]} == {True}
    assert {int(card[1]) > 4 for [card] in check["failing"]} == {False}
    endless = {"kind": "while", "title": "For ever", "code": "while True:\n    pass\nreturn True"}
    bad = lesson.teach(f"/handed-in/{hand_in(lesson, ADA, endless).json()['card']}")["check"]
    assert bad["solving"] == []
    assert any("this card" in warning for warning in bad["warnings"])
    assert lesson.teach("/dashboard")["cards_waiting"] == 2


def test_a_card_sent_back_carries_its_reason_and_must_be_changed(lesson):
    card = hand_in(lesson, ADA, BIG).json()["card"]
    judge(lesson, card, False, reason="Use\na loop")
    [mine] = lesson.me(ADA)["cards"]
    assert (mine["status"], mine["reason"]) == ("sent_back", "Use a loop")
    assert refusal(hand_in(lesson, ADA, BIG, card=card)) == (409, "hand_in_unchanged")
    [mine] = hand_in(lesson, ADA, BIG, card=card, title="Bigger").json()["cards"]
    assert (mine["status"], mine["reason"]) == ("waiting", "")


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"title": " \u200b\n"}, "invent_no_title"),
        ({"title": "\u200d\u3164"}, "invent_no_title"),
        ({"title": "x" * 41}, "invent_long_title"),
        ({"code": "\n"}, "invent_no_code"),
        ({"code": "x = 1\n" * 20 + "return True"}, "invent_long_code"),
        ({"code": "return card.value >"}, "invent_bad_code"),
        ({"code": "import os"}, "invent_bad_code"),
        ({"code": "return '\0'"}, "invent_bad_code"),
        ({"kind": "spell"}, "invent_bad_code"),
    ],
)
def test_a_faulty_card_is_refused_with_its_cause(lesson, change, code):
    assert refusal(hand_in(lesson, ADA, BIG | change)) == (422, code)
    assert lesson.me(ADA)["cards"] == []


def test_a_repeated_press_hands_in_once_and_a_pupils_cards_are_limited(lesson):
    answers = at_once(lambda card: hand_in(lesson, ADA, card), [BIG] * 3)
    [card] = {answer.json()["card"] for answer in answers}
    for number in range(1, MAX_CARDS_EACH):
        assert hand_in(lesson, ADA, BIG, title=f"Big {number}").is_success
    assert refusal(hand_in(lesson, ADA, RUDE)) == (409, "hand_in_too_many")
    lesson.ask(f"/my-cards/{card}", lesson.tokens[ADA], method="DELETE")
    assert hand_in(lesson, ADA, RUDE).is_success


def test_an_author_follows_a_rename_and_leaves_with_the_pupil(lesson):
    lesson.join("Third")
    approve(lesson, ADA, BIG)
    approve(lesson, KOFI, BIG | {"title": "Large"})
    lesson.teach("/round", CLASS_ROUND | {"game": "league", "players": 4})
    lesson.teach(f"/pupils/{lesson.number_of(ADA)}/rename", {"name": "Ada #1 <i>"})
    lesson.teach(f"/pupils/{lesson.number_of(KOFI)}/remove", {})
    assert cards_dealt(lesson) == {("Big", "Ada #1 <i>"), ("Large", None)}
    hand_in(lesson, ADA, RUDE)
    text = pdfium.PdfDocument(lesson.ask("/print", lesson.key, {}).content)[0]
    text = text.get_textpage().get_text_range()
    assert "by Ada #1 <i>" in text
    assert [title for title in ("Big", "Large", "xyzzy") if title in text] == ["Big"]


def test_one_card_fills_the_largest_table_and_an_unplayable_deck_ends_no_game(lesson):
    approve(lesson, ADA, BIG | {"code": "return False"})
    lesson.teach("/round", CLASS_ROUND | {"game": "league", "players": 6})
    assert refusal(lesson.ask("/round", lesson.key, CLASS_ROUND)) == (422, "deck_unplayable")
    assert cards_dealt(lesson) == {("Big", ADA)}
    assert not lesson.me(ADA)["table"]["over"]


@pytest.mark.parametrize("kind", ["check-up", "quiz", "puzzles"])
def test_a_task_can_be_set_on_the_class_deck(lesson, kind):
    approve(lesson, ADA, BIG)
    lesson.teach("/task", {"kind": kind, "deck_id": "class", "count": 2})
    assert lesson.me(KOFI)["task"]["next"]
