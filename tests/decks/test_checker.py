import pytest

from benchmarks.deck_odds import cobble_odds
from cobblekey.cards.deck import read_deck
from cobblekey.cards.numbers import FACES
from cobblekey.cards.standard import standard_file
from cobblekey.decks import checker, odds
from cobblekey.decks.reader import read_mapping
from cobblekey.games import new_game
from cobblekey.games.codinca.material import standard
from tests.decks.samples import card

STANDARD = read_mapping(standard_file()).valid_material()
ENDLESS = "while True:\n    pass"


def warnings_for(source):
    parsed = checker.check(read_mapping(source))
    assert not parsed.faults
    return [warning.cause for warning in parsed.warnings]


def test_the_standard_sets_have_no_warnings():
    assert warnings_for(STANDARD) == warnings_for(standard().to_json()) == []


def test_every_standard_card_is_worth_what_is_suggested():
    for entry in STANDARD["actions"]:
        measured = checker.measure(entry, STANDARD["numbers"])
        assert (measured["exact"], measured["suggested_points"]) == (True, entry["points"])


def test_the_odds_agree_with_counting_every_hand_of_an_uneven_pile():
    actions = [entry for entry in STANDARD["actions"] if entry["id"] in ("C6", "F3", "W6", "D8")]
    numbers = {"copies": 1, "asterisks": 3, "counts": {"b0": 5, "r7": 0, "g3": 2}}
    deck = read_mapping({"actions": actions, "numbers": numbers}).valid_material()
    ours = {entry["id"]: checker.measure(entry, deck["numbers"])["chance"] for entry in actions}
    assert ours == pytest.approx(cobble_odds(read_deck(deck)), abs=1e-6)


def test_code_that_reads_everything_gets_an_estimate_and_slow_code_gets_none():
    entry = card("return sum(c.value + len(c.colour) for c in cards) == 12", "for")
    measured = checker.measure(entry, STANDARD["numbers"])
    counted = cobble_odds(read_deck({"actions": [entry]}))["A1"]
    assert (measured["exact"], measured["chance"]) == (False, pytest.approx(counted, abs=0.06))
    slow = card(f"total = sum(c.value for c in cards)\n{ENDLESS}", "while")
    assert checker.measure(slow, STANDARD["numbers"])["chance"] is None


def test_examples_are_what_the_referee_says():
    for entry in STANDARD["actions"]:
        judge = checker.tree_of(entry)
        found = odds.examples(judge)
        for runs, solved in ((found.solving, True), (found.failing, False)):
            verdicts = {judge.program.run([FACES[each] for each in run]).solved for run in runs}
            assert verdicts == {solved}


@pytest.mark.parametrize(
    ("code", "kind", "codes"),
    [
        ("return card.value > 7", "condition", ["deck_unsolvable"]),
        ("return len(cards) > 0", "for", ["deck_always_solved"]),
        ("card.value > 3", "condition", ["deck_unsolvable", "deck_no_return"]),
        ('return card.colour in ("Red", "blue")', "switch", ["deck_colour_case"]),
        ("return cards[0].value / 0", "data", ["deck_card_stops", "deck_unsolvable"]),
        (f"{ENDLESS}\nreturn 1", "while", ["deck_card_stops", "deck_none_found"]),
        ("return len(cards) == 5 and all(c.value == 7 for c in cards)", "for", []),
    ],
)
def test_warnings_about_a_card(code, kind, codes):
    assert [each.code for each in warnings_for({"actions": [card(code, kind, copies=26)]})] == codes


def test_a_deck_of_endless_loops_is_not_tried_to_the_end():
    actions = [card(f"{ENDLESS}\nreturn {n}", id=f"L{n}") for n in range(500)]
    warnings = warnings_for({"actions": actions})
    assert (warnings[-1].code, len(warnings) < 20) == ("deck_not_tried", True)


@pytest.mark.parametrize("copies", [5, 6, 11, 12, 17, 18, 26])
def test_a_deck_is_too_small_for_just_the_tables_that_refuse_it(copies):
    deck = {"actions": [card("return card.value < 4", copies=copies)]}
    fewest = {each.facts["game"]: each.facts["players"] for each in warnings_for(deck)}
    for game, counts in (("cobble", range(2, 7)), ("league", (4, 6))):
        for players in counts:
            if players >= fewest.get(game, 7):
                with pytest.raises(ValueError, match="needs at least"):
                    new_game(game, players, 0, deck=deck)
            else:
                assert new_game(game, players, 0, deck=deck).players == players


def test_too_few_traps_and_a_blank_one():
    data = standard().to_json() | {"traps": {f"T{n}": ["...."] * 4 for n in range(8)}}
    small, blank, *_ = warnings_for(data)
    assert (small.facts["players"], blank.code) == (3, "deck_blank_trap")
