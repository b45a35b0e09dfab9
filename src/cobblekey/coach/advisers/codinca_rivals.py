"""Whether a rival in Codinca could match a key on their next turn, as far as one seat can tell."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cobblekey.bots.codinca.distance import distance
from cobblekey.coach.advisers.codinca_spirits import can_reach
from cobblekey.games.codinca.keys import KEYS_TO_WIN, arrangement, group_of
from cobblekey.games.codinca.observation import Observation
from cobblekey.games.codinca.position import Position
from cobblekey.games.codinca.rules import Codinca

ACTIONS_IN_A_TURN = 2


class Rival(NamedTuple):
    """Another seat. ``keys`` are all those that it could be holding."""

    rules: Codinca
    seat: int
    keys: tuple[str, ...]
    spirit_count: int

    def distance(self, board: int) -> int:
        """The fewest switches and flips to any of its keys."""
        found = self.tiles(board)
        return min(distance(found, key) for key in self.keys)

    def tiles(self, board: int) -> int:
        return arrangement(board, self.rules.setup.mask_starts[self.seat])

    def situation(self, after: Position) -> tuple[int, int]:
        """Its tiles, and those that it may not put back. Its next turn depends on little else."""
        undone = after.board ^ (after.barred[0] if after.barred else 0)
        return self.tiles(after.board), self.tiles(undone)

    def winning_keys(self, after: Position) -> set[str]:
        """The keys that its switches and flips could match, once the turn before is over."""
        if after.ending:
            return set()
        nothing = ((),) * len(after.scores)
        cards = after.cards._replace(keys=nothing, spirits=nothing)
        barred = after.barred if after.to_move == self.seat else None
        turn = Position(after.board, self.seat, after.scores, cards, barred=barred)
        return set(self._matched(turn, ACTIONS_IN_A_TURN))

    def near_keys(self, after: Position) -> int:
        """How many keys are two switches or flips away. It is quicker than ``winning_keys``."""
        return self._keys_within(after, 0)

    def spirit_keys(self, after: Position) -> int:
        """How many are that near with the help of its Spirit Cards. Its Traps are secret."""
        return self._keys_within(after, self.spirit_count) if self.spirit_count else 0

    def _keys_within(self, after: Position, cards: int) -> int:
        if after.ending:
            return 0
        found = self.tiles(after.board)
        return sum(can_reach(found, key, ACTIONS_IN_A_TURN, cards) for key in self.keys)

    def _matched(self, position: Position, actions: int) -> Iterator[str]:
        found = self.tiles(position.board)
        away = {key: distance(found, key) for key in self.keys}
        yield from (key for key in away if away[key] == 0)
        # A distance ignores the rules on undoing and on using a tile twice, so moves are tried.
        if any(0 < count <= actions for count in away.values()):
            for move in self.rules.legal_moves(position):
                yield from self._matched(self.rules.apply(position, move)[0], actions - 1)


class Danger(NamedTuple):
    """How many keys the rivals could win with next turn. Any rival sees the first kind."""

    by_actions: int
    with_spirits: int


def danger(rivals: Sequence[Rival], after: Position) -> Danger:
    return Danger(
        sum(len(rival.winning_keys(after)) for rival in rivals),
        sum(rival.spirit_keys(after) for rival in rivals),
    )


def danger_by_distance(rivals: Sequence[Rival], after: Position) -> Danger:
    """Never less than ``danger``, since it counts the ways that the rules bar too."""
    return Danger(
        sum(rival.near_keys(after) for rival in rivals),
        sum(rival.spirit_keys(after) for rival in rivals),
    )


class Block(NamedTuple):
    """A key that a rival was ``away`` actions from, and now cannot match on their next turn."""

    away: int
    seat: int
    key: str


def nearest_block(rivals: Sequence[Rival], before: Position, after: Position) -> Block | None:
    """Of the keys that a turn puts out of a rival's reach, the one that was nearest."""
    threats = [rival._replace(keys=(key,)) for rival in rivals for key in rival.keys]
    for threat in sorted(threats, key=lambda threat: threat.distance(before.board)):
        away = threat.distance(before.board)
        was_open = 0 < away <= ACTIONS_IN_A_TURN and threat.winning_keys(before)
        if was_open and not after.ending and not threat.winning_keys(after):
            return Block(away, threat.seat, threat.keys[0])
    return None


def rivals_near_winning(rules: Codinca, observation: Observation) -> list[Rival]:
    scores = observation.known.scores
    return [r for r in rivals_of(rules, observation) if scores[r.seat] == KEYS_TO_WIN - 1]


def rivals_of(rules: Codinca, observation: Observation) -> list[Rival]:
    cards = observation.known.cards
    seen = {key for held in cards.keys + cards.claimed for key in held}
    rivals = []
    for seat in range(len(observation.known.scores)):
        if seat == observation.seat:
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
