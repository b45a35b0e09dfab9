"""What the pictures on the rules pages claim is what the rules engine says."""

import random

import pytest

import cobblekey
from cobblekey.core import messages
from cobblekey.core.messages import catalogue, languages
from cobblekey.games import GAMES
from cobblekey.server.pages import examples, rulebook

ACTIONS = examples.examples_file()["actions"]
EXAMPLES = examples.examples_file()["examples"]
# Keys that none of the pictured boards match, so that no claim cuts a move short.
FAR_KEYS = [["diagonal:SSSS"], ["diagonal:GGGG"]]


def having(fact):
    named = {name: example for name, example in EXAMPLES.items() if fact in example}
    return pytest.mark.parametrize("example", named.values(), ids=list(named))


def placed(text):
    return dict(placement.split("=") for placement in text.split() if "=" in placement)


def cobble(table, hand):
    position = {"game": "cobble", "to_move": 0, "scores": [0, 0], "actions": ACTIONS}
    piles = {"number_pile": ["y0"], "action_pile": []}
    return cobblekey.from_position(position | piles | {"table": table, "hands": [hand, ["r0"]]})


def league(action, hand, teammate=(), pile=(), teammates_own=()):
    position = {"game": "league", "to_move": 0, "scores": [0] * 4, "actions": ACTIONS}
    cards = {
        "hands": [hand, ["r2"], list(teammate), ["r4"]],
        "own": [[action], [], list(teammates_own), []],
        "community": ["Green"],
    }
    return cobblekey.from_position(
        position | cards | {"number_pile": list(pile), "action_pile": []}
    )


def codinca(board, keys=FAR_KEYS, trap=("GGGG",) * 4):
    position = {"game": "codinca", "to_move": 0, "board": board, "elements": ["earth", "fire"]}
    cards = {"keys": keys, "spirits": [["T1"], []], "traps": {"T1": list(trap)}}
    return cobblekey.from_position(position | cards)


def check_verdict(state, move, example):
    if example["verdict"] in examples.GOOD_VERDICTS:
        points = state.play(move).scores[0]
        assert points == example["points"] if example["verdict"] == "scores" else points > 0
    else:
        with pytest.raises(cobblekey.IllegalMove) as refusal:
            state.play(move)
        assert refusal.value.code == example["because"]


@having("table")
def test_a_cobble_picture_has_the_referees_verdict(example):
    state = cobble(placed(example["table"]), list(placed(example["move"]).values()))
    check_verdict(state, example["move"], example)


@having("run")
def test_a_run_has_the_referees_verdict(example):
    action, *cards = example["run"]
    check_verdict(league(action, cards), f"solve {' '.join(example['run'])}", example)


def test_the_league_turn_plays_as_pictured():
    action, *used = EXAMPLES["solve"]["run"]
    draw, give, discard = (EXAMPLES[step] for step in ("draw", "give", "discard"))
    kept = [card for card in draw["pieces"] if card not in draw["lit"]]
    teammate = [card for card in discard["pieces"] if card not in give["lit"]]
    state = league(action, used + kept, teammate, [*draw["lit"], "y3"], ["Low"])

    def offered():
        return {card for move in state.legal_moves() for card in str(move).split()[1:]}

    state = state.play(f"solve {action} {' '.join(used)}")
    assert offered() == set(draw["pieces"]) == set(give["pieces"])
    state = state.play(f"give {' '.join(give['lit'])}")
    assert (state.to_move, offered()) == (2, set(discard["pieces"]))
    state = state.play(f"discard {' '.join(discard['lit'])}").play("pass")
    assert all(state.play(f"solve Low {card}").scores[2] == 8 for card in give["lit"])


@having("after")
def test_a_codinca_action_leaves_the_pictured_board(example):
    state = codinca(example["board"], trap=example.get("trap", ["GGGG"] * 4))
    assert state.play(example["move"]).view(0).to_json()["board"] == example["after"]


@having("key")
def test_a_key_is_claimed_only_where_the_picture_says(example):
    state = codinca(example["board"], [[example["key"], *FAR_KEYS[0]], FAR_KEYS[1]])
    assert state.scores[0] == (3 if example["verdict"] == "match" else 2)


def test_the_pictured_layout_is_how_a_game_starts():
    dealt = cobblekey.new_game("codinca", seed=1).view(None).to_json()["board"]
    assert dealt == EXAMPLES["layout"]["board"]


def test_every_game_has_a_page_and_every_section_and_example_is_on_one():
    assert rulebook.outline()["pages"].keys() == set(GAMES)
    shown = {name for names in rulebook.outline()["pages"].values() for name in names}
    written = [key.split(".")[1:] for key in catalogue() if key.startswith("rulebook.")]
    assert shown == {section for section, name in written if name == "title"} - {"page"}
    captioned = {name.removeprefix("picture_") for _, name in written if "picture_" in name}
    assert captioned == EXAMPLES.keys()


@pytest.mark.parametrize("language", languages())
def test_the_outline_lists_every_passage_once(language):
    outline = rulebook.outline()
    assert outline["sections"].keys() == {
        name for page in outline["pages"].values() for name in page
    }
    for section, passages in outline["sections"].items():
        prefix = f"rulebook.{section}."
        worded = [key.removeprefix(prefix) for key in catalogue(language) if key.startswith(prefix)]
        assert sorted(worded) == sorted(["title", *passages])


@pytest.mark.parametrize("game", rulebook.outline()["pages"])
def test_a_rules_page_is_the_same_when_the_language_files_are_shuffled(game, shuffle_catalogue):
    before = rulebook.sections(game, "en")
    shuffle_catalogue()
    rulebook.sections.cache_clear()
    assert rulebook.sections(game, "en") == before


@pytest.fixture
def shuffle_catalogue(monkeypatch):
    flatten = messages.flatten

    def shuffled(*arguments):
        entries = list(flatten(*arguments))
        return random.Random(1).sample(entries, len(entries))

    def shuffle():
        in_order = list(catalogue("en"))
        monkeypatch.setattr(messages, "flatten", shuffled)
        catalogue.cache_clear()
        assert list(catalogue("en")) != in_order

    yield shuffle
    catalogue.cache_clear()
