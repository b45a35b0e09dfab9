"""The API's response class, and the exception handlers that give every error one shape."""

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from cobblekey.core.errors import CobblekeyError, excerpt, wrong_type
from cobblekey.server.language import language_of
from cobblekey.service.errors import ErrorBody, error_body
from cobblekey.service.json_text import to_text
from cobblekey.tables.errors import Refusal, status_of

FILE_SCHEMA = {"schema": {"type": "string", "format": "binary"}}
_STATUS_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}
_HTTP_ERRORS = {
    404: Refusal("no_such_route"),
    405: Refusal("wrong_method"),
}
_TYPE_ERROR_CODES = {
    "string_type": "not_text",
    "string_unicode": "not_text",
    "list_type": "not_list",
    "bool_type": "not_flag",
    "dict_type": "not_mapping",
    "dataclass_type": "not_mapping",
    "model_type": "not_mapping",
    "model_attributes_type": "not_mapping",
}


ERROR_RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": ErrorBody},
    "5XX": {"model": ErrorBody},
}


class JsonResponse(JSONResponse):
    """No answer is cached, since most depend on the caller's token."""

    def init_headers(self, headers: Mapping[str, str] | None = None) -> None:
        usual = {"Cache-Control": "no-store", **_STATUS_HEADERS.get(self.status_code, {})}
        super().init_headers({**usual, **(headers or {})})

    def render(self, content: object) -> bytes:
        """Bytes are JSON that a worker has written already."""
        return content if isinstance(content, bytes) else to_text(content).encode()


def error_response(error: CobblekeyError, connection: HTTPConnection) -> Response:
    table = getattr(connection.state, "table", None)
    return JsonResponse(error_body(error, language_of(connection), table), status_of(error))


def add_exception_handlers(app: FastAPI) -> None:
    @app.exception_handler(CobblekeyError)
    async def on_refusal(request: Request, error: CobblekeyError) -> Response:
        return error_response(error, request)

    @app.exception_handler(RequestValidationError)
    async def on_invalid_request(request: Request, error: RequestValidationError) -> Response:
        return error_response(first_fault(error), request)

    @app.exception_handler(HTTPException)
    async def on_http_error(request: Request, error: HTTPException) -> Response:
        refusal = _HTTP_ERRORS.get(error.status_code, Refusal("body_not_json"))
        body = error_body(refusal, language_of(request), None)
        return JsonResponse(body, error.status_code, error.headers)


def first_fault(error: RequestValidationError) -> CobblekeyError:
    fault = error.errors()[0]
    kind, context = fault["type"], fault.get("ctx", {})
    field = excerpt(".".join(map(str, fault["loc"][1:])))
    if isinstance(own := context.get("error"), CobblekeyError):
        return own
    if kind == "json_invalid" or not field:
        return Refusal("body_not_json")
    if kind == "missing":
        return Refusal("missing_field", field=field)
    if kind in ("extra_forbidden", "unexpected_keyword_argument"):
        return Refusal("body_extra_field", field=field)
    if "max_length" in context:
        return Refusal("too_long", field=field, limit=context["max_length"])
    if kind in _TYPE_ERROR_CODES:
        return Refusal(_TYPE_ERROR_CODES[kind], field=field, **wrong_type(fault["input"]))
    return Refusal("body_bad_field", field=field, reason=fault["msg"])
