"""Building never harms other files, and says why it cannot go on."""

import json
import os
import sys

import pytest

from cobblekey.site import build, pyodide
from cobblekey.site.errors import CannotBuild


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def read(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != build.FILE_LIST)
    return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in files}


def refusal(action, *arguments):
    with pytest.raises(CannotBuild) as refused:
        action(*arguments)
    assert refused.value.message("es") != refused.value.message("en")
    return refused.value


def test_a_rebuild_replaces_its_own_files_and_keeps_the_rest(tmp_path):
    site = write(tmp_path / "site", {".git/HEAD": "main"})
    build.check_folder(site)
    build.install(write(tmp_path / "old", {"index.html": "old", "assets-1/js/a.js": "old"}), site)
    write(site, {"CNAME": "club.example"})
    build.check_folder(site)
    new = {"index.html": "new", "assets-2/js/a.js": "new"}
    assert build.install(write(tmp_path / "new", new), site) == 2
    assert read(site) == {**new, "CNAME": "club.example", ".git/HEAD": "main"}
    assert not (site / "assets-1").exists()


def test_a_folder_of_other_files_is_refused_and_left_alone(tmp_path):
    write(tmp_path, {"homework.txt": "mine"})
    assert "homework.txt" in str(refusal(build.build_site, tmp_path))
    assert read(tmp_path) == {"homework.txt": "mine"}
    assert refusal(build.build_site, tmp_path / "homework.txt").code == "site_cannot_write"


def test_a_file_added_by_hand_is_never_overwritten(tmp_path):
    site = tmp_path / "site"
    build.install(write(tmp_path / "old", {"index.html": "old"}), site)
    write(site, {"about.html": "mine"})
    new = write(tmp_path / "new", {"index.html": "new", "about.html": "new"})
    assert "about.html" in str(refusal(build.install, new, site))
    assert read(site) == {"index.html": "old", "about.html": "mine"}


def test_an_edited_list_removes_nothing_outside_the_folder(tmp_path):
    write(tmp_path, {"diary.txt": "mine", f"site/{build.FILE_LIST}": "../diary.txt\n"})
    build.install(write(tmp_path / "new", {"index.html": "new"}), tmp_path / "site")
    assert (tmp_path / "diary.txt").exists()


def test_without_node_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "nodejs.org" in str(refusal(pyodide.fetch_pyodide, tmp_path))


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for npm is a Unix script")
@pytest.mark.parametrize(
    ("script", "code"),
    [
        ("exit('getaddrinfo ENOTFOUND')", "site_fetch_failed"),
        (f"open('pyodide-{pyodide.VERSION}.tgz', 'w').write('another')", "site_fetch_changed"),
    ],
)
def test_a_failed_or_changed_fetch_is_refused_and_not_kept(tmp_path, monkeypatch, script, code):
    write(tmp_path, {"npm": f"#!{sys.executable}\n{script}"})
    (tmp_path / "npm").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    refused = refusal(pyodide.fetch_pyodide, tmp_path / "cache")
    assert refused.code == code
    assert ("ENOTFOUND" in str(refused)) == (code == "site_fetch_failed")
    assert [name for name in read(tmp_path / "cache") if not name.endswith(".lock")] == []


def test_the_site_carries_its_licences_and_names_no_package_to_fetch(site_folder):
    notices = (site_folder / "licences.txt").read_text(encoding="utf-8")
    for words in (
        "Mozilla Public License",
        "PYTHON SOFTWARE FOUNDATION LICENSE",
        "SIL OPEN FONT LICENSE",
        "Redistribution and use in source and binary forms",
    ):
        assert words in notices
    [runtime] = site_folder.glob("*/python/runtime.json")
    assert json.loads(runtime.read_bytes())["lockFile"]["packages"] == {}
