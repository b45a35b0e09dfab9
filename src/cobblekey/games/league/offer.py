"""League's face-up Action Cards."""

from typing import NamedTuple

from cobblekey.cards.hands import Cards, Hands


class Offer(NamedTuple):
    """Each seat's own Action Cards, and the community cards that anyone may solve."""

    own: Hands
    community: Cards

    def open_to(self, seat: int) -> Cards:
        return self.own[seat] + self.community
