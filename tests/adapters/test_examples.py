import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import nbformat
from nbclient import NotebookClient

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_notebook_draws_its_states_and_views(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.read(EXAMPLES / "tour.ipynb", as_version=4)
    place = {"metadata": {"path": str(tmp_path)}}
    NotebookClient(notebook, resources=place, startup_timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    pictures = [output.data["image/svg+xml"] for output in outputs if "data" in output]
    assert len({ElementTree.tostring(ElementTree.fromstring(each)) for each in pictures}) == 6


def test_training_turns_a_loser_into_a_winner_that_enters_the_arena(tmp_path):
    command = [sys.executable, EXAMPLES / "train_agent.py", "--train", "40", "--games", "16"]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    untrained, trained, _ = re.findall(r"\((\d+)% to (\d+)%\)", printed)
    assert int(untrained[1]) < 50 < int(trained[0])
    shutil.copy(EXAMPLES / "train_agent.py", tmp_path)
    line = "cobblekey arena cobble --bots train_agent:agent,random --games 2 --workers 1 --json"
    figures = json.loads(
        subprocess.check_output([sys.executable, "-m", *line.split()], cwd=tmp_path)
    )
    assert figures["wins"] == {"train_agent:agent": 2, "random": 0}
    assert "forfeit" not in figures["endings"]
