import random

import pytest

import cobblekey
from cobblekey.bots.cobble.hand_bitsets import HandBitsets, PlayCache
from cobblekey.bots.cobble.sampling import HandSampler
from cobblekey.cards.budget import Budget
from tests.games.card_tables import after, cobble

PILE = "y7 " * 12


def choices(level, state):
    view = state.view(state.to_move)
    return {str(cobblekey.bot(level, seed=seed, effort=50).choose(view)) for seed in range(8)}


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_an_asterisk_is_not_spent_for_a_point_or_two(level):
    state = cobble("Up b1\n. .\nLow .", "* g2", numbers=PILE)
    assert all("*" not in move for move in choices(level, state))


def test_hard_spends_a_spare_asterisk_where_it_would_save_its_only_one():
    only, spare = (cobble("Up b1 b2 b3", hand, "r1", numbers=PILE) for hand in ("* r0", "* * r0"))
    assert all("*" not in move for move in choices("hard", only))
    assert choices("hard", spare) == {"lay 4,0=*"}


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_the_last_cards_are_played_one_at_a_time(level):
    assert all(move.count("=") == 1 for move in choices(level, cobble("Up b1", "g2 g3 g4")))


def test_hard_closes_a_long_run_that_the_next_player_could_lengthen():
    state = cobble("Up b0 b1 b2 b3", "g4 g7", "r5 r6")
    assert choices("hard", state) == {"lay 5,0=g7"}
    assert "lay 5,0=g4" in choices("medium", state)


def test_hard_leaves_a_long_run_open_when_only_it_can_follow():
    assert choices("hard", cobble("Up b0 b1 b2 b3", "g4 g7", "r0")) == {"lay 5,0=g4"}


@pytest.mark.parametrize(("level", "draw"), [("medium", "draw 4 2"), ("hard", "draw 5 1")])
def test_the_draw_favours_number_cards(level, draw):
    state = cobble("Any b1", "g2", numbers=PILE, actions="Low High Blue")
    assert choices(level, state.play("lay 2,0=g2")) == {draw}


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_hand_with_no_play_is_improved(level):
    state = cobble("Low b1", "r7 r6 Never", numbers="g1", actions="High")
    assert choices(level, state) == {"exchange r7 action", "exchange r6 action"}


def test_a_card_that_was_taken_back_is_in_every_sample_of_its_hand():
    state = cobble("Low b1", "r7 g5", "b2", numbers="y0 y1 y2 y3", referee="challenge")
    view = after(state, "lay 0,1=r7", "challenge").view(1)
    samples = HandSampler(view, random.Random(1)).rival_hands(10)
    assert all("r7" in hand and len(hand) == 2 for hand in samples)
    assert len(set(samples)) == 5


@pytest.mark.parametrize("seed", range(3))
def test_bitsets_of_single_cards_score_what_the_rules_allow_them(seed):
    state, bot = cobblekey.new_game("cobble", seed=seed), cobblekey.bot("medium", seed=seed)
    for _ in range(16):
        state = state.play(bot.choose(state.view(state.to_move)))
    rules, layout = state.view(0).rules, state.view(0).observation.face_up
    # The bitsets ignore ties between Asterisks, so they are taken off the table.
    layout = layout._replace(table={c: card for c, card in layout.table.items() if card != "*"})
    singles = [(card,) for card in rules.unseen(state.view(0).observation) if card != "*"]
    cache = PlayCache(rules.deck, rules.deck.actions, Budget())
    bitsets, scores = HandBitsets(cache, singles), 0
    for anchor in cache.anchor_index.anchors(layout.table).values():
        scores |= bitsets.at(anchor)
    plays = [rules.plays(layout, hand, correct=True) for hand in singles]
    best = [max((move.points for move in each), default=0) for each in plays]
    assert bitsets.mean(scores) == pytest.approx(sum(best) / len(best))
