"""Nim: a whole small game to copy from. See "Adding a game" in docs/architecture.md.

Players take turns to remove stones from one heap, and whoever takes the last stone wins.

| Here | In a real game |
| --- | --- |
| ``rules.py``, ``json_types.py`` | ``games/NAME/`` |
| ``encoder.py`` | ``adapters/encoders/NAME.py`` |
| ``locales/`` | ``locales/`` |
| ``registration.py`` | a loader in each of ``GAMES`` and ``ENCODERS`` |
"""
