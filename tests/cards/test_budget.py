"""A slow card is cut off by its budget, and costs only its own plays."""

import pytest

import cobblekey
from cobblekey.cards import budget
from cobblekey.cards.decision_tree import MAX_CACHED, DecisionTree
from cobblekey.cards.deck import standard_deck
from cobblekey.cards.language import Program
from cobblekey.coach.hints import hint
from cobblekey.core.move import is_complete

READS_THEN_SPINS = "seen = [(c.value, c.colour) for c in cards]\nwhile True: pass"
PAIR = "return len(cards) == 2 and cards[0].value + cards[1].value == 5"
HAND = ["b1", "g2", "r3", "y4", "b5"]


def table(game, code, hand=HAND, beside=None, **options):
    """Card A has the code. Card B, if there is one, has the code ``beside``."""
    codes = {"A": code, "B": beside} if beside else {"A": code}
    cards = {name: {"kind": "data", "points": 1, "code": code} for name, code in codes.items()}
    if game == "cobble":
        rest = {"table": {}, "hands": [[*hand, *cards], ["y7"]]}
    else:
        rest = {"own": [[]] * 4, "community": list(cards), "hands": [hand, *[["y7"]] * 3]}
    piles = {"number_pile": [], "action_pile": [], "scores": [0] * len(rest["hands"])}
    position = {"game": game, "to_move": 0, "actions": cards}
    return cobblekey.from_position(position | rest | piles, **options)


@pytest.fixture
def steps(monkeypatch):
    """The steps of each run that is really made, starting with empty caches."""
    made, run = [], Program.run

    def counted(program, cards):
        verdict = run(program, cards)
        made.append(verdict.steps)
        return verdict

    DecisionTree.count_cached(MAX_CACHED + 1)
    monkeypatch.setattr(Program, "run", counted)
    return made


@pytest.mark.parametrize("game", ["cobble", "league"])
def test_slow_code_is_cut_off_for_a_whole_list_and_alike_when_cached(game, steps):
    state = table(game, READS_THEN_SPINS)
    for _ in range(2):
        moves = state.legal_moves()
        assert list(map(str, moves)) == ["pass"]
        assert not is_complete(moves)
        assert 0 < sum(steps) <= 1_600_000


@pytest.mark.parametrize("game", ["cobble", "league"])
@pytest.mark.parametrize("good", [PAIR, f"unused = iter(cards)\n{PAIR}"], ids=["automaton", "tree"])
def test_an_endless_card_costs_only_its_own_plays(game, good):
    state = table(game, READS_THEN_SPINS, beside=good)
    alone = table(game, "return False", beside=good)
    assert state.legal_moves() == alone.legal_moves()
    assert is_complete(alone.legal_moves())
    view = state.view(0)
    chosen = [cobblekey.bot(level, seed=1).choose(view) for level in ("greedy", "easy", "hard")]
    for move in [*chosen, *hint(view).moves]:
        assert state.play(move).scores[0] == 3
    draft = ["B", "b1"] if game == "league" else ["0,0=B", "1,0=b1"]
    assert list(view.rules.guide(view.observation, draft)["next"]) == ["y4"]
    # The guide cannot tell what solves the endless card, so it offers every card.
    draft = [step.replace("B", "A") for step in draft]
    assert sorted(view.rules.guide(view.observation, draft)["next"]) == sorted(HAND[1:])


@pytest.mark.parametrize("game", ["cobble", "league"])
def test_a_hint_does_not_deny_a_play_that_it_could_not_check(game):
    assert "runs too long" in hint(table(game, READS_THEN_SPINS).view(0)).steps[0]
    assert "runs too long" not in hint(table(game, "return False").view(0)).steps[0]


def test_an_endless_card_does_not_excuse_a_hand_from_the_kickoff():
    with pytest.raises(cobblekey.IllegalMove) as refusal:
        table("cobble", READS_THEN_SPINS, beside=PAIR).play("pass")
    assert refusal.value.code == "cobble_must_start"


@pytest.mark.parametrize("game", ["cobble", "league"])
def test_the_guide_searches_once_for_all_the_taps_of_a_turn(game, monkeypatch):
    view = table(game, PAIR).view(0)
    view.rules.guide(view.observation, [])
    monkeypatch.setattr("cobblekey.cards.completions._picks_of", None)
    draft = ["A", "g2"] if game == "league" else ["0,0=A", "1,0=g2"]
    assert list(view.rules.guide(view.observation, draft)["next"]) == ["r3"]


def test_code_that_is_slow_only_for_cards_that_nobody_holds_is_cut_off_too(steps):
    code = "seen = [c.value for c in cards]\nwhile seen[-1] == 0: pass"
    assert list(map(str, table("league", code).legal_moves())) == ["pass"]
    assert sum(steps) <= 1_600_000


@pytest.mark.parametrize("game", ["cobble", "league"])
def test_an_endless_loop_alone_just_solves_nothing(game):
    assert list(map(str, table(game, "while True: pass").legal_moves())) == ["pass"]


def test_a_play_without_asterisks_gets_its_verdict_from_slow_code(steps):
    with pytest.raises(cobblekey.IllegalMove):
        table("league", READS_THEN_SPINS).play("solve A " + " ".join(HAND))
    assert len(steps) <= 2


def test_a_play_with_asterisks_is_cut_off(steps):
    with pytest.raises(cobblekey.TooComplex):
        table("league", READS_THEN_SPINS, ["*"]).play("solve A *")
    assert sum(steps) <= 1_600_000


def test_dealing_from_a_slow_deck_spends_one_budget(steps):
    card = {"id": "A", "kind": "data", "points": 1, "copies": 20, "code": READS_THEN_SPINS}
    cobblekey.new_game("cobble", players=6, seed=1, deck={"actions": [card]})
    assert sum(steps) <= 1_600_000


@pytest.mark.parametrize("game", ["cobble", "league"])
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_bots_still_move_when_the_referee_gives_up(game, level):
    state = table(game, READS_THEN_SPINS)
    assert state.play(cobblekey.bot(level, seed=1).choose(state.view(0))) != state


@pytest.mark.parametrize("game", ["cobble", "league"])
def test_the_standard_deck_needs_a_small_part_of_the_budget(game, monkeypatch):
    monkeypatch.setattr(budget, "WORK_PER_SHARE", budget.WORK_PER_SHARE // 10)
    # So few Number Cards that the four Asterisks soon meet.
    deck = standard_deck().to_json()
    deck["numbers"]["counts"] = dict.fromkeys(list(deck["numbers"]["counts"])[:24], 1)
    for seed in range(3):
        state = cobblekey.new_game(game, seed=seed, deck=deck)
        while not state.is_over:
            moves = state.legal_moves()
            state = state.play(max(moves, key=lambda move: str(move).count("*")))
            assert is_complete(moves)
        assert max(state.scores) > 0


def test_a_list_of_values_is_not_tried_at_lengths_that_cannot_match(steps):
    code = "return [c.value for c in iter(cards)] == [1, 2]"
    state = table("league", code, ["*"] * 4 + HAND[:2])
    assert len(state.legal_moves()) == 5
    assert len(steps) < 100


def test_an_ordinary_card_that_reads_every_value_is_listed_with_two_asterisks():
    code = "return sorted(card.value for card in cards) == [1, 2, 3, 5, 6, 7]"
    position = {
        "game": "league",
        "to_move": 0,
        "scores": [0] * 4,
        "actions": {"S": {"kind": "for", "points": 2, "code": code}},
        "own": [[]] * 4,
        "community": ["S"],
        "hands": [["*", "*", "b1", "g3", "r5", "y7"], [], [], []],
        "number_pile": [],
        "action_pile": [],
    }
    # Every order of the six cards, and the pass.
    assert len(list(cobblekey.from_position(position).legal_moves())) == 360 + 1
