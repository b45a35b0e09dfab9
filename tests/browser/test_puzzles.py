import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

import cobblekey
from cobblekey.core.messages import say
from tests.browser.accessibility import assert_accessible
from tests.browser.card_player import CobblePlayer
from tests.browser.codinca_player import Player
from tests.browser.person import Person
from tests.browser.static_site import cases_by_app
from tests.classes.client import Class, refused_play

WAYS = [("phone", "touch"), ("desktop", "keyboard")]
CARD_KINDS = ["solves", "asterisk", "wrong-play", "best-play"]


def opened(page, kind, seed, level):
    page.goto(f"/puzzles/{kind}/{seed}?level={level}")
    return cobblekey.puzzle(kind, seed, level=level)


def on_show(page):
    """The puzzle that the page's address names."""
    address = urlsplit(page.url)
    _, _, kind, seed = address.path.split("/")
    query = {name: value for name, [value] in parse_qs(address.query).items()}
    return cobblekey.puzzle(kind, int(seed), level=int(query["level"]), topic=query.get("topic"))


def button(page, key, **facts):
    return page.get_by_role("button", name=say(key, facts), exact=True)


def told(page, key):
    expect(page.locator(".coach, .result")).to_contain_text(say(key))


def answer(player, puzzle, given):
    """Give an answer to any puzzle of cards."""
    page = player.page
    if puzzle.kind == "solves":
        player.press(button(page, f"puzzle.solves.{given}"))
    elif puzzle.kind == "asterisk":
        for card in given.split():
            player.press(button(page, f"card.{card}"))
        player.press(button(page, "puzzle.asterisk.check"))
    elif puzzle.kind == "wrong-play":
        number = puzzle.choices.index(given) + 1
        player.press(button(page, "puzzle.wrong-play.play", number=number))
        expect(page.locator(".coach b")).to_contain_text(str(number))
        player.press(player.button("challenge"))
    else:
        player.make(given, puzzle.position)


def go_on(page):
    was = page.url
    page.locator('a[data-key="next"]').click()
    page.wait_for_url(lambda url: url != was)


@cases_by_app(
    ("kind", "device", "using"),
    on_server=[(kind, *way) for kind in CARD_KINDS for way in WAYS],
    on_site=("best-play", *WAYS[0]),
)
def test_a_puzzle_of_cards_is_solved(person, kind, device, using):
    page = person(device, theme="dark" if device == "phone" else "light")
    puzzle = opened(page, kind, 11, 3 if kind == "asterisk" else 2)
    page.locator(".inspector:visible, .code-list:visible").first.wait_for()
    expect(page.locator("main")).not_to_contain_text(
        puzzle.position["actions"][puzzle.card]["title"]
    )
    expect(page.locator(".verdict")).to_have_count(0)
    answer(CobblePlayer(page, using), puzzle, puzzle.answers[-1])
    told(page, "puzzle.right")
    assert_accessible(page)


@pytest.mark.parametrize(
    ("level", "device", "using"), [(1, *WAYS[1]), (2, "desktop", "mouse"), (3, *WAYS[0])]
)
def test_a_key_is_matched(person, level, device, using):
    page = person(device)
    puzzle, player = opened(page, "key", 11, level), Player(page, using)
    for number, move in enumerate(puzzle.answers[0].split("; ")):
        if level == 3 and number == 2:
            player.make("end")
            told(page, "puzzle.key.last_turn")
        page.locator(".tile").first.wait_for()
        player.make(move)
    told(page, "puzzle.right")
    assert_accessible(page)


def test_a_missed_key_is_shown_move_by_move(person):
    page = person()
    puzzle, player = opened(page, "key", 11, 1), Player(page)
    state = cobblekey.from_position(puzzle.position)
    first = state.legal_moves()[0]
    second = next(m for m in state.play(first).legal_moves() if not puzzle.is_right(f"{first};{m}"))
    for move in (first, second, "end"):
        player.make(str(move))
    told(page, "puzzle.key.missed")
    button(page, "puzzle.show").click()
    for move in puzzle.answers[0].split("; "):
        button(page, "puzzle.key.step").click()
        player.sees(state := state.play(move))
    told(page, "puzzle.next")


def test_a_lesser_play_can_be_tried_again_or_given_up(person):
    page = person()
    puzzle, player = opened(page, "best-play", 11, 1), CobblePlayer(page)
    moves = cobblekey.from_position(puzzle.position).legal_moves()
    lesser = next(move for move in moves if 0 < move.points < puzzle.points)
    answer(player, puzzle, str(lesser))
    facts = {"scored": lesser.points, "count": puzzle.points}
    expect(page.locator(".coach")).to_contain_text(say("puzzle.best-play.short", facts))
    button(page, "puzzle.again").click()
    told(page, "puzzle.best-play.question")
    button(page, "puzzle.show").click()
    expect(page.locator(".log")).to_contain_text(f"+{puzzle.points}")


def test_a_refused_play_is_a_miss_in_a_class_and_no_title_is_shown(server, person):
    lesson, page = Class(server, 1), person()
    lesson.teach("/readmit", {"pupil": lesson.number_of("Pupil 0")})
    lesson.teach("/task", {"kind": "puzzles", "unit": "comparisons", "count": 4})
    task = lesson.skip_to("Pupil 0", "best-play")
    puzzle = lesson.puzzle("Pupil 0")
    page.goto(f"/c/{lesson.code}")
    page.get_by_role("button", name="Pupil 0").click()
    page.get_by_role("link", name=f"Puzzle {task['done'] + 1} of 4").click()
    told(page, "puzzle.best-play.question")
    player = CobblePlayer(page)
    held = page.locator(".hand").get_by_label(say("cards.by_id", {"id": puzzle.card}))
    expect(held).to_be_visible()
    for action in puzzle.position["actions"].values():
        expect(page.locator("main")).not_to_contain_text(action["title"])
    answer(player, puzzle, refused_play(puzzle))
    told(page, "puzzle.best-play.refused")
    for _ in refused_play(puzzle).split()[1:]:
        page.keyboard.press("Backspace")
    answer(player, puzzle, puzzle.answers[0])
    told(page, "puzzle.best-play.late")
    tallies = lesson.teach("/report")["pupils"][0]["concepts"].values()
    assert sum(tally["tries"] for tally in tallies) == 5
    assert sum(tally["right_first"] for tally in tallies) == 0


def test_a_right_play_can_be_accepted_and_survives_its_challenge(person):
    page = person()
    puzzle, player = opened(page, "wrong-play", 11, 1), CobblePlayer(page)
    sound = next(play for play in puzzle.choices if not puzzle.is_right(play))
    number = puzzle.choices.index(sound) + 1
    player.press(button(page, "puzzle.wrong-play.play", number=number))
    expect(page.locator(".coach b")).to_contain_text(str(number))
    player.press(player.button("accept"))
    expect(page.locator(".coach")).to_contain_text(f"Play {number} does solve its card")
    answer(player, puzzle, sound)
    told(page, "puzzle.wrong")
    expect(page.locator(".ruling .verdict--good")).to_be_visible()


@pytest.mark.parametrize(("device", "using"), WAYS)
def test_a_card_in_the_gallery_runs_examples_and_a_run_of_your_own(person, device, using):
    page = person(device)
    player, verdict = Person(page, using), page.locator(".inspector .verdict")
    page.goto("/cards")
    page.get_by_role("link", name="Two make seven").click()
    expect(verdict).to_have_class(re.compile("good"))
    player.press(page.locator(".tray--misses .pick").first)
    expect(verdict).to_have_class(re.compile("bad"))
    player.press(button(page, "learn.playground.add", card="b3"))
    player.press(button(page, "learn.colour.red"))
    player.press(button(page, "learn.playground.add", card="r4"))
    expect(page.locator(".tray__run .verdict--good")).to_be_visible()
    player.press(button(page, "learn.playground.rewind"))
    expect(page.locator(".listing__line[aria-current]")).to_contain_text("len(cards)")
    player.press(button(page, "learn.playground.undo"))
    expect(page.locator(".tray__run .verdict--bad")).to_be_visible()


@pytest.mark.parametrize(
    ("device", "theme", "locale"), [("phone", "light", "es"), ("desktop", "dark", "en")]
)
def test_every_learning_page_is_accessible(person, device, theme, locale):
    page = person(device, theme=theme, locale=locale)
    for path in ["/learn", "/cards", "/cards/D7", "/puzzles"]:
        page.goto(path, wait_until="networkidle")
        assert_accessible(page)
