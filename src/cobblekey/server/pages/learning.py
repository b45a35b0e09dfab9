"""The pages of the course map, the card gallery and the puzzles."""

import random
import re
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from typing_extensions import TypedDict

from cobblekey import art
from cobblekey.cards.deck import KINDS, ActionCardJson, standard_deck
from cobblekey.cards.hands import Cards
from cobblekey.cards.translation import translated_material
from cobblekey.coach.tutorials import TUTORIALS
from cobblekey.core.errors import BadSetup
from cobblekey.core.json_types import RecordJson
from cobblekey.core.messages import say
from cobblekey.games import from_position
from cobblekey.learning import exercises, puzzles
from cobblekey.learning.course.units import Unit, units
from cobblekey.learning.puzzles.cobble_positions import position_json
from cobblekey.learning.puzzles.runs import examples
from cobblekey.server.api.dependencies import Language, MakePuzzle
from cobblekey.server.language import language_of
from cobblekey.server.pages.course_links import UNIT_BY_KIND, outline, unit_for
from cobblekey.server.pages.not_found import not_found
from cobblekey.server.pages.rendering import render
from cobblekey.server.urls import url

router = APIRouter()

_NUMBER = re.compile(r"-?[0-9]{1,100}")


class Playground(TypedDict):
    """For trying runs on a card in the browser: a game that holds the card, and its examples."""

    card: str
    record: RecordJson
    examples: tuple[tuple[Cards, Cards], ...]


class CardPage(NamedTuple):
    card: ActionCardJson
    unit: Unit
    before: str
    after: str
    playground: Playground


@router.get("/learn")
def course_map(request: Request) -> Response:
    return render(
        request,
        "learn.html",
        units=units().values(),
        outline=outline(),
        tutorial_games=list(TUTORIALS),
    )


@router.get("/learn/{step}")
def released_lesson(request: Request, step: str) -> Response:
    """A step of the released learning path leads to its first unit."""
    return _into_course(step) if step in UNIT_BY_KIND else not_found(request)


@router.get("/cards")
def gallery(request: Request, language: Language) -> Response:
    cards = _standard_cards(language).values()
    by_kind = {kind: [card for card in cards if card["kind"] == kind] for kind in KINDS}
    return render(request, "gallery.html", cards_by_kind=by_kind, face=art.action_card)


@router.get("/cards/{name}")
def card(request: Request, name: str, language: Language) -> Response:
    cards = _standard_cards(language)
    name = name.upper()
    if name not in cards:
        return not_found(request)
    return render(request, "card.html", page=_card_page(name, cards), face=art.action_card)


def every_card(request: Request, language: str) -> Response:
    """For the static site, which a browser stores whole. A file for each card would be larger."""
    cards = _standard_cards(language)
    pages = [_card_page(name, cards) for name in cards]
    return render(request, "every_card.html", pages=pages, face=art.action_card)


@router.get("/puzzles")
def puzzle_index(request: Request) -> Response:
    return render(
        request,
        "puzzles.html",
        kinds=puzzles.KINDS,
        levels=puzzles.LEVELS,
        exercise_kinds=exercises.KINDS,
        units=units().values(),
    )


@router.get("/puzzles/{kind}")
def new_puzzle(request: Request, kind: str) -> Response:
    """Redirects to a puzzle with a seed, so that its address can be shared."""
    if kind == "daily":
        kind, seed, level = puzzles.daily(date.today())
        return RedirectResponse(_puzzle_url(kind, seed, level=level))
    if kind not in puzzles.KINDS:
        return not_found(request)
    if step := _released_step(request):
        return _into_course(step)
    seed = random.randrange(puzzles.FRESH_SEEDS)
    return RedirectResponse(_puzzle_url(kind, seed, **request.query_params))


@router.get("/puzzles/{kind}/{seed}")
async def puzzle(
    request: Request,
    make: MakePuzzle,
    kind: str,
    seed: str,
    level: str | None = None,
    topic: str | None = None,
) -> Response:
    """The numbers are taken as text, so that a bad one gets the 404 page and not a JSON error."""
    if step := _released_step(request):
        return _into_course(step)
    numbers = [seed] if level is None else [seed, level]
    if not all(_NUMBER.fullmatch(number) for number in numbers):
        return not_found(request)
    try:
        await make(kind, int(seed), None if level is None else int(level), topic)
    except BadSetup:
        return not_found(request)
    return puzzle_page(request, kind)


def puzzle_page(request: Request, kind: str) -> Response:
    """It is the same for every puzzle of a kind. Its script reads the rest of the address."""
    template = "puzzle_board.html" if puzzles.KINDS[kind].on_board else "puzzle.html"
    title = say(f"puzzle.{kind}.name", language=language_of(request))
    return render(request, template, title=title, kind=kind)


def _released_step(request: Request) -> str | None:
    """The step of the released learning path that a puzzle's link came from, if it did."""
    step = request.query_params.get("topic")
    return step if "rung" in request.query_params and step in UNIT_BY_KIND else None


def _into_course(step: str) -> Response:
    return RedirectResponse(url(f"/course/{UNIT_BY_KIND[step]}"))


def _puzzle_url(kind: str, seed: int, /, **query: str | int) -> str:
    return url(f"/puzzles/{kind}/{seed}", **query)


def _standard_cards(language: str) -> dict[str, ActionCardJson]:
    material = translated_material(standard_deck().to_json(), language)
    return {card["id"]: card for card in material["actions"]}


def _card_page(name: str, cards: Mapping[str, ActionCardJson]) -> CardPage:
    order = sorted(cards, key=lambda other: KINDS.index(cards[other]["kind"]))
    at = order.index(name)
    before, after = order[at - 1], order[(at + 1) % len(order)]
    return CardPage(cards[name], unit_for(cards[name]), before, after, _playground(name))


def _playground(card: str) -> Playground:
    record = from_position(position_json({}, [card])).record()
    return {"card": card, "record": record, "examples": examples(card)}
