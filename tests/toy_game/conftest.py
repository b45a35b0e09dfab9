"""Nim is registered for one test at a time, since other tests run over every game in ``GAMES``."""

import os
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import pytest

from cobblekey.adapters.encoders import ENCODERS
from cobblekey.core.messages import catalogue, languages
from cobblekey.games import GAMES
from tests.toy_game.registration import register

HERE = Path(__file__).parent


@pytest.fixture
def nim():
    """Nim in this process."""
    changed = [catalogue(language) for language in languages()]
    for registry in (GAMES, ENCODERS):
        changed += [registry._loaders, registry._loaded]
    with ExitStack() as restore:
        for entries in changed:
            restore.enter_context(patch.dict(entries))
        register()
        yield


@pytest.fixture
def nim_environment():
    """The variables that give Nim to a new process and to all that it starts."""
    folders = [HERE / "startup", HERE.parents[1], os.environ.get("PYTHONPATH")]
    return {"PYTHONPATH": os.pathsep.join(str(folder) for folder in folders if folder)}
