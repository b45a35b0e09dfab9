"""The games for OpenSpiel, and its ISMCTS search as a bot."""

from cobblekey.adapters.extras import needs

with needs("OpenSpiel", extra="openspiel"):
    from cobblekey.adapters.openspiel.game import register
    from cobblekey.adapters.openspiel.search import ismcts

__all__ = ["ismcts", "register"]
