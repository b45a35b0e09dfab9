"""The limits on requests, and the schemas that the server's own routes share."""

from typing import Annotated

from fastapi import Header
from pydantic import AfterValidator, BaseModel, ConfigDict

from cobblekey.tables.names import clean_name

MAX_BODY = 256 * 1024
MAX_DECK_BODY = 8 * 1024 * 1024
"""A deck file of the largest size fits in base64, and as JSON with every letter escaped."""
MAX_MESSAGE = 1024
MAX_KEY = 255

Name = Annotated[str, AfterValidator(clean_name)]
Key = Annotated[str | None, Header(max_length=MAX_KEY)]


class Body(BaseModel):
    """For a route that only the server has. One of ``service/routes/`` takes a ``RequestBody``."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Named(Body):
    name: Name
