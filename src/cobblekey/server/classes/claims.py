"""Devices on which a readmitted name was tapped, and that wait for the teacher to let them in.

The server cannot tell a pupil's new device from a classmate's private window. The teacher can,
by asking for the number that the device shows.
"""

import random
import time
from dataclasses import dataclass

from typing_extensions import TypedDict

from cobblekey.tables.errors import Conflict, NotFound

NUMBERS = range(100, 1000)
MAX_FOR_A_NAME = 4
FORGOTTEN_SECONDS = 20
"""A waiting page asks again every two seconds."""


class ListedClaim(TypedDict):
    number: int
    accepted: bool


@dataclass
class Claim:
    pupil: int
    number: int
    asked_at: float = 0
    accepted: bool = False


class Claims:
    """They are not stored. After a restart each device asks again, and shows a new number."""

    def __init__(self) -> None:
        self._by_device: dict[str, Claim] = {}

    def check(self, pupil: int, device: str) -> None:
        """Refuse, giving the number to show, unless the teacher has accepted this device."""
        self._by_device = self._live()
        if (claim := self._by_device.get(device)) is None:
            claim = self._by_device[device] = self._new_claim(pupil)
        claim.asked_at = time.monotonic()
        if claim.pupil != pupil or not claim.accepted:
            raise Conflict("awaiting_teacher", number=claim.number)
        self._by_device = {key: one for key, one in self._live().items() if one.pupil != pupil}

    def accept(self, pupil: int, number: int) -> None:
        claims = self._of(pupil)
        if all(claim.number != number for claim in claims):
            raise NotFound("claim_gone")
        for claim in claims:
            claim.accepted = claim.number == number

    def listed(self, pupil: int) -> list[ListedClaim]:
        return [{"number": one.number, "accepted": one.accepted} for one in self._of(pupil)]

    def _new_claim(self, pupil: int) -> Claim:
        taken = {claim.number for claim in self._of(pupil)}
        if len(taken) >= MAX_FOR_A_NAME:
            raise Conflict("name_claimed")
        return Claim(pupil, random.choice([number for number in NUMBERS if number not in taken]))

    def _of(self, pupil: int) -> list[Claim]:
        return [claim for claim in self._live().values() if claim.pupil == pupil]

    def _live(self) -> dict[str, Claim]:
        since = time.monotonic() - FORGOTTEN_SECONDS
        return {key: claim for key, claim in self._by_device.items() if claim.asked_at > since}
