"""Away from the checkout, an installed copy has every file that it needs."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import version
from pathlib import Path

import pytest

import run as start_script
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
    assert start_script.extra_for(command.split()) == extra


@pytest.fixture
def index(tmp_path, monkeypatch):
    """A folder of wheels that is pip's only index. What is installed goes to ``site`` beside it."""
    folder = tmp_path / "index"
    folder.mkdir()
    settings = {"NO_INDEX": 1, "FIND_LINKS": folder.as_uri(), "TARGET": tmp_path / "site"}
    for name, value in {**settings, "CONFIG_FILE": os.devnull}.items():
        monkeypatch.setenv(f"PIP_{name}", str(value))
    (tmp_path / "pins.txt").write_text("numpy==1\ntypst==1\n", encoding="utf-8")
    monkeypatch.setattr(start_script, "PINS", tmp_path / "pins.txt")
    monkeypatch.setattr(start_script, "PYTHON", sys.executable)
    return folder


def publish(index, *releases):
    for release in releases:
        name, number = release.split("-")
        files = {
            "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {number}\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "RECORD": "",
        }
        with zipfile.ZipFile(index / f"{release}-py3-none-any.whl", "w") as archive:
            for file, text in files.items():
                archive.writestr(f"{release}.dist-info/{file}", text)


@pytest.mark.slow
def test_the_start_script_takes_only_wheels_and_goes_without_what_it_can(index, capfd):
    publish(index, "pip-1", "numpy-2", "typst-1", "typst-2")
    for source in ("numpy-1", "numba-1"):
        (index / f"{source}.tar.gz").write_text("an error to build", encoding="utf-8")
    start_script.install_requirements(["numpy", "numba>=1", "typst; python_version < '3'"])
    installed = {path.stem for path in (index.parent / "site").glob("*.dist-info")}
    assert installed == {"numpy-2", "typst-1"}
    printed = capfd.readouterr()
    assert "Installing collected packages: numpy" in printed.err
    assert "Going on without numba" in printed.err
    assert "ERROR" not in printed.err
    assert printed.out == ""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("published", "wanted", "advice"),
    [
        (["pip-1"], ["numpy"], "(?s)numpy.*has no build for this Python"),
        ([], ["numpy"], "Check the internet"),
        (["numpy-1"], ["numpy", "numba"], "Check the internet"),
    ],
)
def test_the_start_script_tells_a_missing_build_from_being_offline(
    index, published, wanted, advice
):
    publish(index, *published)
    with pytest.raises(SystemExit, match=advice):
        start_script.install_requirements(wanted)


def test_the_command_names_its_version():
    printed = run(sys.executable, "-m", "cobblekey", "--version", folder=ROOT)
    assert printed.split() == ["Cobblekey", version("cobblekey")]
