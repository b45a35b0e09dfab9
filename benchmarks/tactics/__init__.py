"""Simple strategies that must not beat ``master``. Each game's module has ``TACTICS``, by name."""

from collections.abc import Mapping

from benchmarks.tactics import cards, codinca
from cobblekey.bots.strategy import Strategy

MODULES = {"cobble": cards, "league": cards, "codinca": codinca}


def of(game: str) -> Mapping[str, Strategy]:
    return MODULES[game].TACTICS if game in MODULES else {}
