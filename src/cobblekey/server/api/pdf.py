"""What the routes that answer with a PDF share."""

from fastapi import Response

from cobblekey import printing
from cobblekey.server.api.responses import FILE_SCHEMA
from cobblekey.server.api.schemas import Body
from cobblekey.service.schemas import Word

_PDF = "application/pdf"

PDF_RESPONSES: dict[int | str, dict[str, object]] = {200: {"content": {_PDF: FILE_SCHEMA}}}


class PrintStyle(Body):
    paper: Word = "a4"
    low_ink: bool = False
    language: Word | None = None
    code_only: bool = False

    def style(self, default_language: str) -> printing.Style:
        language = self.language or default_language
        return printing.Style(self.paper, self.low_ink, language, self.code_only)


def download(content: bytes, name: str) -> Response:
    disposition = f'attachment; filename="{name}.pdf"'
    return Response(
        content, 200, {"Cache-Control": "no-store", "Content-Disposition": disposition}, _PDF
    )
