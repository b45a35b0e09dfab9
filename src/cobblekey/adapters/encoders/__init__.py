"""Each game's encoder of moves and views as numbers. docs/adapters.md lists their layouts."""

from collections.abc import Callable
from typing import Any

from cobblekey.adapters.encoders.base import Encoder
from cobblekey.core.errors import BadSetup
from cobblekey.core.registry import Registry
from cobblekey.core.rules import AnyRules

EncoderClass = Callable[[Any], Encoder]
"""Each takes its own game's ``Rules``."""


def _cobble() -> EncoderClass:
    from cobblekey.adapters.encoders.cobble import CobbleEncoder

    return CobbleEncoder


def _league() -> EncoderClass:
    from cobblekey.adapters.encoders.league import LeagueEncoder

    return LeagueEncoder


def _codinca() -> EncoderClass:
    from cobblekey.adapters.encoders.codinca import CodincaEncoder

    return CodincaEncoder


ENCODERS = Registry({"cobble": _cobble, "league": _league, "codinca": _codinca})


def encoder_for(rules: AnyRules) -> Encoder:
    """Raises ``BadSetup`` for a game with no entry in ``ENCODERS``."""
    if rules.game not in ENCODERS:
        raise BadSetup("adapter_no_encoder", game=rules.game)
    return ENCODERS[rules.game](rules)
