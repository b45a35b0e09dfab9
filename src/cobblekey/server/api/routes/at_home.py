"""Routes for work on the static site: a teacher's link to a unit, and the file that comes back."""

from typing import Annotated

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from pydantic import Field
from typing_extensions import TypedDict

from cobblekey.learning.course.marks import STAR_SHARES
from cobblekey.learning.course.units import find_unit
from cobblekey.server.api.auth import AsPupil, AsTeacher
from cobblekey.server.api.dependencies import ServicesDep
from cobblekey.server.api.invitations import qr_code
from cobblekey.server.api.schemas import Body
from cobblekey.server.classes.course import from_home
from cobblekey.server.classes.site_address import read_address
from cobblekey.service.schemas import Word

MAX_CARDS = 2000
MAX_TIME = 2**53

router = APIRouter(prefix="/classes/{code}")


class SiteChoice(Body):
    address: Annotated[str, Field(max_length=2000)]


class ClassSite(TypedDict):
    address: str


class UnitLink(TypedDict):
    """Each is None until the teacher has given the site's address."""

    site: str | None
    url: str | None
    qr: str | None


class FinishedGo(Body):
    at: Annotated[int, Field(ge=0, le=MAX_TIME)]
    check_up: dict[str, object]


class BroughtProgress(Body):
    """The fields of a progress file that have these names."""

    stars: dict[Word, Annotated[int, Field(ge=0, le=len(STAR_SHARES))]]
    finished: dict[Word, FinishedGo] = Field(default_factory=dict)
    missed: list[Word] = Field(default_factory=list, max_length=MAX_CARDS)
    solved: list[Word] = Field(default_factory=list, max_length=MAX_CARDS)


@router.post("/site")
async def give_site(room: AsTeacher, body: SiteChoice) -> ClassSite:
    """Say where the class's pupils find the static site."""
    address = read_address(body.address)
    async with room.lock:
        if address != room.state.site.address:
            await room.record({"type": "site", "address": address})
    return {"address": address}


@router.get("/site/units/{unit}")
async def read_unit_link(room: AsTeacher, unit: str) -> UnitLink:
    """A link and a QR code for a unit on that site."""
    site = room.state.site
    address, link = site.address, site.link_to(find_unit(unit).id)
    return {"site": address, "url": link, "qr": link and await run_in_threadpool(qr_code, link)}


@router.post("/me/course/from-home")
async def bring_progress(
    access: AsPupil, body: BroughtProgress, services: ServicesDep
) -> from_home.AddedUnits:
    """Merge a progress file into the pupil's course work. Repeating it adds nothing."""
    finished = {unit: from_home.Finish(go.at, go.check_up) for unit, go in body.finished.items()}
    progress = from_home.HomeProgress(body.stars, finished, body.missed, body.solved)
    return await from_home.take_progress(services, access.room, access.pupil, progress)
