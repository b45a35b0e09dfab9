"""The deck editor's tasks. They run in a worker process, which does not import the web server."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from hashlib import sha256
from typing import NotRequired, cast

from typing_extensions import TypedDict

from cobblekey.art import action_card
from cobblekey.cards.deck import ActionCardJson, NumberCardsJson
from cobblekey.core.errors import BadSetup
from cobblekey.decks.diagnostics import DeckDiagnosticJson
from cobblekey.decks.drafts import DeckKind, Draft, ValidMaterial, is_codinca
from cobblekey.decks.reader import ParsedDeck, read_bytes, read_mapping
from cobblekey.decks.writer import write
from cobblekey.service.json_text import to_text

MAX_DIAGNOSTICS = 200


class DeckReport(TypedDict):
    """A deck as it was read. ``material`` is None when its faults leave nothing to edit."""

    kind: DeckKind
    material: Draft | None
    faults: list[DeckDiagnosticJson]
    warnings: list[DeckDiagnosticJson]


class CardStudy(TypedDict):
    """Runs that solve an Action Card, and runs that do not.

    The odds are left out if the Number pile has a fault, and ``svg`` if the card has one.
    """

    solving: list[list[str]]
    failing: list[list[str]]
    chance: NotRequired[float | None]
    exact: NotRequired[bool]
    suggested_points: NotRequired[int | None]
    svg: NotRequired[str]


class DeckCheckReport(DeckReport):
    study: CardStudy | None


class ExportedDeck(TypedDict):
    """A file in base64."""

    content: str


def check_deck(material: Mapping[str, object], index: int | None, language: str) -> DeckCheckReport:
    # This imports NumPy, which the server's own process does not need.
    from cobblekey.decks import checker

    parsed = checker.check(read_mapping(material))
    study = None if index is None else _study(parsed, index)
    return {**_report(parsed, language), "study": study}


def import_deck(base64: str, name: str, language: str) -> DeckReport:
    try:
        content = b64decode(base64, validate=True)
    except ValueError:
        raise BadSetup("deck_not_base64") from None
    return _report(read_bytes(content, name), language)


def export_deck(material: Mapping[str, object], file_format: str) -> ExportedDeck:
    """Raises ``BadSetup`` only if the faults leave no draft to write."""
    parsed = read_mapping(material)
    draft = parsed.valid_material() if parsed.material is None else parsed.material
    return {"content": b64encode(write(draft, file_format)).decode()}


def valid_deck(material: Mapping[str, object]) -> tuple[ValidMaterial, str]:
    """A deck tidied, and its hash. Raises ``BadSetup`` with the first fault."""
    tidy = read_mapping(material).valid_material()
    return tidy, sha256(to_text(tidy).encode()).hexdigest()


def _report(parsed: ParsedDeck, language: str) -> DeckReport:
    return {
        "kind": parsed.kind,
        "material": parsed.material,
        "faults": [fault.to_json(language) for fault in parsed.faults[:MAX_DIAGNOSTICS]],
        "warnings": [warning.to_json(language) for warning in parsed.warnings[:MAX_DIAGNOSTICS]],
    }


def _study(parsed: ParsedDeck, index: int) -> CardStudy | None:
    from cobblekey.decks import checker, odds

    card = checker.runnable_cards(parsed).get(index)
    if card is None:
        return None
    assert parsed.material is not None
    assert not is_codinca(parsed.material)
    examples = odds.examples(checker.tree_of(card))
    study: CardStudy = {
        "solving": [list(run) for run in examples.solving],
        "failing": [list(run) for run in examples.failing],
    }
    # A part of a draft that has no fault holds an int in every number field.
    if not any(fault.field == "numbers" for fault in parsed.faults):
        card_odds = checker.measure(card, cast(NumberCardsJson, parsed.material["numbers"]))
        study = {**study, **card_odds}
    if not any(fault.location.card == index for fault in parsed.faults):
        study["svg"] = str(action_card(cast(ActionCardJson, card), tall=True))
    return study
