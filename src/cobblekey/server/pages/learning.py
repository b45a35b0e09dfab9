"""The pages of the learning path, the card gallery and the puzzles."""

import random
import re
from datetime import date
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from cobblekey import art
from cobblekey.art.actions import KEYWORDS
from cobblekey.cards.deck import KINDS as STEPS
from cobblekey.cards.deck import standard_deck
from cobblekey.cards.wording import translated_material
from cobblekey.core.errors import BadSetup
from cobblekey.core.messages import say
from cobblekey.games import from_position
from cobblekey.learning import puzzles
from cobblekey.learning.puzzles.cobble_positions import position_json
from cobblekey.learning.puzzles.runs import examples
from cobblekey.server.language import language_of
from cobblekey.server.pages.rendering import render
from cobblekey.server.pages.routes import missing
from cobblekey.server.pages.rulebook import marked_up

router = APIRouter()

# Each lesson's words walk through this card.
WORKED_EXAMPLES = dict(zip(STEPS, ("C3", "S1", "F1", "W1", "D1", "N2"), strict=True))
_PASSAGES = ("first", "second", "third")
_ON_A_BOARD = ("wrong-play", "best-play", "key")
_NUMBER = re.compile(r"-?[0-9]{1,100}")


@router.get("/learn")
def path(request: Request) -> Response:
    return render(request, "learn.html", steps={step: KEYWORDS[step] for step in STEPS})


@router.get("/learn/{step}")
def lesson(request: Request, step: str) -> Response:
    if step not in STEPS:
        return missing(request)
    language = language_of(request)
    passages = [marked_up(say(f"lesson.{step}.{name}", language=language)) for name in _PASSAGES]
    facts = {"step": step, "number": STEPS.index(step) + 1, "count": len(STEPS)}
    bench = _bench(WORKED_EXAMPLES[step])
    return render(request, "lesson.html", passages=passages, bench=bench, **facts)


@router.get("/cards")
def gallery(request: Request) -> Response:
    cards = _cards(request).values()
    shelves = {step: [card for card in cards if card["kind"] == step] for step in STEPS}
    return render(request, "gallery.html", shelves=shelves, face=art.action_card)


@router.get("/cards/{name}")
def card(request: Request, name: str) -> Response:
    cards = _cards(request)
    if (name := name.upper()) not in cards:
        return missing(request)
    order = sorted(cards, key=lambda other: STEPS.index(cards[other]["kind"]))
    at = order.index(name)
    facts = {"before": order[at - 1], "after": order[(at + 1) % len(order)], "bench": _bench(name)}
    return render(request, "card.html", card=cards[name], face=art.action_card, **facts)


@router.get("/puzzles")
def hub(request: Request) -> Response:
    kind, seed, level = puzzles.daily(date.today())
    daily = {"kind": kind, "address": _address(kind, seed, {"level": level})}
    return render(request, "puzzles.html", kinds=puzzles.KINDS, levels=puzzles.LEVELS, daily=daily)


@router.get("/puzzles/{kind}")
def fresh(request: Request, kind: str) -> Response:
    """Sends the browser on to one puzzle's own link."""
    if kind == "daily":
        kind, seed, level = puzzles.daily(date.today())
        return RedirectResponse(_address(kind, seed, {"level": level}))
    if kind not in puzzles.KINDS:
        return missing(request)
    seed = random.randrange(puzzles.FRESH_SEEDS)
    return RedirectResponse(_address(kind, seed, dict(request.query_params)))


@router.get("/puzzles/{kind}/{seed}")
def puzzle(
    request: Request, kind: str, seed: str, level: str | None = None, topic: str | None = None
) -> Response:
    if not _NUMBER.fullmatch(seed) or not (level is None or _NUMBER.fullmatch(level)):
        return missing(request)
    try:
        found = puzzles.cached_puzzle(kind, int(seed), None if level is None else int(level), topic)
    except BadSetup:
        return missing(request)
    language = language_of(request)
    name = say(f"puzzle.{kind}.name", language=language)
    title = say("puzzle.titled", {"name": name, "level": found.level}, language)
    if kind in _ON_A_BOARD:
        return render(request, "puzzle_board.html", title=title)
    return render(request, "puzzle.html", title=title, question=found.question(language))


def _address(kind: str, seed: int, query: dict[str, Any]) -> str:
    return f"/puzzles/{kind}/{seed}?{urlencode(query)}".removesuffix("?")


def _cards(request: Request) -> dict[str, Any]:
    material = translated_material(standard_deck().to_json(), language_of(request))
    return {card["id"]: card for card in material["actions"]}


def _bench(card: str) -> dict[str, Any]:
    """What ``js/learn/bench.js`` needs: a game that holds the card, and its examples."""

    record = from_position(position_json({}, [card])).record()
    return {"card": card, "record": record, "examples": examples(card)}
