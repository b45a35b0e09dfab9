"""Small games whose every card the tests know."""

import cobblekey

LOW = {"kind": "condition", "points": 2, "code": "return card.value <= 3"}
RIGHT_PLAY = "lay -1,0=g1"
WRONG_PLAY = "lay -1,0=r7"


def cobble(players=2, first_hand=("g1", "r7"), pile=("y4", "y5", "y6"), **options):
    position = {
        "game": "cobble",
        "to_move": 0,
        "scores": [0] * players,
        "actions": {"C1": LOW},
        "table": {"0,0": "C1", "1,0": "b3"},
        "hands": [list(first_hand), ["r0"], ["y2"], ["b1"]][:players],
        "number_pile": list(pile),
        "action_pile": [],
    }
    return cobblekey.from_position(position, **options)


def league(first_hand, pile):
    position = {
        "game": "league",
        "to_move": 0,
        "scores": [0] * 4,
        "actions": {"C1": LOW, "C2": LOW},
        "hands": [
            list(first_hand),
            *([f"{colour}{value}" for value in range(6)] for colour in "grr"),
        ],
        "own": [[], [], [], []],
        "community": ["C1", "C2"],
        "number_pile": list(pile),
        "action_pile": [],
    }
    return cobblekey.from_position(position)
