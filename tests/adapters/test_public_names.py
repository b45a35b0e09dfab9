"""What the adapters promise, and what they say to a caller's mistakes."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import cobblekey
from cobblekey import adapters

PAGE = (Path(__file__).parents[2] / "docs" / "adapters.md").read_text(encoding="utf-8")


def test_every_exported_name_is_in_the_list_of_public_names():
    listed = PAGE.partition("## Public names")[2].partition("\n## ")[0]
    modules = adapters, adapters.pettingzoo, adapters.gymnasium, adapters.openspiel
    for module in modules:
        [row] = [row for row in listed.splitlines() if row.startswith(f"| `{module.__name__}` ")]
        assert [name for name in module.__all__ if f"`{name}(" not in row] == []
    members = [name for name in vars(adapters.Encoding) if not name.startswith("_")]
    assert [name for name in members if f"| `{name}" not in PAGE] == []


def test_importing_the_package_is_enough_to_name_an_adapter():
    code = "import cobblekey; print(cobblekey.adapters.pettingzoo.env('league').num_agents)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "4\n"
    assert not hasattr(cobblekey, "adapter") and not hasattr(adapters, "gym")


def test_a_seed_belongs_to_reset():
    with pytest.raises(cobblekey.BadSetup, match="reset"):
        adapters.gymnasium.env("codinca", seed=1)


def test_a_step_after_every_agent_has_left_is_refused():
    table = adapters.pettingzoo.env("codinca", max_moves=1)
    for action in (0, None, None):
        table.step(action)
    with pytest.raises(cobblekey.IllegalMove, match="over"):
        table.step(None)


@pytest.mark.parametrize("action", [np.array([0]), 0.0, None, 10**6])
def test_what_is_no_action_at_all_raises_and_costs_the_seat_nothing(action):
    seat = adapters.gymnasium.env("codinca", first=0)
    seat.reset(seed=1)
    with pytest.raises(cobblekey.IllegalMove):
        seat.step(action)
    assert seat.step(0)[1:] == (0, False, False, {})
