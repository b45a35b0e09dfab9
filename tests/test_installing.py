"""Away from the checkout, an installed copy has every file that it needs."""

import re
import runpy
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from cobblekey.games import GAMES
from tests.server.harness import until

ROOT = Path(__file__).parent.parent


def run(*command, folder):
    done = subprocess.run(list(map(str, command)), cwd=folder, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout.decode()


def wheel(project):
    # By way of the source archive, so that it is checked too.
    run(sys.executable, "-m", "build", "--no-isolation", folder=project)
    return next((project / "dist").glob("*.whl"))


def git_url(project):
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
    for step in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Everything"]):
        run("git", *step, folder=project)
    return f"git+{project.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_serves_and_plays(source, tmp_path, start_server, monkeypatch):
    project, site = tmp_path / "project", tmp_path / "site"
    shutil.copytree(ROOT / "src", project / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, project)
    pip = (sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation")
    run(*pip, "--target", site, source(project), folder=tmp_path)

    def files(package):
        found = (path.relative_to(package) for path in package.rglob("*") if path.is_file())
        return {path for path in found if "__pycache__" not in path.parts}

    assert files(site / "cobblekey") == files(project / "src" / "cobblekey")
    monkeypatch.setenv("PYTHONPATH", str(site))
    where = run(sys.executable, "-c", "import cobblekey; print(cobblekey.__file__)", folder=ROOT)
    assert Path(where.strip()).is_relative_to(site)
    server = start_server()
    for game, rules in GAMES.items():
        table = server.table(game, [{"bot": "greedy"}] * rules.player_counts[0])
        until(lambda table=table: table.look()["is_over"])
        for page in ("/", f"/rules/{game}", f"/t/{table.code}"):
            for link in re.findall(r'(?:src|href)="(/[^"]*)"', server.http.get(page).text):
                assert server.http.get(link, follow_redirects=True).status_code == 200


@pytest.mark.parametrize(
    ("command", "extra"),
    [
        ("--database postgres.db", ""),
        ("--reload", "[reload]"),
        ("--database=postgresql://localhost/games", "[postgres]"),
        ("balance cobble --cluster localhost:8786", "[cluster,plots]"),
    ],
)
def test_the_start_script_installs_the_extra_that_a_command_needs(command, extra):
    assert runpy.run_path(str(ROOT / "run.py"))["extra_for"](command.split()) == extra


def test_the_command_names_its_version():
    printed = run(sys.executable, "-m", "cobblekey", "--version", folder=ROOT)
    assert printed.split() == ["Cobblekey", version("cobblekey")]
