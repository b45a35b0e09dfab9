"""What the manual cites is there: files, headings, modules and routes."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
PACKAGE = ROOT / "src" / "cobblekey"
# A page may give a path from any of these.
BASES = (ROOT, PACKAGE, PACKAGE / "server", PACKAGE / "client", PACKAGE / "client" / "js")
MADE_BY_RUNNING = (".venv/", "benchmarks/results/")
# What `…` stands for in each page's table of routes.
ROUTE_PAGES = {
    "http.md": "/api/tables/CODE",
    "classes.md": "/api/classes/CODE",
    "groups.md": "/api/classes/CODE",
    "club.md": "/api/classes/CODE/club",
    "homework.md": "/api/classes/CODE",
    "printing.md": "",
    "writing.md": "/api/exercises/KIND/UNIT/SEED",
    "course.md": "/api/course/UNIT",
    "inventing.md": "/api/classes/CODE",
    "lesson-plans.md": "/api/classes/CODE",
}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    """The page without its fenced examples."""
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def links(page):
    return [link for link in re.findall(r"\]\(([^)\s]+)\)", prose(page)) if "://" not in link]


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), flags=re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def link_works(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def cited_paths(page):
    """Code spans with a slash, but for addresses, moves and Codinca's rows."""
    return re.findall(r"`(\.?[a-z_]+(?:/[\w.*-]+)*/[\w.*-]*)`", prose(page))


def path_exists(path):
    # Capitals are a placeholder, as in games/NAME/rules.py.
    pattern = re.sub(r"(?<![A-Za-z])[A-Z]{2,}(?![A-Za-z])", "*", path).rstrip("/")
    return any(any(base.glob(pattern)) for base in BASES)


@each_page
def test_every_link_leads_somewhere(page):
    assert [link for link in links(page) if not link_works(page, link)] == []


@each_page
def test_every_cited_path_exists(page):
    paths = set(cited_paths(page)) - {"application/json"}
    tracked = [path for path in paths if not path.startswith(MADE_BY_RUNNING)]
    assert [path for path in tracked if not path_exists(path)] == []


@each_page
def test_every_cited_command_has_its_files(page):
    text = page.read_text(encoding="utf-8")
    modules = re.findall(r"python -m ((?:benchmarks|tests)[\w.]*)", text)
    paths = [module.replace(".", "/") for module in modules]
    paths += re.findall(r"(?<= )(?:tests|examples|scripts)/[\w/]+", text)
    assert [path for path in paths if not (path_exists(path) or path_exists(f"{path}.*"))] == []


def test_the_readme_lists_every_page():
    readme = ROOT / "README.md"
    listed = {ROOT / link for link in links(readme)}
    assert set(PAGES) - listed == {readme}


def test_the_manual_lists_exactly_the_routes_that_the_server_has(server):
    documented = set()
    for name, prefix in ROUTE_PAGES.items():
        requests = re.findall(r"`((?:GET|POST|DELETE) [^`?]+)", prose(ROOT / "docs" / name))
        documented |= {request.replace("…", prefix) for request in requests}
    paths = server.http.get("/openapi.json").json()["paths"]
    served = [f"{method.upper()} {path}" for path in paths for method in paths[path]]
    patterns = {route: re.compile(re.sub(r"\{\w+\}", r"\\w+", route)) for route in served}
    missing = [route for route in served if not any(map(patterns[route].fullmatch, documented))]
    unknown = [one for one in documented if not any(p.fullmatch(one) for p in patterns.values())]
    assert (missing, unknown) == ([], [])
