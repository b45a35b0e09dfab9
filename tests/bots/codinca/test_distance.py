import pytest

from cobblekey.bots.codinca.distance import distance
from cobblekey.games.codinca.keys import arrangement, arrangements
from cobblekey.games.codinca.material import standard

STEPS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def one_action_from(tiles):
    """Tiles are a string of sixteen: G, S, or a dot for someone else's."""
    for cell, tile in enumerate(tiles):
        if tile == ".":
            continue
        yield tiles[:cell] + "GS"[tile == "G"] + tiles[cell + 1 :]
        for x, y in STEPS:
            if 0 <= cell % 4 + x < 4 and 0 <= cell // 4 + y < 4:
                swapped, other = list(tiles), cell + x + 4 * y
                swapped[cell], swapped[other] = tiles[other], tile
                yield "".join(swapped)


@pytest.mark.parametrize("key", ["diagonal:GGSS", "corners:GSSS"])
def test_distances_agree_with_a_plain_search_of_every_arrangement(key):
    frontier = {
        "".join(".SG"[((found >> cell) & 1) + ((found >> (16 + cell)) & 1)] for cell in range(16))
        for found in arrangements(key)
    }
    seen, steps = set(), 0
    while frontier:
        for tiles in frontier:
            found = sum({".": 0, "S": 1, "G": 0x10001}[t] << cell for cell, t in enumerate(tiles))
            assert distance(found, key) == steps
        seen |= frontier
        frontier = {near for tiles in frontier for near in one_action_from(tiles)} - seen
        steps += 1
    assert len(seen) == 29_120


def test_the_layout_is_fair_and_every_key_is_three_or_more_actions_away():
    for key in standard().keys:
        found = {distance(arrangement(standard().layout, start), key) for start in (0, 16, 32, 48)}
        assert len(found) == 1
        assert found.pop() >= 3
