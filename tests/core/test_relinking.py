import pickle
import random

import pytest

from cobblekey.core import history, relinking
from cobblekey.games import GAMES, new_game


def copied(value):
    return pickle.loads(pickle.dumps(value))


@pytest.fixture(params=GAMES)
def states(request):
    rng, found = random.Random(1), [new_game(request.param, seed=1)]
    for _ in range(6):
        found.append(found[-1].play(rng.choice(found[-1].legal_moves())))
    return found


def test_a_rebased_copy_continues_the_log(states):
    earlier, later = states[3], states[6]
    rebased = relinking.rebase(copied(later), earlier)
    assert rebased == later
    assert history.events_since(rebased, earlier, 0) == history.events_since(later, earlier, 0)
    assert history.events_since(copied(later), earlier, 0) is None


@pytest.mark.parametrize("keep", [0, 2])
def test_a_copy_can_go_back_or_stop(states, keep):
    for state in (states[keep], states[keep].stop()):
        assert relinking.rebase(copied(state), states[-1]) == state


def test_every_state_is_rebuilt_from_its_position(states):
    final = states[-1].stop()
    positions = copied(relinking.earlier_positions(final))
    assert relinking.states_from(final, positions) == [*states[:-1], final]
