"""Adds Nim to a running process. A real game is written into the registries' own files instead."""

import tomllib
from pathlib import Path

from cobblekey.adapters.encoders import ENCODERS, EncoderClass
from cobblekey.core.messages import catalogue, flatten, languages
from cobblekey.core.rules import AnyRules
from cobblekey.games import GAMES

LOCALES = Path(__file__).parent / "locales"


def _rules() -> type[AnyRules]:
    from tests.toy_game.rules import Nim

    return Nim


def _encoder() -> EncoderClass:
    from tests.toy_game.encoder import NimEncoder

    return NimEncoder


def register() -> None:
    GAMES.add("nim", _rules)
    ENCODERS.add("nim", _encoder)
    for language in languages():
        # The catalogue reads only the package's folder, so these words go into its cached copy.
        messages = catalogue(language)
        assert isinstance(messages, dict)
        for file in (LOCALES / language).glob("*.toml"):
            messages.update(flatten(tomllib.loads(file.read_text(encoding="utf-8"))))
