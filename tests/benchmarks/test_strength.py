import shutil

import pytest

from benchmarks import saved_deals, strength
from cobblekey.bots.strategy import SearchLimit

MATCH = strength.Match("codinca", 2, ("greedy", "random"), SearchLimit(None, 1))


def test_an_interval_is_wilsons_for_games_that_are_independent():
    assert strength.interval([0, 0.5, 0.5, 1] * 50, 2) == pytest.approx((0.451, 0.549), abs=1e-3)


def test_an_interval_widens_when_the_deal_decides_both_games():
    assert strength.interval([0, 1] * 100, 2) == pytest.approx((0.431, 0.569), abs=1e-3)


def test_a_run_plays_only_the_deals_that_it_lacks(tmp_path, monkeypatch):
    monkeypatch.setattr(saved_deals, "FOLDER", tmp_path)
    first = strength.deals(MATCH, 2, "today", play_missing=True)
    (path,) = tmp_path.iterdir()
    with path.open("a", encoding="utf-8") as killed:
        killed.write('\n[1, [{"share"')
    both = strength.deals(MATCH, 4, "today", play_missing=True)
    assert both[:1] == first
    assert [[game["share"] for game in deal] for deal in both] == [[1, 1], [1, 1]]
    assert strength.deals(MATCH, 4, "today", play_missing=False) == both
    assert strength.deals(MATCH, 4, "tomorrow", play_missing=False) == []


def test_saved_deals_are_found_at_every_limit_and_a_tactic_can_play(tmp_path, monkeypatch):
    monkeypatch.setattr(saved_deals, "FOLDER", tmp_path)
    match = strength.Match("league", 4, ("greedy", "stall"), SearchLimit(None, 1))
    played = strength.deals(match, 2, "today", play_missing=True)
    by_clock = match._replace(limit=SearchLimit(0.1, None))
    assert strength.saved_by_limit(by_clock, "today") == {"effort1": played}
    assert strength.saved_by_limit(match, "tomorrow") == {}


@pytest.mark.parametrize(
    ("game", "other"), [("league", "cobble"), ("cobble", "league"), ("league", "codinca")]
)
def test_another_games_bots_leave_saved_deals_alone(game, other, tmp_path, monkeypatch):
    before = saved_deals.fingerprint(game)
    monkeypatch.setattr(saved_deals, "BOTS", shutil.copytree(saved_deals.BOTS, tmp_path / "bots"))
    for path in [*(saved_deals.BOTS / other).rglob("*.py"), saved_deals.BOTS / "registry.py"]:
        path.write_text("CHANGED = True", encoding="utf-8")
    assert saved_deals.fingerprint(game) == before


@pytest.mark.parametrize(
    ("file", "added", "changes"),
    [
        ("codinca/compiled/turns.py", "WON = 1", True),
        ("strategy.py", "MORE = 1", True),
        ("codinca/params.py", "# A comment", False),
        ("league/greedy.py", "MORE = 1", False),
    ],
)
def test_results_are_filed_by_the_code_that_played(file, added, changes, tmp_path, monkeypatch):
    before = saved_deals.fingerprint("codinca")
    monkeypatch.setattr(saved_deals, "BOTS", shutil.copytree(saved_deals.BOTS, tmp_path / "bots"))
    assert (saved_deals.BOTS / file).is_file()
    with (saved_deals.BOTS / file).open("a", encoding="utf-8") as source:
        source.write(f"\n{added}\n")
    assert (saved_deals.fingerprint("codinca") != before) == changes
