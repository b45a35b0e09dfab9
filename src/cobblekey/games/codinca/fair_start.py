"""The house rule ``fair_start``: everyone is dealt as many all-gold and all-stone keys."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from cobblekey.core.chance import Chance
from cobblekey.core.errors import BadSetup
from cobblekey.games.codinca.keys import GROUPS, group_of
from cobblekey.games.codinca.position import PerSeat

Split = tuple[tuple[bool, ...], ...]
"""For each group and then each seat, whether that seat's key is plain."""


def is_plain(key: str) -> bool:
    """All gold or all stone. These take longest to match."""
    return key.endswith(("GGGG", "SSSS"))


def fits(split: Split, seat: int, key: str) -> bool:
    return split[GROUPS.index(group_of(key))][seat] == is_plain(key)


@lru_cache(maxsize=16)
def even_splits(keys: tuple[str, ...], players: int) -> tuple[Split, ...]:
    """Every way that these keys can give each seat as many plain ones."""
    by_group = []
    for group in GROUPS:
        plain = [is_plain(key) for key in keys if group_of(key) == group]
        fewest, most = players - plain.count(False), plain.count(True)
        rows = product((False, True), repeat=players)
        by_group.append([row for row in rows if fewest <= sum(row) <= most])
    splits = product(*by_group)
    return tuple(split for split in splits if len(set(map(sum, zip(*split, strict=True)))) == 1)


def deal_keys(keys: tuple[str, ...], players: int, chance: Chance) -> PerSeat:
    """Each key is picked from those that leave an even split possible, so none is dealt twice."""
    splits: Sequence[Split] = even_splits(keys, players)
    if not splits:
        raise BadSetup("codinca_no_fair_start", players=players)
    # Those dealt to last have least choice, so no seat is always last.
    seats = [int(seat) for seat in chance.shuffle(map(str, range(players)))]
    hands: list[list[str]] = [[] for _ in seats]
    for group in GROUPS:
        left = [key for key in keys if group_of(key) == group]
        for seat in seats:
            key = chance.pick([key for key in left if any(fits(s, seat, key) for s in splits)])
            splits = [split for split in splits if fits(split, seat, key)]
            left.remove(key)
            hands[seat].append(key)
    return tuple(map(tuple, hands))
