"""How the API answers, and how any failure is put in the one shape that errors have."""

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from cobblekey.cards.wording import translated_refusal
from cobblekey.core.errors import CobblekeyError, excerpt
from cobblekey.server.json_text import joined, to_text
from cobblekey.server.language import language_of
from cobblekey.tables.errors import Refusal

_STATUS_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}
_HTTP_CODES = {404: "no_such_route", 405: "wrong_method"}
_TYPE_CODES = {
    "string_type": "not_text",
    "string_unicode": "not_text",
    "list_type": "not_list",
    "bool_type": "not_flag",
    "dict_type": "not_mapping",
    "model_type": "not_mapping",
    "model_attributes_type": "not_mapping",
}


class Reason(BaseModel):
    code: str
    message: str
    facts: dict[str, Any]


class ErrorReply(BaseModel):
    error: Reason


class JsonResponse(JSONResponse):
    """The API's response class. No answer is cached, since most depend on the caller's token."""

    def init_headers(self, headers: Mapping[str, str] | None = None) -> None:
        usual = {"Cache-Control": "no-store", **_STATUS_HEADERS.get(self.status_code, {})}
        super().init_headers({**usual, **(headers or {})})

    def render(self, content: object) -> bytes:
        return to_text(content).encode()


def reply(content: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """``content`` is JSON data, or JSON text."""
    headers = {"Cache-Control": "no-store", **_STATUS_HEADERS.get(status, {}), **(headers or {})}
    text = content if isinstance(content, str) else to_text(content)
    return Response(text, status, headers, "application/json")


def worded(error: CobblekeyError, connection: HTTPConnection) -> dict[str, Any]:
    language, table = language_of(connection), getattr(connection.state, "table", None)
    if table and error.facts.keys() & {"title", "titles", "cause"}:
        message = translated_refusal(error, table.rules.material(), language)
    else:
        message = error.message(language)
    return {"error": error.to_json() | {"message": message}}


def status_of(error: CobblekeyError) -> int:
    return error.status if isinstance(error, Refusal) else Refusal.status


def refuse(error: CobblekeyError, connection: HTTPConnection, **more: str) -> Response:
    """``more`` is JSON text."""
    return reply(joined(to_text(worded(error, connection)), **more), status_of(error))


def install(app: FastAPI) -> None:
    async def refused(request: Request, error: Any) -> Response:
        return refuse(error, request)

    async def invalid(request: Request, error: Any) -> Response:
        return refuse(_first_fault(error), request)

    async def unrouted(request: Request, error: Any) -> Response:
        refusal = Refusal(_HTTP_CODES.get(error.status_code, "body_not_json"))
        return reply(worded(refusal, request), error.status_code, error.headers)

    app.add_exception_handler(CobblekeyError, refused)
    app.add_exception_handler(RequestValidationError, invalid)
    app.add_exception_handler(HTTPException, unrouted)


def _first_fault(error: RequestValidationError) -> CobblekeyError:
    fault = error.errors()[0]
    kind, context = fault["type"], fault.get("ctx", {})
    field = excerpt(".".join(map(str, fault["loc"][1:])))
    if isinstance(own := context.get("error"), CobblekeyError):
        return own
    if kind == "json_invalid" or not field:
        return Refusal("body_not_json")
    if kind == "missing":
        return Refusal("missing_field", field=field)
    if kind == "extra_forbidden":
        return Refusal("body_extra_field", field=field)
    if "max_length" in context:
        return Refusal("too_long", field=field, limit=context["max_length"])
    if kind in _TYPE_CODES:
        return Refusal(_TYPE_CODES[kind], field=field, found=excerpt(fault["input"]))
    return Refusal("body_bad_field", field=field, reason=fault["msg"])
