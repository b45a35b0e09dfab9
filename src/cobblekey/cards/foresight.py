"""What the referee would say of a play that has not been sent."""

from typing import Any

from cobblekey.cards.position import F, Play
from cobblekey.cards.rules import CardRules
from cobblekey.core.errors import TooComplex


def refusal_of(rules: CardRules[F], face_up: F, play: Play) -> dict[str, Any] | None:
    """Why a play of the right shape would be refused. Where the players judge, it never is."""
    try:
        fault = rules.fault(face_up, play) if rules.strict else None
    except TooComplex as error:
        return error.to_json()
    return fault.refusal.to_json() if fault else None
