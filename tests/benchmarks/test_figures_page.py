import shutil

import pytest

from benchmarks import figures, saved_deals, strength

TINY_RUN = ["--game", "league", "--levels", "greedy", "random", "--games", "2", "--effort", "1"]


@pytest.fixture
def page(tmp_path, monkeypatch):
    """A copy of docs/figures.md, which the benchmarks take for the real one."""
    copy = tmp_path / "figures.md"
    shutil.copy(figures.PAGE, copy)
    monkeypatch.setattr(figures, "PAGE", copy)
    monkeypatch.setattr(saved_deals, "FOLDER", tmp_path / "results")
    return copy


def around_strength(page):
    before, rest = page.read_text(encoding="utf-8").split("<!-- begin strength -->")
    return before, *rest.split("<!-- end strength -->")


def test_a_benchmark_rewrites_its_own_section_and_no_other(page):
    before, _, after = around_strength(page)
    assert strength.main([*TINY_RUN, "--write"]) == 0
    new_before, section, new_after = around_strength(page)
    assert (new_before, new_after) == (before, after)
    assert "| League, 4 | `greedy` against `random` | 2 |" in section
    assert "Cobble" not in section
    assert f"- Command: `python -m benchmarks.strength {' '.join(TINY_RUN)} --write`" in section
    assert "- Machine: " in section
    assert "- Method: " in section


def test_a_run_without_write_only_prints(page, capsys):
    original = page.read_bytes()
    strength.main(TINY_RUN)
    assert page.read_bytes() == original
    assert "`greedy` against `random`" in capsys.readouterr().out


def test_a_run_that_is_cut_short_leaves_the_page_alone(page):
    original = page.read_bytes()
    report = figures.Report("benchmarks.speed", None)
    report.parse(["--write"])
    with pytest.raises(KeyboardInterrupt), report.section("speed", "A method.") as section:
        section.table("Work")
        raise KeyboardInterrupt
    assert page.read_bytes() == original


def test_a_missing_section_is_refused_before_anything_is_measured(page):
    page.write_text("# Figures\n", encoding="utf-8")
    with pytest.raises(SystemExit, match="no section between <!-- begin strength -->"):
        strength.main([*TINY_RUN, "--write"])
    assert not saved_deals.FOLDER.exists()


def test_a_broken_limit_fails_the_run_and_says_why(page, capsys):
    assert strength.main([*TINY_RUN, "--saved"]) == 1
    assert "no games are saved" in capsys.readouterr().err
