"""A new kind of puzzle needs only its class, a line in the registry, and its words."""

import asyncio
import json
from datetime import date, timedelta

import httpx
import pytest
from fastapi import FastAPI
from typer.testing import CliRunner

import cobblekey
from cobblekey import art
from cobblekey.cli import app
from cobblekey.core.messages import DEFAULT_LANGUAGE, catalogue, languages
from cobblekey.core.registry import Registry
from cobblekey.games import GAMES
from cobblekey.learning import puzzles
from cobblekey.learning.puzzles import KINDS, class_kinds, worksheet_kinds
from cobblekey.learning.puzzles.card_kind import CardPuzzleKind
from cobblekey.learning.puzzles.cobble_positions import position_json
from cobblekey.learning.puzzles.model import PuzzleContent, PuzzleKind, not_an_answer
from cobblekey.learning.puzzles.worksheet import CardRow, Figure, WorksheetQuestion
from cobblekey.printing import Style, Worksheets
from cobblekey.server import pages as site
from cobblekey.server.api import service_routes
from cobblekey.server.api.dependencies import puzzle_maker
from cobblekey.service.executor import Executor
from cobblekey.service.host import Host
from cobblekey.service.routes import puzzles as puzzle_routes
from cobblekey.service.shared_work import SharedWork
from cobblekey.tables.ports import run_inline
from tests.printing.reading import pages, squeezed


class Highest(CardPuzzleKind):
    """A toy kind: which of these cards has the highest value?"""

    answer_mode = "choice"
    on_board = False
    icon = "card-b7"
    is_daily = True
    class_slots = (4,)
    worksheet_games = ("league",)

    def attempt(self, card, level, rng):
        hand = tuple(f"b{value}" for value in rng.sample(range(8), level + 1))
        return PuzzleContent(position_json({}, hand), answers=(max(hand),), choices=hand)

    def is_right(self, puzzle, answer):
        if answer not in puzzle.choices:
            raise not_an_answer(puzzle, answer)
        return answer in puzzle.answers

    def text(self, puzzle):
        return [" or ".join(puzzle.choices)]

    def worksheet(self, puzzle, language):
        return WorksheetQuestion(
            instructions="Ring one card.",
            figures=[Figure(CardRow(puzzle.choices), 10)],
            answer=[f"It is {puzzle.answers[0]}."],
        )


WORDS = {
    "name": "Top card",
    "about": "Compare some values.",
    "question": "Which card is highest?",
    "format": "one of the cards",
}


@pytest.fixture
def toy(monkeypatch):
    """Registers the toy kind for one test, and gives one puzzle of it."""
    for name, empty in vars(Registry({})).items():
        monkeypatch.setattr(KINDS, name, empty | getattr(KINDS, name))
    KINDS.add("highest", Highest)
    for messages in (catalogue(DEFAULT_LANGUAGE), catalogue()):
        for name, words in WORDS.items():
            monkeypatch.setitem(messages, f"puzzle.highest.{name}", words)
    return cobblekey.puzzle("highest", 3, level=2)


def ask(method, path, **arguments):
    """A request to an app in this process, since a separate server would not know the toy kind."""
    server = FastAPI()
    server.include_router(service_routes.router(puzzle_routes.router.routes))
    site.install(server)
    shared = SharedWork(Executor(), run_inline)
    server.dependency_overrides[service_routes.host_of] = lambda: Host(None, shared, "en")
    server.dependency_overrides[puzzle_maker] = lambda: shared.puzzle

    async def send():
        transport = httpx.ASGITransport(server)
        async with httpx.AsyncClient(transport=transport, base_url="http://test") as client:
            return await client.request(method, path, follow_redirects=True, **arguments)

    return asyncio.run(send())


def test_a_new_kind_is_posed_and_judged_over_http(toy):
    route = "/api/puzzles/highest/3?level=2"
    posed = ask("GET", route).json()
    assert (posed["answer_mode"], posed["choices"]) == ("choice", list(toy.choices))
    assert "answers" not in posed
    assert cobblekey.from_record(posed["records"][0]).game == "cobble"
    right = [
        card for card in toy.choices if ask("POST", route, json={"answer": card}).json()["right"]
    ]
    assert right == [max(toy.choices)]
    with pytest.raises(cobblekey.MalformedMove, match="one of the cards"):
        toy.is_right("r9")


def test_a_new_kind_has_a_page(toy):
    assert WORDS["question"] in ask("GET", "/puzzles/highest?level=2").text


def test_a_new_kind_is_listed_on_the_puzzles_page(toy):
    index = ask("GET", "/puzzles").text
    assert WORDS["about"] in index
    assert f'href="#{Highest.icon}"' in index


def test_a_new_kind_is_on_the_command_line(toy):
    def printed(*more):
        arguments = ["puzzle", "highest", "--seed", "3", "--level", "2", *more]
        return CliRunner().invoke(app, arguments).output

    assert printed().split("\n\n")[:2] == [WORDS["question"], " or ".join(toy.choices)]
    assert printed("--answer", max(toy.choices)) == "Right!\n"
    assert json.loads(printed("--json")) == toy.to_json()


def test_a_new_kind_is_printed_with_its_answer(toy):
    sheets = Worksheets("league", 3, seed=1)
    made = []
    for _ in range(sheets.count):
        made.append(sheets.puzzle_after(made))
    assert [each.kind for each in made] == ["solves", "asterisk", "highest"]
    text = squeezed("".join(page.text for page in pages(sheets.pdf(Style()))))
    for words in (WORDS["question"], "Ring one card.", f"It is {max(made[2].choices)}."):
        assert squeezed(words) in text


def test_a_new_kind_joins_the_daily_puzzle_and_a_class_set(toy):
    week = [puzzles.daily(date(2027, 1, 1) + timedelta(days)) for days in range(7)]
    assert "highest" in {kind for kind, _, _ in week}
    assert class_kinds()[-1] == "highest"


def test_the_rotations_of_a_class_set_and_of_the_worksheets():
    assert class_kinds() == ["solves", "asterisk", "solves", "best-play"]
    assert worksheet_kinds() == {
        "cobble": ["solves", "asterisk", "wrong-play", "best-play"],
        "league": ["solves", "asterisk"],
        "codinca": ["key"],
    }


@pytest.mark.parametrize("name", KINDS)
def test_a_registered_kind_is_complete(name):
    kind = KINDS[name]
    for language in languages():
        assert {f"puzzle.{name}.{part}" for part in WORDS} <= catalogue(language).keys()
    assert f'id="{kind.icon}"' in art.sprite()
    assert cobblekey.puzzle(name, 0, level=1).position["game"] == kind.game
    assert set(kind.worksheet_games) <= set(GAMES)
    if kind.worksheet_games:
        assert type(kind).worksheet is not PuzzleKind.worksheet
    if kind.class_slots:
        assert isinstance(kind, CardPuzzleKind), "a class's report needs the card that was tested"
