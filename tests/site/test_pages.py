"""The site's pages, read as files: their links lead somewhere, wherever the folder is put."""

import re
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

import pytest

from cobblekey.core.messages import languages
from cobblekey.learning.course.units import units
from cobblekey.server.api.middleware import SECURITY_HEADERS
from cobblekey.server.urls import site_address

pytestmark = pytest.mark.slow

ROOT = "https://school.test/club/games/"
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
LOADED = {
    ".js": re.compile(r'(?:\bfrom |^import |\bimport\()"([^"]+)"', re.MULTILINE),
    ".css": re.compile(r'(?:@import |url\()"(?!data:)([^"]+)"'),
}


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags = []
        self.feed(file.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def values(self, *names):
        return [given[name] for _, given in self.tags for name in names if name in given]


def addresses_in(file):
    if file.suffix == ".html":
        return Page(file).values("href", "src", "action", "formaction")
    return LOADED[file.suffix].findall(COMMENT.sub("", file.read_text(encoding="utf-8")))


def broken_links(folder, files):
    """It compares names, since some disks would find a file whatever its letter case."""
    there = {ROOT + file.relative_to(folder).as_posix() for file in folder.rglob("*.*")}
    broken = []
    for file in files:
        name = file.relative_to(folder).as_posix()
        for address in addresses_in(file):
            target = urlsplit(urljoin(ROOT + name, address))._replace(query="", fragment="")
            if re.sub("/$", "/index.html", target.geturl()) not in there:
                broken.append(f"{name}: {address}")
    return broken


def test_every_link_and_asset_is_a_file_of_the_site(site_folder):
    pages = list(site_folder.rglob("*.html"))
    loaded = [file for end in LOADED for file in site_folder.glob(f"*/static/**/*{end}")]
    assert len(pages) > 100 and len(loaded) > 200
    assert broken_links(site_folder, pages + loaded) == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("index.html", '<a href="/club/">'),
        ("index.html", '<a href="learn/">'),
        ("index.html", '<script src="https://other.test/club/games/index.html"></script>'),
        ("a.js", 'import { b } from "./b.js";'),
        ("a.css", 'src: url("../a.css");'),
    ],
)
def test_a_broken_link_is_found(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert len(broken_links(tmp_path, [tmp_path / name])) == 1


def test_each_page_is_in_every_language_and_has_the_servers_policy(site_folder):
    policy = SECURITY_HEADERS["Content-Security-Policy"].removesuffix("; frame-ancestors 'none'")
    paths = {
        language: {
            file.relative_to(site_folder / language)
            for file in (site_folder / language).rglob("*.html")
        }
        for language in languages()
    }
    assert paths["en"] == paths["es"]
    for language in languages():
        for path in paths[language]:
            page = Page(site_folder / language / path)
            assert page.values("lang")[0] == language
            assert policy in page.values("content")
            assert not [script for script in page.values("src") if "/classes/" in script]
    for unit in units():
        assert (site_folder / "course" / unit / "index.html").exists()


@pytest.mark.parametrize(
    ("path", "address"),
    [
        ("/", "es/"),
        ("/cards#for", "es/cards/#for"),
        ("/cards/C1", "es/card/?card=C1"),
        ("/t/CDFH2345#replay", "es/t/?code=CDFH2345#replay"),
        ("/t/CDFH2345/review", "es/review/?code=CDFH2345"),
        ("/puzzles/key?level=2", "es/puzzles/key/?level=2"),
        ("/puzzles/key/11?level=2", "es/puzzles/key/?seed=11&level=2"),
    ],
)
def test_a_free_part_of_a_path_moves_into_the_query(path, address):
    assert site_address(path, "es") == address
