"""Which tests are slow, and real servers for any test.

Each server has its own port and database, so tests can run in parallel.
"""

import os
import sys
from importlib.util import find_spec

import pytest

from cobblekey.coach import hints, reviews
from tests.browser.static_site import Site
from tests.server.harness import Server
from tests.server.postgres import PostgresServer
from tests.site.harness import build_once

# `python run.py check` leaves out the slow tests: those that use one of these fixtures, those
# under one of these paths, and those marked `@pytest.mark.slow`. Any other test is quick.
# Every layer keeps some quick tests, and together they should take about 100 CPU seconds.
SLOW_FIXTURES = {"browser", "postgres", "site_folder", "start_server"}
SLOW_PATHS = (
    "tests/adapters/test_encoding.py",
    "tests/adapters/test_examples.py",
    "tests/adapters/test_openspiel.py",
    "tests/adapters/test_pettingzoo.py",
    "tests/bots/codinca/",
    "tests/bots/test_levels.py",
    "tests/cards/language/test_agreement.py",
    "tests/cards/language/test_tracing.py",
    "tests/cards/test_asterisks.py",
    "tests/classes/test_lesson.py",
    "tests/cli/test_print.py",
    "tests/cli/test_puzzle.py",
    "tests/cli/test_reload.py",
    "tests/cli/test_serve.py",
    "tests/decks/test_hostile_files.py",
    "tests/games/cobble/test_laying.py",
    "tests/games/test_json_types.py",
    "tests/lab/test_arena.py",
    "tests/lab/test_balance.py",
    "tests/lab/test_interruptions.py",
    "tests/learning/test_puzzles.py",
    "tests/printing/test_games.py",
    "tests/printing/test_worksheets.py",
    "tests/server/test_bot_pool.py",
    "tests/server/test_operations.py",
    "tests/server/test_printing.py",
    "tests/server/test_schema.py",
    "tests/server/test_secrets.py",
    "tests/server/test_secrets_in_play.py",
    "tests/server/test_websocket.py",
)

# OpenSpiel has no wheel for Python 3.15. On an older Python, its absence fails these tests.
NO_OPENSPIEL = sys.version_info >= (3, 15) and find_spec("pyspiel") is None
OPENSPIEL_TESTS = (
    "docs/adapters.md",
    "tests/adapters/test_pettingzoo.py::test_seeded_games_are_the_same_under_any_hash_seed",
    "tests/adapters/test_public_names.py::test_every_exported_name_is_in_the_list_of_public_names",
    "tests/lab/test_arena.py::test_openspiels_ismcts_enters_and_repeats",
)
collect_ignore = ["adapters/test_openspiel.py"] if NO_OPENSPIEL else []


def pytest_collection_modifyitems(items):
    for item in items:
        if NO_OPENSPIEL and item.nodeid.startswith(OPENSPIEL_TESTS):
            item.add_marker(pytest.mark.skip(reason="OpenSpiel has no wheel for this Python"))


def pytest_itemcollected(item):
    fixtures = getattr(item, "fixturenames", ())
    if SLOW_FIXTURES.intersection(fixtures) or item.nodeid.startswith(SLOW_PATHS):
        item.add_marker(pytest.mark.slow)


@pytest.fixture
def no_estimate(monkeypatch):
    """Makes the library's coach go by points and actions, as that of the tests' servers does."""
    for module in (hints, reviews):
        monkeypatch.setattr(module, "estimator_for", lambda game: None)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A server that tests share: ``.url``, ``.http``, ``.table(...)`` and ``.plant(state)``."""
    shared = Server(tmp_path_factory.mktemp("server")).start()
    yield shared
    shared.kill()


@pytest.fixture
def start_server(tmp_path_factory):
    """Starts servers that a test may ``kill()``, ``start()`` again and ``restart()``.

    Arguments are added to the command line, and keywords to the environment.
    """
    started = []

    def start(*arguments, **environment):
        started.append(Server(tmp_path_factory.mktemp("server"), *arguments, **environment).start())
        return started[-1]

    yield start
    for own in started:
        own.kill()


@pytest.fixture
def own_server(start_server):
    return start_server()


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """What ``cobblekey site`` writes. Tests share it, so change only a copy."""
    own = tmp_path_factory.getbasetemp()
    return build_once(own.parent if "PYTEST_XDIST_WORKER" in os.environ else own)


@pytest.fixture
def site(site_folder):
    served = Site.serve(site_folder)
    yield served
    served.files.stop()


@pytest.fixture(scope="session")
def postgres():
    with PostgresServer() as running:
        yield running


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def database(request, tmp_path):
    """Where an empty database of each kind is."""
    if request.param == "sqlite":
        return str(tmp_path / "new folder 100%" / "games.db")
    return request.getfixturevalue("postgres").new_database()
