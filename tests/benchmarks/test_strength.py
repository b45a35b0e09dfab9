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
