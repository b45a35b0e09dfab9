"""Whether a rival in Codinca could win on their next turn, as far as one seat can tell."""

from collections.abc import Iterator
from typing import NamedTuple

from cobblekey.bots.codinca.distance import distance
from cobblekey.games.codinca.keys import KEYS_TO_WIN, arrangement, group_of
from cobblekey.games.codinca.observation import Observation
from cobblekey.games.codinca.position import Position
from cobblekey.games.codinca.rules import Codinca

ACTIONS_IN_A_TURN = 2


class Rival(NamedTuple):
    """A seat that needs one more key. ``keys`` are all those that it could be holding."""

    rules: Codinca
    seat: int
    keys: tuple[str, ...]
    spirit_count: int

    def distance(self, board: int) -> int:
        """The fewest switches and flips to any of its keys."""
        found = arrangement(board, self.rules.setup.mask_starts[self.seat])
        return min(distance(found, key) for key in self.keys)

    def situation(self, after: Position) -> tuple[int, int]:
        """Its tiles, and those that it may not put back. Its next turn depends on little else."""
        start = self.rules.setup.mask_starts[self.seat]
        undone = after.board ^ (after.barred[0] if after.barred else 0)
        return arrangement(after.board, start), arrangement(undone, start)

    def winning_keys(self, after: Position) -> set[str]:
        """The keys that its switches and flips could match, once the turn before is over."""
        if after.ending:
            return set()
        nothing = ((),) * len(after.scores)
        cards = after.cards._replace(keys=nothing, spirits=nothing)
        barred = after.barred if after.to_move == self.seat else None
        turn = Position(after.board, self.seat, after.scores, cards, barred=barred)
        return set(self._matched(turn, ACTIONS_IN_A_TURN))

    def _matched(self, position: Position, actions: int) -> Iterator[str]:
        found = arrangement(position.board, self.rules.setup.mask_starts[self.seat])
        away = {key: distance(found, key) for key in self.keys}
        yield from (key for key in away if away[key] == 0)
        # A distance ignores the rules on undoing and on using a tile twice, so moves are tried.
        if any(0 < count <= actions for count in away.values()):
            for move in self.rules.legal_moves(position):
                yield from self._matched(self.rules.apply(position, move)[0], actions - 1)


def rivals_near_winning(rules: Codinca, observation: Observation) -> list[Rival]:
    cards = observation.known.cards
    seen = {key for held in cards.keys + cards.claimed for key in held}
    rivals = []
    for seat, score in enumerate(observation.known.scores):
        if seat == observation.seat or score != KEYS_TO_WIN - 1:
            continue
        claimed_groups = set(map(group_of, cards.claimed[seat]))
        keys = tuple(
            key
            for key in rules.setup.material.keys
            if key not in seen
            and key not in cards.ruled_out[seat]
            and group_of(key) not in claimed_groups
        )
        if keys:
            rivals.append(Rival(rules, seat, keys, observation.spirit_counts[seat]))
    return rivals
