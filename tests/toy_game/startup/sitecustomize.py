"""Python imports this at start-up if its folder is on PYTHONPATH, so workers get Nim too."""

from tests.toy_game.registration import register

register()
