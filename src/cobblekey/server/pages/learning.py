"""The pages of the learning path, the card gallery and the puzzles."""

import random
import re
from datetime import date

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from typing_extensions import TypedDict

from cobblekey import art
from cobblekey.art.actions import KEYWORDS
from cobblekey.cards.deck import KINDS as STEPS
from cobblekey.cards.deck import ActionCardJson, standard_deck
from cobblekey.cards.hands import Cards
from cobblekey.cards.translation import translated_material
from cobblekey.coach.tutorials import TUTORIALS
from cobblekey.core.errors import BadSetup
from cobblekey.core.json_types import RecordJson
from cobblekey.core.messages import say
from cobblekey.games import from_position
from cobblekey.learning import puzzles
from cobblekey.learning.puzzles.cobble_positions import position_json
from cobblekey.learning.puzzles.runs import examples
from cobblekey.server.api.dependencies import Language, MakePuzzle
from cobblekey.server.pages.not_found import not_found
from cobblekey.server.pages.rendering import render
from cobblekey.server.pages.rulebook import marked_up
from cobblekey.server.urls import url

router = APIRouter()

# The card that each lesson's text explains.
WORKED_EXAMPLES = {
    "condition": "C3",
    "switch": "S1",
    "for": "F1",
    "while": "W1",
    "data": "D1",
    "function": "N2",
}
_PASSAGES = ("first", "second", "third")
_NUMBER = re.compile(r"-?[0-9]{1,100}")


class Playground(TypedDict):
    """For trying runs on a card in the browser: a game that holds the card, and its examples."""

    card: str
    record: RecordJson
    examples: tuple[tuple[Cards, Cards], ...]


@router.get("/learn")
def learning_path(request: Request) -> Response:
    steps = {step: KEYWORDS[step] for step in STEPS}
    return render(request, "learn.html", steps=steps, tutorial_games=list(TUTORIALS))


@router.get("/learn/{step}")
def lesson(request: Request, step: str, language: Language) -> Response:
    if step not in STEPS:
        return not_found(request)
    passages = [marked_up(say(f"lesson.{step}.{name}", language=language)) for name in _PASSAGES]
    return render(
        request,
        "lesson.html",
        step=step,
        number=STEPS.index(step) + 1,
        count=len(STEPS),
        passages=passages,
        playground=_playground(WORKED_EXAMPLES[step]),
    )


@router.get("/cards")
def gallery(request: Request, language: Language) -> Response:
    cards = _standard_cards(language).values()
    by_step = {step: [card for card in cards if card["kind"] == step] for step in STEPS}
    return render(request, "gallery.html", cards_by_step=by_step, face=art.action_card)


@router.get("/cards/{name}")
def card(request: Request, name: str, language: Language) -> Response:
    cards = _standard_cards(language)
    name = name.upper()
    if name not in cards:
        return not_found(request)
    order = sorted(cards, key=lambda other: STEPS.index(cards[other]["kind"]))
    at = order.index(name)
    return render(
        request,
        "card.html",
        card=cards[name],
        face=art.action_card,
        before=order[at - 1],
        after=order[(at + 1) % len(order)],
        playground=_playground(name),
    )


@router.get("/puzzles")
def puzzle_index(request: Request) -> Response:
    kind, seed, level = puzzles.daily(date.today())
    daily = {"kind": kind, "address": _puzzle_url(kind, seed, level=level)}
    return render(request, "puzzles.html", kinds=puzzles.KINDS, levels=puzzles.LEVELS, daily=daily)


@router.get("/puzzles/{kind}")
def new_puzzle(request: Request, kind: str) -> Response:
    """Redirects to a puzzle with a seed, so that its address can be shared."""
    if kind == "daily":
        kind, seed, level = puzzles.daily(date.today())
        return RedirectResponse(_puzzle_url(kind, seed, level=level))
    if kind not in puzzles.KINDS:
        return not_found(request)
    seed = random.randrange(puzzles.FRESH_SEEDS)
    return RedirectResponse(_puzzle_url(kind, seed, **request.query_params))


@router.get("/puzzles/{kind}/{seed}")
async def puzzle(
    request: Request,
    make: MakePuzzle,
    kind: str,
    seed: str,
    language: Language,
    level: str | None = None,
    topic: str | None = None,
) -> Response:
    """The numbers are taken as text, so that a bad one gets the 404 page and not a JSON error."""
    numbers = [seed] if level is None else [seed, level]
    if not all(_NUMBER.fullmatch(number) for number in numbers):
        return not_found(request)
    try:
        found = await make(kind, int(seed), None if level is None else int(level), topic)
    except BadSetup:
        return not_found(request)
    name = say(f"puzzle.{kind}.name", language=language)
    title = say("puzzle.titled", {"name": name, "level": found.level}, language)
    if found.definition.on_board:
        return render(request, "puzzle_board.html", title=title)
    return render(request, "puzzle.html", title=title, question=found.question(language))


def _puzzle_url(kind: str, seed: int, /, **query: str | int) -> str:
    return url(f"/puzzles/{kind}/{seed}", **query)


def _standard_cards(language: str) -> dict[str, ActionCardJson]:
    material = translated_material(standard_deck().to_json(), language)
    return {card["id"]: card for card in material["actions"]}


def _playground(card: str) -> Playground:
    record = from_position(position_json({}, [card])).record()
    return {"card": card, "record": record, "examples": examples(card)}
