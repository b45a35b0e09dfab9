"""The games for PettingZoo, Gymnasium and OpenSpiel, and the encoding that all three share."""

from cobblekey.adapters.encoding import Encoding, PolicyBot

__all__ = ["Encoding", "PolicyBot"]
