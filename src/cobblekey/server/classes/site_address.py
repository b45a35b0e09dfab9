"""Where a class's pupils find the static site. The server stores it, and never visits it."""

from typing import TYPE_CHECKING, Literal

from pydantic import HttpUrl, ValidationError
from typing_extensions import TypedDict

from cobblekey.server.classes.parts import Part
from cobblekey.tables.errors import Refusal

if TYPE_CHECKING:
    from cobblekey.server.classes.state import ClassState

MAX_ADDRESS = 200
"""A longer one would make a QR code too fine to read from a projector."""


class SiteGiven(TypedDict):
    """``address`` ends in a slash."""

    type: Literal["site"]
    address: str


class SiteAddress(Part[SiteGiven]):
    def __init__(self) -> None:
        self.address: str | None = None

    def apply(self, event: SiteGiven, at: float, state: "ClassState") -> None:
        self.address = event["address"]

    def link_to(self, unit: str) -> str | None:
        return self.address and f"{self.address}course/{unit}/"


def read_address(typed: str) -> str:
    """The folder of a home page, as a teacher types or pastes its address. Raises ``Refusal``."""
    typed = typed.strip()
    try:
        parsed = HttpUrl(typed if "://" in typed else f"https://{typed}")
    except ValidationError:
        raise Refusal("site_address") from None
    if parsed.username or parsed.password:
        raise Refusal("site_address")
    page = str(parsed).partition("#")[0].partition("?")[0]
    address = page.removesuffix("/index.html").rstrip("/") + "/"
    if len(address) > MAX_ADDRESS:
        raise Refusal("site_address_long", limit=MAX_ADDRESS)
    return address
