"""How an error is answered: one shape for all, in the caller's language."""

from typing import NotRequired

from typing_extensions import TypedDict

from cobblekey.cards.translation import translated_refusal
from cobblekey.core.errors import CobblekeyError
from cobblekey.tables.errors import Conflict, Refusal
from cobblekey.tables.messages import ErrorJson, TableBody
from cobblekey.tables.table import Table


class ErrorBody(TypedDict):
    error: ErrorJson
    table: NotRequired[TableBody]
    """The fresh table, when a move is refused with 409."""


class StaleMove(Conflict):
    """A conflict that is answered with the fresh table, so that the caller can catch up."""

    def __init__(self, conflict: Conflict, table: TableBody) -> None:
        super().__init__(conflict.code, **conflict.facts)
        self.table = table


class NeedsServer(Refusal):
    status = 501


def error_json(error: CobblekeyError, language: str, table: Table | None) -> ErrorJson:
    """At a table, the Action Cards that an error names are translated too."""
    names_cards = error.facts.keys() & {"title", "titles", "cause"}
    if table and table.rules.has_card_code and names_cards:
        message = translated_refusal(error, table.rules.material(), language)
    else:
        message = error.message(language)
    return {**error.to_json(), "message": message}


def error_body(error: CobblekeyError, language: str, table: Table | None) -> ErrorBody:
    body = ErrorBody(error=error_json(error, language, table))
    if isinstance(error, StaleMove):
        body["table"] = error.table
    return body
