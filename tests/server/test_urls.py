"""Every address goes through ``url`` on its side, so that the app can move to another path."""

import re

import pytest

from cobblekey.server import urls
from cobblekey.server.pages.assets import STATIC
from cobblekey.server.pages.rendering import TEMPLATES

# A quoted string, a CSS url() or a bare attribute that starts with a slash and then a path.
ROOT_RELATIVE = re.compile(r"""["'`]/[\w"'`$#?{]|url\(/|(?:href|src|action)=/""")
# Where such a string may stand: as the first argument of a helper, or as an API route after its
# method, which `request` passes to `url`.
HELPER_CALL = re.compile(
    r"""(?:\b(?:url|absoluteUrl|connectSocket)\(|"(?:GET|POST|DELETE)",)\s*$"""
)
SEPARATOR = re.compile(r"\.(?:split|join)\($")
# Other ways to make or request an address, each with the scripts that may use it. The site's
# worker has no page, so python.js finds its files beside itself.
RESERVED = {"location.origin": ["urls.js"], "fetch(": ["transport.js", "python.js"]}


def stray_addresses(name, text):
    """The numbers of the lines on which a file builds an address without the helper."""
    positions = []
    for match in ROOT_RELATIVE.finditer(text):
        before = text[max(0, match.start() - 80) : match.start()]
        # CSS has a url() of its own, which knows nothing of the app's root.
        if name.endswith(".css") or not (HELPER_CALL.search(before) or SEPARATOR.search(before)):
            positions.append(match.start())
    for code, owners in RESERVED.items():
        if name not in owners:
            positions += [match.start() for match in re.finditer(rf"\b{re.escape(code)}", text)]
    return [text.count("\n", 0, position) + 1 for position in positions]


def test_no_template_script_or_style_builds_its_own_address():
    files = [*STATIC.rglob("*.js"), *STATIC.rglob("*.css"), *TEMPLATES.glob("*.html")]
    assert {file.suffix for file in files} == {".js", ".css", ".html"}
    found = [
        f"{file}:{line}"
        for file in files
        if file.name != "urls.js"
        for line in stray_addresses(file.name, file.read_text(encoding="utf-8"))
    ]
    assert found == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.js", 'location.assign("/");'),
        ("a.js", "h('a', { href: `/t/${code}` });"),
        ("a.js", 'import words from "/words.js";'),
        ("a.js", "const link = location.origin + path;"),
        ("a.js", "await fetch(path);"),
        ("a.css", '@import "/static/css/a.css";'),
        ("a.css", 'src: url("/fonts/a.woff2");'),
        ("a.css", "src: url(/fonts/a.woff2);"),
        ("a.html", '<a href="/{{ page }}">'),
    ],
)
def test_a_stray_address_is_found(name, text):
    assert stray_addresses(name, text) == [1]


def test_an_address_has_the_root_then_the_query_then_the_fragment(monkeypatch):
    assert urls.url("/") == "/"
    monkeypatch.setattr(urls, "ROOT", "/play")
    assert urls.url("/cards#for", level=2, topic="a b", rung=None) == (
        "/play/cards?level=2&topic=a+b#for"
    )
