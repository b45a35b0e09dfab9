"""Which tests are slow, and real servers for any test.

Each server has its own port and database, so tests can run in parallel.
"""

import pytest

from tests.server.harness import Server
from tests.server.postgres import PostgresServer

# `python run.py check` leaves out the slow tests: those that use one of these fixtures, those
# under one of these paths, and those marked `@pytest.mark.slow`. Any other test is quick.
SLOW_FIXTURES = {"browser", "postgres", "start_server"}
SLOW_PATHS = ("tests/browser/",)


def pytest_itemcollected(item):
    fixtures = getattr(item, "fixturenames", ())
    if SLOW_FIXTURES.intersection(fixtures) or item.nodeid.startswith(SLOW_PATHS):
        item.add_marker(pytest.mark.slow)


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
def postgres():
    with PostgresServer() as running:
        yield running


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def database(request, tmp_path):
    """Where an empty database of each kind is."""
    if request.param == "sqlite":
        return str(tmp_path / "new folder 100%" / "games.db")
    return request.getfixturevalue("postgres").new_database()
