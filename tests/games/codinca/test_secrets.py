import json
import random

import pytest

import cobblekey
from tests.games.codinca.drawing import TRAPS, after, table

RIVAL_KEYS = ["line:SSSS", "block:SSSS"]


def hidden(state):
    return [state.view(seat).to_json() for seat in range(state.players)]


def samples(view, count=150):
    rng = random.Random(1)
    return [view.sample(rng) for _ in range(count)]


def test_other_seats_cards_are_counts():
    one = table(spirits=[["T1"], ["T2"]])
    other = table(spirits=[["T1"], ["T3"]], keys=[["line:GGSS", "block:GSGS"], ["line:SSSS"]])
    same = table(spirits=[["T1"], ["T3"]], keys=[["line:GGSS", "block:GSGS"], RIVAL_KEYS])
    assert one.view(0) == same.view(0) != other.view(0)
    assert one.view(None) == same.view(None)
    assert one.view(1) != same.view(1)


def test_only_its_owner_learns_which_card_a_push_or_rotate_spent():
    for move in ("push {} 1 left", "rotate {} a1 cw"):
        one = after(table(spirits=[["T1", "T2"], []]), move.format("T1"))
        other = after(table(spirits=[["T1", "T2"], []]), move.format("T2"))
        assert one.view(1) == other.view(1)
        assert one.view(0).to_json()["log"][0]["card"] == "T1"


def test_a_played_trap_is_shown_to_all():
    state = after(table(spirits=[["T2"], []]), "trap T2 west")
    assert state.view(None).to_json()["log"][0]["pattern"] == TRAPS["T2"]


def test_a_blind_traps_owner_cannot_tell_its_pattern():
    swapped = TRAPS | {"T1": TRAPS["T3"], "T3": TRAPS["T1"]}
    one, other = (
        table(spirits=[["T1"], []], traps=traps, options={"blind_traps": True})
        for traps in (TRAPS, swapped)
    )
    assert one.view(0) == other.view(0)
    assert one.play("trap T1 south").view(0) != other.play("trap T1 south").view(0)


def test_blind_traps_are_shuffled_among_the_cards_at_the_deal():
    deals = [cobblekey.new_game("codinca", seed=s, blind_traps=True).record() for s in range(8)]
    assert len({json.dumps(deal["material"]) for deal in deals}) == 1
    assert len({tuple(deal["start"]["traps"]["T1"]) for deal in deals}) > 3


def test_a_sample_never_holds_a_key_that_would_have_been_claimed():
    state = after(table("EEeE fafw aAwF WWAF", keys=[["line:SSSS"], RIVAL_KEYS]), "flip d4")
    view = after(state, "flip a4").view(1)
    dealt = {key for sample in samples(view, 400) for key in hidden(sample)[0]["keys"]}
    lines = {key for key in dealt if key.startswith("line")}
    assert lines == {"line:GGGG", "line:GSGS", "line:SGGS", "line:GSSG"}


def test_a_sample_never_deals_a_spirit_card_that_the_seat_has_seen():
    traps = TRAPS | {"T4": TRAPS["T1"], "T5": TRAPS["T1"]}
    state = table(spirits=[["T1"], ["T2", "T3"]], traps=traps)
    state = after(state, "push T1 1 left", "flip a4", "flip a1", "trap T2 south")
    dealt = {card for sample in samples(state.view(0)) for card in hidden(sample)[1]["spirits"]}
    assert dealt == {"T3", "T4", "T5"}


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("blind", [False, True])
def test_samples_fit_the_view_and_replay_at_every_moment_of_a_game(players, blind):
    rng, greedy = random.Random(players), cobblekey.bot("greedy", seed=1)
    state = cobblekey.new_game("codinca", players, seed=players, blind_traps=blind, stall_rounds=4)
    while not state.is_over:
        mover = state.view(state.to_move)
        state = state.play(
            greedy.choose(mover) if rng.random() < 0.8 else rng.choice(state.legal_moves())
        )
        seat = rng.choice([None, *range(players)])
        sample = state.view(seat).sample(rng)
        assert sample.view(seat) == state.view(seat)
        assert cobblekey.from_record(json.loads(json.dumps(sample.record()))) == sample
        hands = [view["keys"] + view["claimed"][view["seat"]] for view in hidden(sample)]
        assert len({key for hand in hands for key in hand}) == 4 * players
        assert all(len({key.split(":")[0] for key in hand}) == 4 for hand in hands)


def test_a_position_that_no_deal_could_give_can_still_be_sampled():
    lines = ["line:GGGG", "line:SSSS", "line:GGSS"]
    keys = [[*lines, "line:GSGS"], *[[*lines, "block:GGGG"]] * 3]
    state = table(elements=["earth", "air", "fire", "water"], keys=keys, spirits=[[]] * 4)
    assert all(sample.view(0) == state.view(0) for sample in samples(state.view(0), 5))
