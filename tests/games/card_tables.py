"""Positions of the card games, with cards whose code is plain to see."""

import pytest

import cobblekey


def card(kind, points, *lines):
    return {"kind": kind, "points": points, "code": "\n".join(lines)}


ACTIONS = {
    "Low": card("condition", 2, "return card.value <= 3"),
    "High": card("condition", 2, "return card.value >= 4"),
    "Blue": card("condition", 1, 'return card.colour == "blue"'),
    "Never": card("condition", 9, "return False"),
    "Any": card("data", 1, "return True"),
    "Pair": card("function", 3, "return len(cards) == 2 and cards[0].value == cards[1].value"),
    "Up": card(
        "for",
        2,
        "for i in range(1, len(cards)):",
        "    if cards[i].value <= cards[i - 1].value:",
        "        return False",
        "return True",
    ),
}


def cobble(drawn, *hands, numbers="", actions="", **options):
    """``drawn`` is the table, a row a line, with a dot for an empty cell. Its corner is 0,0."""
    table = {
        f"{x},{y}": name
        for y, row in enumerate(drawn.strip().splitlines())
        for x, name in enumerate(row.split())
        if name != "."
    }
    hands = hands if len(hands) > 1 else (*hands, "y7")
    return _position("cobble", hands, numbers, actions, {"table": table}, options)


def league(*hands, own=("", "", "", ""), community="Any", numbers="", actions="", **options):
    face_up = {"own": [cards.split() for cards in own], "community": community.split()}
    hands = (*hands, *["y7"] * (len(own) - len(hands)))
    return _position("league", hands, numbers, actions, face_up, options)


def _position(game, hands, numbers, actions, face_up, options):
    position = {
        "game": game,
        "to_move": 0,
        "scores": [0] * len(hands),
        "actions": ACTIONS,
        "hands": [hand.split() for hand in hands],
        "number_pile": numbers.split(),
        "action_pile": actions.split(),
    }
    return cobblekey.from_position(position | face_up, **options)


def after(state, *moves):
    for move in moves:
        state = state.play(move)
    return state


def listed(state):
    return {str(move): move.points for move in state.legal_moves()}


def hand(state, seat):
    return " ".join(state.view(seat).to_json()["hand"])


def refusal(state, move):
    assert move not in listed(state)
    with pytest.raises(cobblekey.IllegalMove) as raised:
        state.play(move)
    return raised.value
