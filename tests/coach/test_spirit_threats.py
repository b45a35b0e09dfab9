"""Codinca's coach when a rival with three keys could win with the help of Spirit Cards."""

from itertools import accumulate, combinations, islice

import pytest

import cobblekey
from cobblekey.bots.estimates import Estimate
from cobblekey.coach import hints, reviews
from cobblekey.coach.advisers.codinca_spirits import can_reach
from cobblekey.core.messages import languages
from cobblekey.games.codinca.board import mask_of
from tests.coach.test_blocking import keys_said, played
from tests.games.codinca.drawing import table

pytestmark = pytest.mark.usefixtures("no_estimate")

KEY = "diagonal:GSSG"
BOARD = "WeaA wfEW aFae EfWF"
CLAIM = ("switch a1 b2", "switch c3 d4")


def threatened(board=BOARD, **changes):
    """Fire needs only a Diagonal key, and holds a Spirit Card."""
    cards = {
        "keys": [["diagonal:GGGG", "corners:GSGS"], [KEY]],
        "claimed": [["line:GSSG", "block:GGGG"], ["line:GGSS", "block:GSSS", "corners:GGGS"]],
        "spirits": [["T1"], ["T2"]],
    }
    return table(board, **cards | changes)


def wins(state, seat=1):
    """By trying every switch, flip, push and rotate, with the seat's real key."""
    rules, seen = state.view(None).rules, set()

    def search(position):
        if position.ending or position.to_move != seat:
            return position.scores[seat] == 4
        if (
            spot := (position.board, position.stage, position.used, position.cards.spirits)
        ) in seen:
            return False
        seen.add(spot)
        moves = (move for move in rules.legal_moves(position) if move.verb not in ("trap", "end"))
        return any(search(rules.apply(position, move)[0]) for move in moves)

    return search(state.view(seat).observation.known)


def judged(state, moves, estimator=None):
    return reviews.review_turn([*accumulate(moves, cobblekey.State.play, initial=state)], estimator)


@pytest.mark.slow
def test_the_hint_blocks_a_win_that_needs_a_spirit_card():
    state = threatened()
    assert wins(played(state, CLAIM))
    hint = cobblekey.hint(state.view(0))
    assert not wins(played(state, hint.moves))
    assert "reach 3 of its possible Diagonal keys, and this cuts it to 0" in hint.steps[2]
    assert "only as a Trap" in hint.steps[2]
    assert not judged(state, hint.moves).faulted


def test_the_hint_is_the_same_whatever_the_rival_holds():
    other = threatened(
        keys=[["diagonal:GGGG", "corners:GSGS"], ["diagonal:SSSS"]], spirits=[["T1"], ["T3"]]
    )
    for language in languages():
        assert cobblekey.hint(other.view(0), language) == cobblekey.hint(
            threatened().view(0), language
        )


def test_with_no_estimate_a_key_taken_at_that_risk_is_no_fault():
    assert not judged(threatened(), CLAIM).faulted


def test_a_card_that_comes_last_is_not_called_the_next_action():
    state = threatened(
        "EaWF EEFA afWa wFWE", spirits=[["T1"], ["T2", "T3"]], barred={"a3": "fE", "b2": "Ef"}
    )
    hint = cobblekey.hint(state.view(0))
    assert [move.split()[0] for move in hint.moves] == ["switch", "flip", "push"]
    assert "Spirit Card" not in hint.steps[1]


def test_losing_by_stalemate_is_not_taken_for_a_block():
    state = threatened(spirits=[[], ["T2"]])
    assert played(state, hints.advise(state.view(0)).moves).scores == (2, 3)
    last_turn = threatened(spirits=[[], ["T2"]], idle=39)
    assert played(last_turn, hints.advise(last_turn.view(0)).moves).scores == (3, 3)
    assert "spirit" in keys_said(last_turn.view(0))


@pytest.mark.parametrize(("gain", "takes_the_risk"), [(0.08, False), (0.12, True)])
def test_only_a_clear_gain_is_worth_the_risk_and_the_hint_says_so(gain, takes_the_risk):
    def estimator(view, also=()):
        claim = tuple(map(view.rules.parse, CLAIM))
        others = (Estimate(choice, 0.3, 0) for choice in also if choice != claim)
        return [Estimate(claim, 0.3 + gain, 0), *others]

    state = threatened()
    advice = hints.advise(state.view(0), (), estimator)
    assert (advice.moves == CLAIM) == takes_the_risk
    said = [sentence.key for sentence in advice.clues[2].sentences]
    assert ("coach.hint.risks" in said) == takes_the_risk
    assert not judged(state, advice.moves, estimator).faulted


@pytest.mark.slow
def test_the_reach_of_spirit_cards_agrees_with_the_compiled_distances():
    from cobblekey.bots.codinca.compiled.distances import distances, place

    steps = distances((KEY,))[0]
    for found in islice(every_arrangement(), 0, None, 7):
        for cards in range(4):
            assert can_reach(found, KEY, 2, cards) == (steps[cards, place(found)] <= 2)


def every_arrangement():
    for cells in combinations(range(16), 4):
        for count in range(5):
            for gold in combinations(cells, count):
                yield mask_of(cells) | (mask_of(gold) << 16)
