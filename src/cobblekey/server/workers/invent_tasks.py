"""Tasks on one card that a child has invented. They run in a worker process."""

from collections.abc import Sequence
from typing import Literal, cast

from typing_extensions import TypedDict

from cobblekey.art import ActionCardArt, action_cards
from cobblekey.cards.deck import ActionCardJson, DeckJson
from cobblekey.cards.explain import TraceJson, explain
from cobblekey.core.errors import BadSetup, CobblekeyError
from cobblekey.core.messages import say
from cobblekey.decks.diagnostics import Diagnostic
from cobblekey.decks.reader import ParsedDeck, read_mapping
from cobblekey.printing.typesetter import one_line
from cobblekey.tables.names import name_key

MAX_TITLE = 40
MAX_CODE = 1000
MAX_LINES = 20
CARD_ID = "A"


class InventedCard(TypedDict):
    kind: str
    title: str
    code: str


class InventedFault(TypedDict):
    field: Literal["title", "code"]
    message: str
    line: int | None


class InventedCheck(TypedDict):
    """A card tidied and tried. If its code has a fault, it has no ``card`` and no runs."""

    card: ActionCardArt | None
    faults: list[InventedFault]
    warnings: list[str]
    solving: list[list[str]]
    failing: list[list[str]]


def check(typed: InventedCard, language: str) -> InventedCheck:
    # These import NumPy, which the server's own process does not need.
    from cobblekey.decks import checker, odds

    result = InventedCheck(card=None, faults=[], warnings=[], solving=[], failing=[])
    try:
        _read_title(typed["title"])
    except BadSetup as error:
        result["faults"].append(_fault("title", error, language))
    try:
        parsed = checker.check(_read_code(typed))
    except BadSetup as error:
        result["faults"].append(_fault("code", error, language))
        return result
    card = _priced(parsed, one_line(typed["title"])[:MAX_TITLE])
    examples = odds.examples(checker.tree_of(card))
    result["card"] = action_cards({"actions": [card]})[CARD_ID]
    result["warnings"] = [
        _worded(one, language) for one in parsed.warnings if one.location.card == 0
    ]
    result["solving"] = [list(run) for run in examples.solving]
    result["failing"] = [list(run) for run in examples.failing]
    return result


def finish(typed: InventedCard) -> ActionCardJson:
    """The card tidied, with the points that its odds suggest. Raises ``BadSetup``."""
    return _priced(_read_code(typed), _read_title(typed["title"]))


def trace(typed: InventedCard, run: Sequence[str]) -> TraceJson:
    return explain(_read_code(typed).valid_material(), CARD_ID, run)


def _read_title(typed: str) -> str:
    title = one_line(typed)
    if not name_key(title):
        raise BadSetup("invent_no_title")
    if len(title) > MAX_TITLE:
        raise BadSetup("invent_long_title", limit=MAX_TITLE)
    return title


def _read_code(typed: InventedCard) -> ParsedDeck:
    """A deck of this one card, with no faults."""
    _check_size(typed["code"].strip())
    entry = {"id": CARD_ID, "points": 1, "kind": typed["kind"], "code": typed["code"]}
    parsed = read_mapping({"actions": [entry]})
    for fault in parsed.faults:
        # A deck's fault names the card's id, which a child never sees.
        cause = cast(dict[str, object], fault.cause.facts.get("cause"))
        raise BadSetup(
            "invent_bad_code",
            line=fault.cause.facts.get("line"),
            cause=cause or fault.cause.to_json(),
        )
    # Tabs become spaces, so tidy code can be the longer.
    _check_size(_deck(parsed)["actions"][0]["code"])
    return parsed


def _check_size(code: str) -> None:
    if not code:
        raise BadSetup("invent_no_code")
    if len(code) > MAX_CODE or code.count("\n") >= MAX_LINES:
        raise BadSetup("invent_long_code", lines=MAX_LINES, limit=MAX_CODE)


def _deck(parsed: ParsedDeck) -> DeckJson:
    return cast(DeckJson, parsed.valid_material())


def _priced(parsed: ParsedDeck, title: str) -> ActionCardJson:
    from cobblekey.decks import checker

    deck = _deck(parsed)
    [card] = deck["actions"]
    points = checker.measure(card, deck["numbers"])["suggested_points"]
    return {**card, "title": title, "points": points or 1}


def _fault(field: Literal["title", "code"], error: BadSetup, language: str) -> InventedFault:
    line = error.facts.get("line")
    return {
        "field": field,
        "message": error.message(language),
        "line": line if isinstance(line, int) else None,
    }


def _worded(warning: Diagnostic, language: str) -> str:
    facts = {**warning.cause.facts, "id": say("invent.this_card", language=language)}
    return CobblekeyError(warning.cause.code, **facts).message(language)
