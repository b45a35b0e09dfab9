"""Each game's steps and observations, in a module of its name. docs/adapters.md lists them."""

from importlib import import_module

from cobblekey.adapters.encoders.base import Encoder
from cobblekey.core.rules import AnyRules


def codebook_for(rules: AnyRules) -> Encoder:
    module = import_module(f"{__name__}.{rules.game}")
    book: Encoder = getattr(module, f"{rules.game.title()}Codebook")(rules)
    return book
