"""Routes for the deck editor. The server keeps no deck: each request brings its own."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import Field

from cobblekey.art import action_card
from cobblekey.cards.standard import standard_file
from cobblekey.cards.wording import translated_material
from cobblekey.core.errors import BadSetup
from cobblekey.decks.reading import Reading, read_bytes, read_mapping
from cobblekey.decks.writing import write
from cobblekey.games import GAMES
from cobblekey.server.api.bodies import Body
from cobblekey.server.api.replies import reply
from cobblekey.server.pages.language import language_of
from cobblekey.server.workshop import Workshop

MOST_FINDINGS = 200

router = APIRouter(prefix="/decks")


class DeckDraft(Body):
    material: dict[str, Any]
    card: Annotated[int, Field(ge=0)] | None = None


class DeckFile(Body):
    name: Annotated[str, Field(max_length=255)] = ""
    content: str


class DeckExport(Body):
    material: dict[str, Any]
    format: Literal["toml", "csv", "xlsx"]


@router.get("/standard")
def standard(request: Request) -> Response:
    """The standard cards and Codinca data, for a deck of one's own to start from."""
    cards = translated_material(standard_file(), language_of(request))
    data = GAMES["codinca"].set_up(2, {}).material()
    return reply({"cards": read_mapping(cards).material, "codinca": data})


@router.post("/check")
async def check(request: Request, body: DeckDraft) -> Response:
    """A deck tidied, with its faults and warnings. ``card`` picks an Action Card to study."""
    return await _answer(request, _checked, body.material, body.card, language_of(request))


@router.post("/import")
async def import_file(request: Request, body: DeckFile) -> Response:
    """Read a TOML, CSV or xlsx file, sent in base64."""
    try:
        content = b64decode(body.content, validate=True)
    except ValueError:
        raise BadSetup("deck_not_base64") from None
    return await _answer(request, _imported, content, body.name, language_of(request))


@router.post("/export")
async def export(request: Request, body: DeckExport) -> Response:
    """A deck as a file, in base64. A deck with faults in its values is written as it is."""
    return await _answer(request, _exported, body.material, body.format)


async def _answer(request: Request, work: Callable[..., object], *arguments: object) -> Response:
    """The work is done in another process, so that no file or code holds up a table."""
    workshop: Workshop = request.app.state.workshop
    async with workshop.patient:
        return reply(await workshop.run(work, *arguments))


def _checked(material: dict[str, Any], index: int | None, language: str) -> dict[str, Any]:
    # This brings in numpy, which the server's own process does not need.
    from cobblekey.decks import checking, odds

    reading = checking.check(read_mapping(material))
    answer = _report(reading, language) | {"study": None}
    if reading.material and index in checking.runnable(reading):
        card = reading.material["actions"][index]
        found = odds.examples(checking.judge_of(card))
        study: dict[str, Any] = {"solving": found.solving, "failing": found.failing}
        if not any(fault.field == "numbers" for fault in reading.faults):
            study |= checking.measure(card, reading.material["numbers"])
        if not any(fault.place.card == index for fault in reading.faults):
            study["svg"] = str(action_card(card, tall=True))
        answer["study"] = study
    return answer


def _imported(content: bytes, name: str, language: str) -> dict[str, Any]:
    return _report(read_bytes(content, name), language)


def _exported(material: dict[str, Any], form: str) -> dict[str, str]:
    reading = read_mapping(material)
    return {"content": b64encode(write(reading.material or reading.sound(), form)).decode()}


def _report(reading: Reading, language: str) -> dict[str, Any]:
    return {
        "kind": reading.kind,
        "material": reading.material,
        "faults": [fault.to_json(language) for fault in reading.faults[:MOST_FINDINGS]],
        "warnings": [warning.to_json(language) for warning in reading.warnings[:MOST_FINDINGS]],
    }
